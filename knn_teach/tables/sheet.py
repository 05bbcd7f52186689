"""Steps 1 to 3 joined: any file as a grid of cells under names, indexed by line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from . import delimited, files, header
from .header import Row, commonest, filled, listed
from .numbers import as_text, find_decimal, is_measured


@dataclass
class Sheet:
    """A file, and how to read it. Reading fills in the settings that are None."""

    path: Path
    header: bool | Sequence[str] | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: int | str | None = None
    encoding: str = "utf-8-sig"
    notes: list[str] = field(default_factory=list, init=False)

    def read(self, named: list[str], label: int | str | None) -> pd.DataFrame:
        """named are names to expect. A label's cells stay as written; with no label, all do."""
        self.fewest_columns = 1 if label is None else 2
        with files.plain_errors(self.path, self.encoding):
            suffix, file = files.unpack(self.path)
            with TextIOWrapper(file, self.encoding) as text:
                if suffix in (*files.WORKBOOKS, ".arff"):
                    cells = self.read_typed(suffix, text, named)
                else:
                    cells = self.read_delimited(text, named, label)
        used = [i for i in cells if i in self.names or cells[i].notna().any()]
        return cells[used].set_axis([self.names.get(i, f"cell {i + 1}") for i in used], axis=1)

    def find(self, wanted: Iterable[Any]) -> list[str]:
        """The names of columns that are given by position, or by name in any letter case."""
        names = list(self.names.values())
        return [names[header.position(each, names)] for each in wanted]

    def read_typed(self, suffix: str, text: Any, named: list[str]) -> pd.DataFrame:
        if suffix == ".arff":
            cells, self.header = files.read_arff(text), True
        else:
            cells = files.read_workbook(text.buffer, suffix, self.sheet, self.notes)
        head = cells.head(delimited.SAMPLE_LINES).to_numpy(object, na_value="").tolist()
        rows = [[as_text(cell) for cell in row] for row in head]
        top, first = self.find_table(rows, cells.index, named)
        self.name_columns(rows[top] if top < first else [], rows[first:])
        self.decimal = self.decimal or find_decimal(chain(*head))
        return cells.iloc[first:].mask(cells.iloc[first:] == "").infer_objects()

    def read_delimited(self, text: TextIOWrapper, named: list[str], label: Any) -> pd.DataFrame:
        lines = delimited.first_lines(text)
        separator = self.separator = self.separator or delimited.find_separator(lines)
        starts, raw = zip(*delimited.split(lines, separator))
        width = max(
            commonest(size(row) for row in raw if filled(row) > 1) for size in (len, filled)
        )
        rows = [delimited.fit_row(row, separator, width) for row in raw]
        top, first = self.find_table(rows, starts, named)
        names, body = rows[top] if top < first else [], list(filter(any, rows[first:]))
        is_short = names and len(raw[top]) == width - 1 and any(row[-1] for row in body)
        if is_short and not isinstance(self.header, Sequence):
            is_quoted = lines[starts[top] - 1][0] == lines[starts[first] - 1][0] == '"'
            names = header.with_row_names(raw[top], body, is_quoted)
        self.name_columns(names, body, width)
        self.decimal = self.decimal or find_decimal(chain(*body))
        written = set(range(width))
        if label is not None:
            target = list(self.names)[header.position(label, list(self.names.values()))]
            written = set() if is_measured({row[target] for row in body}) else {target}

        def parse() -> pd.DataFrame:
            return delimited.parse(text, separator, starts[first], width, written, self.decimal)

        # pandas may take only part of a long column for numbers, or guess what 1.900 means.
        doubtful = "Ob" if self.decimal or separator == "," else "Obf"
        kinds = (cells := parse()).dtypes.items()
        if again := {i for i, dtype in kinds if dtype != "category" and dtype.kind in doubtful}:
            written |= again
            return parse()
        return cells

    def find_table(self, rows: list[Row], lines: Any, named: list[str]) -> tuple[int, int]:
        if not any(map(any, rows)):
            raise ValueError("The file is empty.")
        given = None if isinstance(self.header, Sequence) else self.header
        top, first = header.find_top(rows, given, named)
        if not any(map(any, rows[first:])):
            raise ValueError("The file has a header, but no rows of data.")
        self.above = [int(lines[i]) for i in range(top) if any(rows[i])]
        if self.above:
            self.notes.append(f"Skipped the text above the table (lines: {listed(self.above)}).")
        return top, first

    def name_columns(self, names: Row, body: list[Row], width: int = 0) -> None:
        width = width or len(body[0])
        if isinstance(self.header, Sequence):
            names = [str(name) for name in self.header]
            if len(names) != width:
                raise ValueError(f"header has {len(names)} names, and the table {width} columns.")
        self.has_names = bool(names)
        self.names = header.distinct_names(names or [""] * width, body)
        if len(self.names) < self.fewest_columns:
            raise ValueError(f"Found only one column. Are there more? {delimited.SAY_SEPARATOR}")
