"""What the words after a command mean. Every command takes the same folder and lessons."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .lessons import LESSONS, CourseError

COURSE = LESSONS[0].parent
DEFAULT_FOLDER = "knn-lessons"


@dataclass
class Selection:
    folder: Path  # the course's own, if there is no working copy
    named: list[Path]

    def lessons(self) -> list[Path]:
        paths = self.named or lessons_in(self.folder)
        if not paths:
            raise CourseError(f"There is no notebook in {self.folder}.")
        if len({path.stem for path in paths}) < len(paths):
            raise CourseError("Two of these lessons have the same name. Take them one at a time.")
        return paths

    def describe(self) -> str:
        """Where the lessons come from, for the user to read."""
        folders: dict[Path, list[str]] = {}
        for path in self.lessons():
            folders.setdefault(path.parent, []).append(path.name)
        return "\n".join(
            f"Using {', '.join(names) if len(names) < 4 else f'{len(names)} lessons'} from "
            + ("the course as it was installed." if folder == COURSE else f"your copy in {folder}.")
            for folder, names in folders.items()
        )


def select(words: Sequence[str], may_create: bool = False) -> Selection:
    """Each word is a lesson's number, name or path, or a folder, of which there may be one."""
    found = find_working_copy() or COURSE
    folders = [word for word in words if is_folder(word, found, may_create)]
    if len(folders) > 1:
        raise CourseError(f"Give one folder at most. These are not lessons: {', '.join(folders)}.")
    folder = Path(folders[0]).expanduser().resolve() if folders else found
    named = [find_lesson(word, folder) for word in words if word not in folders]
    return Selection(folder, list(dict.fromkeys(named)))


def is_folder(word: str, copy: Path, may_create: bool) -> bool:
    path = Path(word).expanduser()
    if matches(word, LESSONS + lessons_in(copy)):
        return is_working_copy(path)  # a folder of data may well be called iris
    return path.is_dir() or (may_create and not re.fullmatch(r"\d\d?|.*\.ipynb", word))


def find_working_copy() -> Path | None:
    """The copy that we are in, or else the usual one in this folder."""
    here = Path.cwd()
    return next(filter(is_working_copy, [here, *here.parents, here / DEFAULT_FOLDER]), None)


def is_working_copy(folder: Path) -> bool:
    """One lesson among the downloads does not make a copy of the course."""
    count = sum((folder / lesson.name).is_file() for lesson in LESSONS)
    needed = 1 if folder.name == DEFAULT_FOLDER else 3
    return count >= needed and folder.resolve() != COURSE


def lessons_in(folder: Path) -> list[Path]:
    """The numbered notebooks, without spare copies such as 03_old, or all if none has a number."""
    notebooks = sorted(folder.glob("[!.]*.ipynb"))
    ours = {lesson.name for lesson in LESSONS}
    taken = {number_of(path) for path in notebooks if path.name in ours}
    numbered = [path for path in notebooks if path.name[0].isdigit()]
    return [
        path for path in numbered if path.name in ours or number_of(path) not in taken
    ] or notebooks


def number_of(path: Path) -> str:
    return path.stem.partition("_")[0]


def matches(word: str, paths: list[Path]) -> list[Path]:
    """The lessons that have this number, or whose name ends in these whole words."""
    name = word.lower().zfill(2)
    return [p for p in paths if name == number_of(p) or f"_{p.stem}".lower().endswith(f"_{name}")]


def find_lesson(word: str, folder: Path) -> Path:
    if word.endswith(".ipynb"):
        for path in Path(word).expanduser(), folder / word:
            if path.is_file():
                return path.resolve()
        raise CourseError(f"There is no file {word}.")
    found = matches(word, lessons_in(folder)) or matches(word, LESSONS)
    if len(found) > 1:
        raise CourseError(f'"{word}" could be {" or ".join(path.name for path in found)}.')
    if not found:
        known = ", ".join(path.stem for path in lessons_in(folder) or LESSONS)
        raise CourseError(f'There is no lesson or folder "{word}". The lessons are: {known}')
    return found[0]
