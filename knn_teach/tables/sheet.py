"""Steps 1 to 3 joined: any file as a grid of cells under names, indexed by line."""

import codecs
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from ..translation import _, print_anywhere
from ..validation import check_choice
from . import arff, delimited, files, header, kinds, workbooks
from .decimals import Habits
from .header import Row, commonest, filled
from .numbers import DASHES, MISSING, as_text, find_decimal, is_measured
from .wording import as_code, listed

SPELLING_MATTERS = re.compile(r"0\d\d+|-?[1-9]\d?\d?\.\d\d0")  # an id, or perhaps thousands


@dataclass
class Sheet:
    """A file, and the options that say how to read it. Reading finds out the rest."""

    path: Path
    header: bool | Sequence[str] | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: int | str | None = None
    encoding: str = "utf-8-sig"
    missing: Any = ()
    rename: Mapping[str | int, str] | None = None

    def __post_init__(self) -> None:
        check_choice("decimal", self.decimal, [None, ".", ","])
        if self.separator is not None and len(self.separator) != 1:
            problem = _('separator must be one character, such as ";" or, for a tab, "\\t".')
            raise ValueError(problem)
        if not isinstance(self.rename, Mapping | None):
            example = as_code({_("its name here"): "area"})
            raise ValueError(_("Write it as in rename={example}.", example=example))
        try:
            codecs.lookup(self.encoding)
        except LookupError:
            problem = _('There is no encoding "{name}". Try "gbk", "cp1252" or "utf-16".')
            raise ValueError(problem.format(name=self.encoding)) from None
        self.missing = [as_text(each) for each in as_list(self.missing)]
        self.sheet_name, self.other_sheets = "", False
        self.notes: list[str] = []

    @property
    def title(self) -> str:
        if not self.sheet_name:
            return self.path.name
        return _('{file}, sheet "{sheet}"', file=self.path.name, sheet=self.sheet_name)

    @contextmanager
    def reporting(self, *advice: str) -> Iterator[None]:
        """Print the notes at the end, or add them to an error, whose real cause they may be."""
        try:
            yield
        except ValueError as error:
            raise ValueError("\n".join([f"{self.title}: {error}", *advice, *self.notes])) from None
        if self.notes:
            print_anywhere(_("Note: ") + f"{self.title}: " + "\n      ".join(self.notes))

    def read(self, named: list[str], label: int | str | None, features: int = 1) -> pd.DataFrame:
        """named are names to expect. A label's cells stay as written; with no label, all do."""
        self.fewest_columns = min(2, features + (label is not None))
        named = [*named, *(name for name in self.rename or {} if isinstance(name, str))]
        with files.plain_errors(self.encoding):
            suffix, file = files.unpack(self.path)
            with TextIOWrapper(file, self.encoding) as text:
                if workbooks.is_workbook(file):
                    cells = self.read_typed(self.read_workbook(file), named, self.header)
                elif suffix == ".arff":
                    cells = self.read_typed(arff.read(text), named, True)
                else:
                    cells = self.read_delimited(text, named, label)
        used = [i for i in cells if i in self.names or cells[i].notna().any()]
        return cells[used].set_axis([self.names.get(i, f"cell {i + 1}") for i in used], axis=1)

    def find(self, wanted: Iterable[Any]) -> list[str]:
        """The names of columns that are given by position, or by name in any letter case."""
        names = list(self.names.values())
        return [names[header.position(each, names)] for each in wanted]

    def tidied(self, cells: pd.Series, gaps: list[str] = MISSING) -> pd.Series:
        return kinds.tidied(cells, gaps + self.missing)

    def read_workbook(self, file: IO[bytes]) -> pd.DataFrame:
        book = workbooks.Workbook(file)
        sheet = book.choose(self.sheet)
        self.sheet_name, self.other_sheets = sheet.name, len(book.names) > 1
        if self.other_sheets and self.sheet is None:
            note = _('The sheets are {names}. To read another, name it, as in sheet="{other}".')
            other = next(name for name in book.names if name != sheet.name)
            self.notes.append(note.format(names=listed(book.names), other=other))
        return book.cells(sheet)

    def read_typed(self, cells: pd.DataFrame, named: list[str], has_header: Any) -> pd.DataFrame:
        head = cells.head(delimited.SAMPLE_LINES).to_numpy(object, na_value="").tolist()
        rows = [[as_text(cell) for cell in row] for row in head]
        top, first = self.find_table(rows, cells.index, named, has_header)
        self.name_columns(rows[top] if top < first else [], rows[first:])
        self.habits = Habits(self.decimal, find_decimal(chain(*head)))
        return cells.iloc[first:].mask(cells.iloc[first:] == "").infer_objects()

    def read_delimited(self, text: TextIOWrapper, named: list[str], label: Any) -> pd.DataFrame:
        lines = delimited.first_lines(text)
        separator = self.separator or delimited.find_separator(lines, self.fewest_columns == 1)
        starts, raw = zip(*delimited.split(lines, separator))
        width = max(
            commonest(size(row) for row in raw if filled(row) > 1) for size in (len, filled)
        )
        rows = [delimited.fit_row(row, separator, width) for row in raw]
        top, first = self.find_table(rows, starts, named, self.header)
        names, body = rows[top] if top < first else [], list(filter(any, rows[first:]))
        is_short = names and len(raw[top]) == width - 1 and any(row[-1] for row in body)
        if is_short and not isinstance(self.header, Sequence):
            is_quoted = lines[starts[top] - 1][0] == lines[starts[first] - 1][0] == '"'
            names = header.with_row_names(raw[top], body, is_quoted)
        self.name_columns(names, body, width)
        self.habits = Habits(self.decimal, find_decimal(chain(*body)), separator)
        decimal = self.decimal or self.habits.shown
        written = set(range(width)) if label is None else self.kept_as_written(body, label)

        def parse() -> pd.DataFrame:
            return delimited.parse(text, separator, starts[first], width, written, decimal)

        # pandas may take only part of a long column for numbers, or guess what 1.900 means.
        doubtful = [object, bool] if decimal or separator == "," else [object, bool, float]
        cells = parse()
        if again := {i for i, dtype in cells.dtypes.items() if dtype in doubtful} - written:
            written |= again
            return parse()
        return cells

    def kept_as_written(self, body: list[Row], label: int | str) -> set[int]:
        """The columns that would lose something if pandas made numbers of them."""
        columns = list(map(set, zip(*body)))
        target = list(self.names)[header.position(label, list(self.names.values()))]
        return ({target} if not is_measured(columns[target]) else set()) | {
            i
            for i, cells in enumerate(columns)
            if any(map(str.isdigit, cells)) and any(map(SPELLING_MATTERS.fullmatch, cells))
        }

    def find_table(
        self, rows: list[Row], lines: Any, named: list[str], has_header: Any
    ) -> tuple[int, int]:
        """The positions of the header and of the first row of data."""
        if not any(map(any, rows)):
            raise ValueError(_("The file is empty."))
        gaps = dict.fromkeys(DASHES + self.missing, "?")
        rows = [[gaps.get(cell, cell) if cell else "" for cell in row] for row in rows]
        given = None if isinstance(has_header, Sequence) else has_header
        top, first = header.find_top(rows, given, named)
        if not any(map(any, rows[first:])):
            raise ValueError(_("The file has a header, but no rows of data."))
        self.above = [int(lines[i]) for i in range(first) if i != top and any(rows[i])]
        if self.above:
            note = _("Skipped the text above the data (lines: {lines}).", lines=listed(self.above))
            self.notes.append(note)
        return top, first

    def name_columns(self, names: Row, body: list[Row], width: int = 0) -> None:
        width = width or len(body[0])
        if isinstance(self.header, Sequence):
            names = [str(name) for name in self.header]
            if len(names) != width:
                problem = _("header has {names} names, and the table {width} columns.")
                raise ValueError(problem.format(names=len(names), width=width))
        self.has_names = bool(names)
        self.names = header.distinct_names(names or [""] * width, body)
        if len(self.names) < self.fewest_columns:
            problem = _("Found only one column, {name}. Are there more?")
            name = listed(self.names.values())
            raise ValueError(problem.format(name=name) + " " + _(delimited.SAY_SEPARATOR))
        new = dict(zip(self.find(self.rename or {}), (self.rename or {}).values()))
        self.names = {i: str(new.get(name, name)) for i, name in self.names.items()}
        if len(set(self.names.values())) < len(self.names):
            raise ValueError(_("rename would give two columns one name. Rename the other too."))


def as_list(names: Any) -> list[Any]:
    return [] if names is None else np.array(names, dtype=object).ravel().tolist()
