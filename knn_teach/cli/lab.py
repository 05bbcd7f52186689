"""Give the learner a copy of the lessons, and open it in JupyterLab."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from ..translation import VARIABLE, _
from .lessons import LESSONS, CourseError, copy_lessons, is_course, originals, read
from .selection import DEFAULT_FOLDER, Selection, folder_for, is_working_copy, select

HERE = Path(__file__).parent
SETTINGS = HERE / "lab_settings"  # for each language: its menus, and no news pop-up
WORKSPACES = ".jupyter-workspaces"  # in each copy, so that each reopens its own tabs


def main(arguments: Namespace) -> None:
    from jupyterlab.labapp import LabApp

    options = prepare(select(arguments.words, may_create=True, language=arguments.lang))
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and "--allow-root" not in arguments.for_jupyter:
        options.append("--allow-root")  # as in a container, where Jupyter would refuse to start
    LabApp.launch_instance([*options, *arguments.for_jupyter])


def prepare(selection: Selection) -> list[str]:
    """Fill in the working copy, say what is there, and return Jupyter's options.

    The language and a start-up file are left in the environment, for the kernels.
    """
    if len(selection.named) > 1:
        raise CourseError(_("Name one lesson to open. The others are in JupyterLab's file list."))
    lesson = next(iter(selection.named), None)
    folder, language = selection.folder, selection.language
    folder = folder_for(DEFAULT_FOLDER, language).resolve() if is_course(folder) else folder
    os.environ[VARIABLE] = language
    os.environ.setdefault("PYTHONSTARTUP", str(HERE / "kernel_startup.py"))
    if lesson and is_course(lesson.parent):  # the course's own file is never opened for editing
        lesson = folder / next(p for p in originals(language) if p.name == lesson.name)
    elif lesson:
        read(lesson)  # a file that is no notebook is refused here, in plain words
    is_elsewhere = lesson is not None and not lesson.is_relative_to(folder)
    folder = lesson.parent if lesson and is_elsewhere else folder
    is_new = not is_working_copy(folder)
    copied = [] if is_elsewhere and is_new else copy_lessons(folder, language)
    message = _("Using your copy in {folder}. Lessons added to it: {count}.")
    print(message.format(folder=folder, count=len(copied)), flush=True)
    if names := [
        p.name for p, path in originals(language).items() if is_outdated(folder / p, path)
    ]:
        message = _(
            "The course has a newer version of {names}. Yours is left as it is. To get the new "
            "one, rename yours, as in old_01.ipynb, and run this command again."
        )
        print(message.format(names=", ".join(names)), flush=True)
    if not lesson and not any((folder / WORKSPACES).glob("*")):  # else JupyterLab reopens its tabs
        lesson = folder / LESSONS[0].name
    page = f"/lab/tree/{quote(lesson.relative_to(folder).as_posix())}" if lesson else "/lab"
    return [
        f"--ServerApp.root_dir={folder}",
        "--ServerApp.contents_manager_class=knn_teach.cli.server.Contents",
        f"--LabApp.default_url={page}",
        f"--LabApp.workspaces_dir={folder / WORKSPACES}",
        f"--LabApp.app_settings_dir={SETTINGS / language}",
    ]


def is_outdated(copy: Path, original: Path) -> bool:
    """The version is that of the source which a copy was built from, so edits do not change it."""
    with suppress(CourseError, OSError):
        return read(copy).metadata.get("lesson_version") != read(original).metadata.lesson_version
    return False
