"""The knn-teach command."""

import argparse
import re
import signal
import sys
from importlib import import_module
from pathlib import Path

from ..translation import LANGUAGES
from .lessons import CourseError


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser("knn-teach", description="A course on k-nearest neighbors.")
    commands = main.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        new = commands.add_parser(name, help=purpose, description=purpose)
        words = (
            "a lesson's number (01), name (iris) or path, or a folder of lessons; by default, all "
            "in your working copy"
        )
        new.add_argument("words", nargs="*", metavar="LESSON_OR_FOLDER", help=words)
        return new

    lab = command("lab", "Open your copy of the lessons in JupyterLab, making it if need be.")
    lab.epilog = "Any other options go to Jupyter, as in --port 9000."

    figures = command("figures", "Run lessons and save their figures.")
    figures.add_argument("--out", type=path, help="default: figures")
    figures.add_argument("--format", choices=["png", "svg", "pdf"], default="png")
    figures.add_argument("--dpi", type=int, default=150, help="default: 150")
    figures.add_argument("--list", action="store_true", help="name the figures and run nothing")

    export = command("export", "Save lessons as web pages or slides.")
    export.add_argument("--to", choices=["html", "slides"], required=True)
    export.add_argument("--out", type=path, help="default: site, or key for an answer key")
    export.add_argument("--solutions", action="store_true", help="make an answer key")
    export.add_argument("--join", action="store_true", help="put the lessons in one deck or page")

    web = command("web", "Write a static site that runs the course in a browser.")
    web.add_argument("--out", type=path, metavar="DIR", help="default: web")
    whole = "an unpacked release of Pyodide, to serve with the site in place of its CDN"
    web.add_argument("--pyodide", type=path, metavar="DIR", help=whole)

    purpose = "Write an nbgrader course with three assignments."
    homework = commands.add_parser("homework", help=purpose, description=purpose)
    homework.add_argument("folder", type=path, metavar="FOLDER", help="keep it from students")
    seed = "draws the data and the fault; default: the folder's own, or a new random one"
    homework.add_argument("--seed", type=whole_number, metavar="N", help=seed)

    def on_paper(name: str) -> argparse.ArgumentParser:
        purpose = f"Write printable {name}s and a separate key."
        new = commands.add_parser(name, help=purpose, description=purpose)
        seed = "draws the problems; default: a new random one"
        new.add_argument("--seed", type=whole_number, metavar="N", help=seed)
        new.add_argument("--versions", type=int, default=1, metavar="N", help="default: 1")
        new.add_argument("--out", type=path, metavar="DIR", help=f"default: {name}s")
        return new

    on_paper("worksheet")
    exam = on_paper("exam")
    exam.add_argument("--minutes", type=int, default=50, metavar="N", help="default: 50")
    taught = "the lessons that you have taught, as in 1-8 11; default: all"
    exam.add_argument("--lessons", nargs="+", default=[], metavar="LESSON", help=taught)

    for each in commands.choices.values():
        each.add_argument(
            "--lang", choices=LANGUAGES, help="zh is Chinese, in folders that end in -zh"
        )
    return main


def path(text: str) -> Path:
    """A shell leaves the ~ in --out=~/site as it is."""
    return Path(text).expanduser()


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,20}", text):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number of 1 to 20 digits')
    return int(text)


def without_jupyters_options(words: list[str]) -> tuple[list[str], list[str]]:
    """Our words, and Jupyter's: all from the first option of lab's that is not ours."""
    if words[:1] != ["lab"] or {"-h", "--help"} & set(words):
        return words, []
    ours = argparse.ArgumentParser("knn-teach lab", add_help=False, allow_abbrev=False)
    ours.add_argument("--lang")
    given, words = ours.parse_known_args(words)
    first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
    return words[:first] + ["--lang", given.lang] * (given.lang is not None), words[first:]


def main() -> None:
    for stream in sys.stdout, sys.stderr:  # a file's name may not fit the console's encoding
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    words, for_jupyter = without_jupyters_options(sys.argv[1:])
    arguments = parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    try:
        # Each command has its own module, so it waits only for the libraries that it uses.
        import_module(f".{arguments.command}", __name__).main(arguments)
    except (CourseError, OSError) as error:
        sys.exit(f"knn-teach: {error}")
    except KeyboardInterrupt:
        print("knn-teach: stopped.", file=sys.stderr)
        sys.exit(130)
