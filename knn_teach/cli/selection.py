"""What the words after a command mean. Every command takes the same folder and lessons."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode

from ..translation import ENGLISH, _, set_language
from .lessons import (
    EDITIONS,
    LECTURES,
    LESSONS,
    CourseError,
    is_course,
    language_of,
    lectures_in,
    originals,
    title_of,
)

DEFAULT_FOLDER = "knn-lessons"


@dataclass
class Selection:
    folder: Path  # the course's own, if there is no working copy
    named: list[Path]
    language: str
    with_lectures: bool = False  # if none is named

    def lessons(self) -> list[Path]:
        paths = (
            self.named or lessons_in(self.folder) + lectures_in(self.folder) * self.with_lectures
        )
        if not paths:
            raise CourseError(_("There is no notebook in {folder}.", folder=self.folder))
        if len({path.stem for path in paths}) < len(paths):
            raise CourseError(
                _("Two of these lessons have the same name. Take them one at a time.")
            )
        return paths

    def describe(self) -> str:
        """Where the lessons come from, for the user to read."""
        folders: dict[Path, list[str]] = {}
        for path in self.lessons():
            folders.setdefault(path.parent, []).append(path.name)
        lines = []
        for folder, names in folders.items():
            which = ", ".join(names) if len(names) < 4 else _("{count} lessons", count=len(names))
            ours = _("Using {lessons} from the course as it was installed.", lessons=which)
            yours = _("Using {lessons} from your copy in {folder}.", lessons=which, folder=folder)
            lines.append(ours if is_course(folder) else yours)
        return "\n".join(lines)


def select(
    words: Sequence[str], may_create: bool = False, language: str | None = None
) -> Selection:
    """Each word is a lesson's number, name or path, or a folder, of which there may be one.

    With no language given, it is that of the lessons. Messages are in that language from here on.
    """
    set_language(language or ENGLISH)
    found = find_working_copy(language) or EDITIONS[language or ENGLISH]
    every_lecture = [number_of(path) for path in lectures_in(EDITIONS[ENGLISH])]
    words = [each for word in words for each in (every_lecture if word == LECTURES else [word])]
    folders = [word for word in words if is_folder(word, found, may_create)]
    if len(folders) > 1:
        problem = _("Give one folder at most. These are not lessons: {words}.")
        raise CourseError(problem.format(words=", ".join(folders)))
    folder = Path(folders[0]).expanduser().resolve() if folders else found
    if language and is_course(folder):
        folder = EDITIONS[language]
    own = language_in(lessons_in(folder)) or language or ENGLISH
    if language not in (None, own):
        problem = _("The lessons in {folder} are in another language. Name another folder.")
        raise CourseError(problem.format(folder=folder))
    set_language(own)
    named = [find_lesson(word, folder, own) for word in words if word not in folders]
    set_language(language := language or language_in(named) or own)
    return Selection(folder, list(dict.fromkeys(named)), language)


def language_in(paths: list[Path]) -> str | None:
    """The language of the course's lessons among these. A few are enough to tell."""
    ours = [path for path in paths if path.name in [each.name for each in originals(ENGLISH)]]
    return mode(map(language_of, ours[:3])) if ours else None


def folder_for(name: str, language: str) -> Path:
    """A default folder. Each language has its own, because their files have the same names."""
    return Path(name if language == ENGLISH else f"{name}-{language}")


def is_folder(word: str, copy: Path, may_create: bool) -> bool:
    path = Path(word).expanduser()
    if matches(word, [*originals(ENGLISH).values(), *lessons_in(copy)]):
        return is_working_copy(path)  # a folder of data may well be called iris
    return path.is_dir() or (may_create and not re.fullmatch(r"\d\d?|.*\.ipynb", word))


def find_working_copy(language: str | None) -> Path | None:
    """The copy that we are in, or else the usual one in this folder."""
    here = Path.cwd()
    usual = here / folder_for(DEFAULT_FOLDER, language or ENGLISH)
    copies = filter(is_working_copy, [here, *here.parents, usual])
    return next(
        (each for each in copies if language in (None, language_in(lessons_in(each)))), None
    )


def is_working_copy(folder: Path) -> bool:
    """One lesson among the downloads does not make a copy of the course."""
    count = sum((folder / lesson.name).is_file() for lesson in LESSONS)
    needed = 1 if folder.name in [folder_for(DEFAULT_FOLDER, each).name for each in EDITIONS] else 3
    return count >= needed and not is_course(folder)


def lessons_in(folder: Path) -> list[Path]:
    """The numbered notebooks, without spare copies such as 03_old, or all if none has a number."""
    notebooks = sorted(folder.glob("[!.]*.ipynb"))
    names = {lesson.name for lesson in LESSONS}
    ours = {number_of(path): path for path in notebooks if path.name in names}

    def is_spare(path: Path) -> bool:
        original = ours.get(number_of(path), path)
        return path != original and title_of(path) in ("", title_of(original))

    return [
        path for path in notebooks if path.name[0].isdigit() and not is_spare(path)
    ] or notebooks


def number_of(path: Path) -> str:
    return path.stem.partition("_")[0]


def matches(word: str, paths: list[Path]) -> list[Path]:
    """The lessons that have this number, or the shortest whose names end in these whole words."""
    name = word.lower().zfill(2)
    named = [path for path in paths if f"_{path.stem}".lower().endswith(f"_{name}")]
    fewest = min((path.stem.count("_") for path in named), default=0)
    numbered = [path for path in paths if name == number_of(path)]
    return numbered or [path for path in named if path.stem.count("_") == fewest]


def find_lesson(word: str, folder: Path, language: str) -> Path:
    if word.endswith(".ipynb"):
        for path in Path(word).expanduser(), folder / word:
            if path.is_file():
                return path.resolve()
        raise CourseError(_("There is no file {name}.", name=word))
    own = lessons_in(folder) + lectures_in(folder)
    found = matches(word, own) or matches(word, list(originals(language).values()))
    if len(found) > 1:
        names = _(" or ").join(path.name for path in found)
        raise CourseError(_('"{word}" could be {names}.', word=word, names=names))
    if not found:
        known = ", ".join(path.stem for path in lessons_in(folder) or LESSONS)
        problem = _('There is no lesson or folder "{word}". The lessons are: {known}')
        raise CourseError(problem.format(word=word, known=known))
    return found[0]
