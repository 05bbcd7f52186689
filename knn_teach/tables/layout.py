"""Find the table in a file as people save it: its separator, its header and its first row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO
from zipfile import BadZipFile, ZipFile

import pandas as pd

SIZE_LIMIT = 500_000_000  # bytes; reading takes several times as much memory
SAMPLE_LINES = 500
MISSING = ["", "?", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]
NUMBER = re.compile(r"[-+−]?(?:[\d.,]*\d[.,]?(?:e[-+]?\d+)?|inf)", re.IGNORECASE)
GROUPED = {".": r"[-+]?[1-9]\d{0,2}(?:,\d{3})+", ",": r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+"}
SPACED = r"(?<=\d)[\s'’](?=\d{3}(?!\d))"  # the gap in 12 345, or in the Swiss 12'345

Row = list[str]


def open_table(path: Path, sheet: int | str, encoding: str) -> TextIO:
    """The file as text. A workbook's sheet becomes tab-separated text, and is read like any."""
    if not path.is_file():
        raise FileNotFoundError(f'There is no file "{path}". Paths start from {Path.cwd()}.')
    check_size(path.stat().st_size)
    if path.suffix.lower() in (".xls", ".ods", ".numbers", ".zip", ".gz"):
        raise ValueError(f"Cannot read a {path.suffix} file. Save the table as .xlsx or as CSV.")
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return path.open(encoding=encoding)
    try:
        with ZipFile(path) as parts:
            check_size(sum(part.file_size for part in parts.infolist()))
        book = pd.ExcelFile(path, engine="openpyxl")
    except (BadZipFile, KeyError):
        raise ValueError(f'"{path.name}" is not an Excel workbook. Save it again.') from None
    with book:
        if sheet not in [*book.sheet_names, *range(len(book.sheet_names))]:
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are {book.sheet_names}.")
        cells = pd.read_excel(book, sheet, header=None, dtype=object, na_filter=False)
    return StringIO(cells.to_csv(sep="\t", header=False, index=False), newline=None)


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise ValueError(
            f"The table takes {size / 1e6:,.0f} MB, and the limit is {SIZE_LIMIT / 1e6:g} MB."
        )


@lru_cache(10_000)
def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(re.sub(SPACED, "", cell)))


def filled(row: Row) -> int:
    return sum(map(bool, row))


def split(lines: Any, separator: str) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def fit_row(row: Row, separator: str, width: int) -> Row:
    """Strip the cells. In a row that is too wide, drop empty cells that only pad or line it up."""
    row = [cell.strip() for cell in row]
    if len(row) > width and not any(row[width:]):
        return row[:width]
    if separator == "\t" and len(row) > width == filled(row):
        return [cell for cell in row if cell]
    return row + [""] * (width - len(row))


def commonest(counts: list[int]) -> int:
    tally = Counter(counts)
    return max(tally, key=lambda count: (tally[count], count), default=0)


def choose_separator(lines: list[str]) -> str:
    """Of the separators that cut most lines alike, the one that leaves the most numbers."""
    lines = [line for line in lines if line.strip() and not line.startswith("#")][:100] or lines
    scores = {}
    for separator in "\t;|, ":
        rows = [row for row in split(lines, separator) if len(row) > 1]
        if separator == " ":
            if all("\t" in line for line in lines[-20:]):  # the spaces are inside the cells
                continue
            width = commonest([len(row) for row in rows])
            rows = [row for row in rows if len(row) == width]
        numbers = sum(is_number(cell.strip()) for row in rows for cell in row)
        if 2 * len(rows) >= len(lines) or (rows and numbers):
            scores[separator] = (2 * len(rows) >= len(lines), numbers)
    if not scores:
        raise ValueError("Found only one column. Separate them by commas, semicolons or tabs.")
    return max(scores, key=lambda separator: scores[separator])


@dataclass
class Layout:
    """Where the table is and how it is written, judged from the first lines of the file."""

    separator: str
    decimal: str | None  # None if no number in the sample settles it
    padded: bool  # are there spaces after the separators?
    width: int
    start: int  # the number of lines above the first row of data
    skipped: list[int]  # lines above the table that are not blank
    names: Row | None
    sample: list[Row]


