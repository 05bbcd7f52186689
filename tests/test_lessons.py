"""Every lesson passes the guards, and has the parts that teachers rely on."""

import guards
import pytest
from pixels import why_not_comparable

from knn_teach import course, figures, runner

each_lesson = pytest.mark.parametrize("path", course.LESSONS, ids=lambda path: path.stem)


@each_lesson
def test_stored_outputs(path):
    notebook = course.read(path)
    assert guards.cells_not_run(notebook) == []
    assert guards.unsupported_numbers(notebook) == []
    assert guards.other_verdicts(notebook) == []
    for cell in guards.code_cells(notebook):
        assert "nbval-ignore-output" not in course.tags(cell) or " ms" in guards.text_of(cell)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert course.WIDGET not in output.get("data", {})
            assert "image/png" not in output.get("data", {}) or cell.metadata.get("alt")


@each_lesson
def test_parts(path):
    notebook = course.read(path)
    assert notebook.cells[0].source.splitlines()[0].endswith("?")
    assert figures.figure_cells(notebook)
    assert sum("exercise" in course.tags(cell) for cell in notebook.cells) >= 2
    assert all("slideshow" in cell.metadata for cell in notebook.cells)
    for following in course.LESSONS[course.LESSONS.index(path) + 1 :][:1]:
        assert f"({following.name})" in notebook.cells[-1].source


@each_lesson
def test_solutions(path):
    assert guards.failing_solutions(path, course.read(path)) == []


def test_figures_are_being_compared(unavailable):
    for path in course.LESSONS:
        if reason := why_not_comparable(course.read(path)):
            unavailable(reason)


@pytest.mark.parametrize("options", ["{}", '{"features": ["密度", "色泽"]}'])
def test_the_last_lesson_takes_a_tiny_table_with_a_rare_class(tmp_path, options):
    rows = [
        f"{i + 1},{'青乌白'[i % 3]},{i * 7 % 17 / 9},{i**2 / 99},{'是否'[i > 8]}" for i in range(16)
    ]
    lines = ["编号,色泽,密度,含糖率,好瓜", *rows, "17,青,0.31,0.77,稀"]
    (tmp_path / "瓜.csv").write_text("\n".join(lines), encoding="utf-8")
    notebook = course.read(course.LESSONS[-1])
    [settings] = [cell for cell in notebook.cells if cell.source.startswith("path =")]
    settings.source = f'path, label, options = "瓜.csv", "好瓜", {options}'
    runner.run({tmp_path / "copy.ipynb": notebook}, lambda *_: None)
    assert "the same answer for 6 of 6" in "".join(map(guards.text_of, guards.code_cells(notebook)))
    assert len((tmp_path / "瓜_predictions.csv").read_text("utf-8-sig").splitlines()) == 7
