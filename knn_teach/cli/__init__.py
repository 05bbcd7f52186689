"""The knn-teach command."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from .lessons import CourseError


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser("knn-teach", description="A course on k-nearest neighbors.")
    commands = main.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str, out: str = "") -> argparse.ArgumentParser:
        new = commands.add_parser(name, help=purpose, description=purpose)
        if out:
            lessons = "a number (01), a name (iris) or the path of a notebook; all by default"
            new.add_argument("lessons", nargs="*", metavar="LESSON", help=lessons)
            new.add_argument("--out", type=Path, default=out, metavar="DIR", help=f"default: {out}")
        return new

    lab = command("lab", "Copy the lessons to a folder and open them in JupyterLab.")
    lab.add_argument("folder", nargs="?", default="knn-lessons", help="default: knn-lessons")
    lab.epilog = "Any options after the folder go to Jupyter, as in --port 9000."

    figures = command("figures", "Run lessons and save their figures.", out="figures")
    figures.add_argument("--format", choices=["png", "svg", "pdf"], default="png")
    figures.add_argument("--dpi", type=int, default=150, help="default: 150")
    figures.add_argument("--list", action="store_true", help="name the figures and run nothing")

    export = command("export", "Save lessons as web pages or slides.", out="site")
    export.add_argument("--to", choices=["html", "slides"], required=True)
    export.add_argument("--solutions", action="store_true", help="include the solutions")
    return main


def main() -> None:
    words, for_jupyter = sys.argv[1:], []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
        words, for_jupyter = words[:first], words[first:]
    arguments = parser().parse_args(words, argparse.Namespace(for_jupyter=for_jupyter))
    try:
        # Each command has its own module, so it waits only for the libraries that it uses.
        import_module(f".{arguments.command}", __name__).main(arguments)
    except (CourseError, OSError) as error:
        sys.exit(f"knn-teach: {error}")
    except KeyboardInterrupt:
        print("knn-teach: stopped.", file=sys.stderr)
        sys.exit(130)