def find_layout(file: TextIO, header: bool | None, named: list[str]) -> Layout:
    """named holds the column names that the caller asked for, which are evidence of a header."""
    lines = list(islice(file, 50))
    if sum(map(len, lines)) < 50_000:  # a very wide table shows enough in its first few lines
        lines += islice(file, SAMPLE_LINES - 50)
    text = "".join(lines).strip()
    if "\0" in text:
        raise UnicodeError
    if not text.strip(',;\t\n" '):
        raise ValueError("The file is empty.")
    if re.match(r"<(!doctype|html|head|\?xml|!--|table)", text, re.IGNORECASE):
        raise ValueError("This is a saved web page, not a table. Download the raw file instead.")
    separator = choose_separator(lines)
    reader = split(lines, separator)
    raw, ends = zip(*((row, reader.line_num) for row in reader))  # a quoted cell may span lines
    width = commonest([len(row) for row in raw if len(row) > 1 and any(row)])
    width = max(width, commonest([filled(row) for row in raw if filled(row) > 1]))
    rows = [fit_row(row, separator, width) for row in raw]
    top, first = find_top(rows, width, header, named)
    if not any(map(any, rows[first:])):
        raise ValueError("The file has a header, but no rows of data.")
    names = rows[top] if top < first else None
    if names and names[0].startswith("#") and names[0] != "#":  # a header written as a comment
        names[0] = names[0].lstrip("# ")
    elif names and separator == " " and names[0] == "#" and len(names) > width:
        names = names[1:]
    elif names and len(raw[top]) == width - 1 and all(r[-1] for r in rows[first:] if any(r)):
        names = ["", *names[:-1]]  # R leaves the column of row names out of the header
    sample = [row for row in rows[first:] if any(row)]
    line_of, decimal = [0, *ends], find_decimal(chain(*sample))
    padded, width = f"{separator} " in text, len(names) if names else width
    skipped = [line_of[i + 1] for i in range(first) if any(rows[i]) and i != top]
    return Layout(separator, decimal, padded, width, line_of[first], skipped, names, sample)


def find_top(rows: list[Row], width: int, header: bool | None, named: list[str]) -> tuple[int, int]:
    """The positions of the header and of the first row of data: equal if there is no header."""
    body = [row for row in rows if filled(row) > 1][-50:]
    if not body:
        raise ValueError("Found only one column. A table needs a label and a feature.")
    used = commonest([filled(row) for row in body])
    numeric = [
        i for i, column in enumerate(zip(*body[len(body) // 2 :]))
        if 2 * sum(map(is_number, column)) > sum(cell not in MISSING for cell in column)
    ]  # fmt: skip

    def is_data(row: Row) -> bool:
        cells = [row[i] for i in numeric if row[i] not in MISSING]
        is_comment = row[0].startswith("#") and not body[-1][0].startswith("#")
        if is_comment or filled(row) <= max(1, used // 2) or (numeric and not cells):
            return False
        return 2 * sum(map(is_number, cells)) >= len(cells) if numeric else filled(row) >= used - 1

    first = next((i for i, row in enumerate(rows) if is_data(row)), len(rows))
    above = [i for i in range(first) if max(2, used - 1) <= filled(rows[i]) <= width + 1]
    above = [i for i in above if len(rows[i]) == width or rows[i][0] == "#"]
    if above and (numeric or first == len(rows)):
        top = max(above, key=lambda i: (min(filled(rows[i]), used), rows[i][0][:1] != "#", -i))
        return (top, top) if header is False and rows[top][0][:1] != "#" else (top, top + 1)
    if header is None:
        header = is_header(
            rows[first], [row for row in rows[first + 1 :] if any(row)], numeric, named
        )
    return first, first + header


def is_header(row: Row, below: list[Row], numeric: list[int], named: list[str]) -> bool:
    """Decide about a first row that has the same kinds of cell as the rest."""
    columns = [Counter(column) for column in zip(*below)] or [Counter() for _ in row]
    unique = [cell for cell, column in zip(row, columns) if cell not in column]
    if {fold(name) for name in named} & {fold(cell) for cell in unique}:
        return True
    if not numeric:
        return len(unique) == len(row)
    odd = [
        cell for i, (cell, column) in enumerate(zip(row, columns))
        if cell in unique and cell not in MISSING and not is_number(cell)
        and (i in numeric or min(column.values(), default=0) > 2)
    ]  # fmt: skip
    if odd or (len(row) > 2 and row == [str(i) for i in range(len(row))]):
        raise ValueError(
            f"The first row, {row[:8]}, could be a header or data. Say which, with header=True "
            "or header=False."
        )
    return False


def fold(name: str) -> str:
    return "".join(name.split()).casefold().lstrip("#")


def find_decimal(cells: Iterable[str]) -> str | None:
    """The decimal mark that most numbers show. A number such as 1,234 shows nothing."""
    marks = Counter(
        mark
        for cell in set(islice(cells, 5000))
        for mark, other in (".,", ",.")
        if re.fullmatch(rf"[-+]?[\d{other}]*[{mark}]\d+", cell)
        and not re.fullmatch(GROUPED[other], cell)
    )
    return max(marks, key=lambda mark: marks[mark], default=None)
