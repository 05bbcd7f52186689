"""The knn-teach command."""

import argparse
import os
import signal
import sys
from pathlib import Path

from . import course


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
    figures.add_argument("--dpi", type=int, default=150, help="from 20 to 1200; default: 150")
    figures.add_argument("--list", action="store_true", help="name the figures and run nothing")

    export = command("export", "Save lessons as web pages or slides.", out="site")
    export.add_argument("--to", choices=["html", "slides"], required=True)
    export.add_argument("--solutions", action="store_true", help="include the solutions")
    return main


def lab(folder: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    copied = len(course.copy_lessons(folder))
    kept = len(course.LESSONS) - copied
    print(f"{folder}: copied {copied} lessons, and left {kept} as they were.", flush=True)
    ours = [f"--LabApp.default_url=/lab/tree/{course.LESSONS[0].name}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        ours.append("--allow-root")
    LabApp.launch_instance([f"--ServerApp.root_dir={folder.resolve()}", *ours, *options])


def figures(arguments: argparse.Namespace) -> None:
    from .figures import figure_cells, save_figures

    paths = course.find(arguments.lessons)
    if not 20 <= arguments.dpi <= 1200:
        raise course.CourseError(f"--dpi must be from 20 to 1200. It is {arguments.dpi}.")
    if arguments.list:
        for path in paths:
            for name in figure_cells(course.read(path)):
                print(f"{path.stem:22} {name}")
    else:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
        save_figures(paths, arguments.out, arguments.format, arguments.dpi)


def main() -> None:
    words, for_jupyter = sys.argv[1:], []
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
        words, for_jupyter = words[:first], words[first:]
    arguments = parser().parse_args(words)
    try:
        if arguments.command == "lab":
            lab(Path(arguments.folder), for_jupyter)
        elif arguments.command == "figures":
            figures(arguments)
        else:
            from .export import export

            paths = course.find(arguments.lessons)
            print("Open", export(paths, arguments.to, arguments.solutions, arguments.out))
    except (course.CourseError, OSError) as error:
        sys.exit(f"knn-teach: {error}")
    except KeyboardInterrupt:
        print("knn-teach: stopped.", file=sys.stderr)
        sys.exit(130)
