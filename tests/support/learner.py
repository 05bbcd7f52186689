"""A learner at a lesson: a real IPython shell in this process, and the cells that they run.

That is several times as quick as a kernel. Figures are built but not rendered; nbval renders them.
"""

import io
from contextlib import chdir, contextmanager, redirect_stdout
from tempfile import TemporaryDirectory
from unittest.mock import patch

import guards
import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from knn_teach.cli import lessons
from knn_teach.cli.selection import matches
from knn_teach.exercises.verdicts import NOT_TRIED, RIGHT

SETTINGS = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})


class Learner:
    def __init__(self, shell, cells):
        self.shell, self.cells, self.variables = shell, cells, shell.user_ns
        self.titles = []  # of every figure so far

    def show(self):
        figure = plt.gcf()
        self.titles += [figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]
        plt.close()

    def run(self, source):
        """What a cell prints, and its error."""
        with redirect_stdout(io.StringIO()) as printed:
            result = self.shell.run_cell(source, store_history=True)
        return printed.getvalue(), result.error_before_exec or result.error_in_exec

    def read(self, cells):
        """Run these cells, which must not fail, and give what they print."""
        printed = []
        for cell in cells:
            if cell.cell_type == "code":
                text, error = self.run(cell.source)
                assert error is None, f"{cell.source}\n{error!r}"
                printed.append(text)
        return "".join(printed)

    def place_of(self, name):
        checks = [(i, cell) for i, cell in enumerate(self.cells) if "check" in lessons.tags(cell)]
        return next(place - 1 for place, cell in checks if f'"{name}"' in cell.source)

    def solution(self, name):
        return guards.solution_code(self.cells[self.place_of(name) :])

    def verdict(self, name):
        printed, error = self.run(f'import knn_teach; knn_teach.check_answer("{name}")')
        assert error is None
        return printed

    def answer(self, name, *sources):
        """Run these cells, and then the check."""
        for source in sources:
            self.run(source)
        return self.verdict(name)


def cells_of(lesson):
    [path] = matches(lesson, lessons.LESSONS)
    return lessons.read(path).cells


def untimed(cells):
    """Without the cells that only measure time, and take long."""
    return [cell for cell in cells if "nbval-ignore-output" not in lessons.tags(cell)]


@contextmanager
def learner_with(cells, folder=None):
    """A learner who has run nothing yet."""
    shell = InteractiveShell.instance(config=SETTINGS)
    learner = Learner(shell, cells)
    try:
        with (
            TemporaryDirectory() as scratch,
            chdir(folder or scratch),
            plt.rc_context(),
            patch.object(plt, "show", lambda: learner.show()),
        ):
            yield learner
    finally:
        shell.cleanup()
        InteractiveShell.clear_instance()


@contextmanager
def learner_at(lesson, name):
    """A learner who has run the lesson up to the exercise with this answer, and its stub."""
    with learner_with(untimed(cells_of(lesson))) as learner:
        learner.read(learner.cells[: learner.place_of(name) + 1])
        yield learner


def failing_solutions(notebook):
    """The verdicts other than "not tried" on a stub, and other than "right" on a solution."""
    before, after = verdicts_when_solved(untimed(notebook.cells))
    on_stubs = guards.other_verdicts(notebook, NOT_TRIED, before)
    return on_stubs + guards.other_verdicts(notebook, RIGHT, after)


def verdicts_when_solved(cells, after_each=lambda learner, place: None):
    """Take a lesson, and type each solution. Give what the checks print before and after."""
    before, after = [], []
    with learner_with(cells) as learner:
        for place, cell in enumerate(cells):
            printed = learner.read([cell])
            if "check" in lessons.tags(cell):
                before += printed.splitlines() or ["no verdict"]
                assert learner.run(guards.solution_code(cells[place:]))[1] is None
                after += learner.read([cell]).splitlines() or ["no verdict"]
                after_each(learner, place)
    return before, after
