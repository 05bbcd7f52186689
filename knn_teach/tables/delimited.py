"""Step 2, for text: cut the lines into cells. We find the separator, and pandas parses."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterable
from io import StringIO, TextIOWrapper
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..translation import N_, _
from .files import FEW_CELLS, chunks
from .formulas import unprotected
from .header import shared_unit
from .numbers import DASHES, MISSING, unit_of

SAMPLE_LINES, SAMPLE_CHARACTERS = 500, 30_000  # enough to show the layout, and quick in Python
LONGEST_LINE = 2000  # characters of a line that are looked at for its separator
SAY_SEPARATOR = N_('Say what divides them, as in separator=";".')
QUOTED_CELL = re.compile(r'(?<![^,;|\s])"(?:[^"]|"")*"(?![^,;|\s])')
SEVERAL_NUMBERS = re.compile(r"[-\d.?]+( +[-\d.?]+)+")  # as in a file of both tabs and spaces


def first_lines(text: TextIOWrapper) -> list[str]:
    lines = list(islice(text, 12))  # room for a title, however long the lines are
    lines += islice(text, min(SAMPLE_LINES, 12 * SAMPLE_CHARACTERS // (len("".join(lines)) + 1)))
    if not "".join(lines).strip(',;\t\n" \ufeff'):
        raise ValueError(_("The file is empty."))
    if "\0" in "".join(lines):
        raise UnicodeError
    if re.match(r"(?i)\W*<(!doctype|html|head|\?xml|!--|table)", "".join(lines)):
        raise ValueError(_("This is a saved web page, not a table. Download the raw file instead."))
    if re.match(r'\ufeff?[\s\[]*\{\s*"[^"]*"\s*:', "".join(lines)):
        raise ValueError(_("This is JSON, not a table. Read it with pandas.read_json instead."))
    return [line.removeprefix("\ufeff") for line in lines]


def find_separator(lines: list[str], may_be_one_column: bool) -> str:
    """One of five, where a space stands for any run of spaces and tabs."""
    lines = QUOTED_CELL.sub("_", "".join(lines)).split("\n")
    lines = [line for line in lines if re.match(r"\s*[^#\s]", line)] or lines
    lines = [re.sub('"[^"]*"', "_", line.strip(" \n"))[:LONGEST_LINE] for line in lines]
    if may_be_one_column and all(unit_of(line) is not None for line in lines[1:]):
        if "," in lines[0] and unit_of(lines[0]) is not None:
            problem = _('Is "{line}" one number, or two columns? Add separator=";" or ",".')
            raise ValueError(problem.format(line=lines[0]))
        if not set(lines[0]) & set(",;|\t"):
            return "\t"
    body = lines[-40:]  # the end of the sample has no title
    usual = [mark for mark in " ,;|\t" if 2 * sum(mark in line for line in body) >= len(body)]
    if "\t" in usual:  # no cell holds a tab in most rows, but spaces may divide cells too
        uncut = [c for c in cut(body, "\t") if SEVERAL_NUMBERS.fullmatch(c) and unit_of(c) is None]
        return " " if 2 * len(uncut) > len(body) else "\t"
    numbers = {mark: np.mean([unit_of(c) is not None for c in cut(body, mark)]) for mark in usual}
    clean = [mark for mark in usual if is_clean(lines if mark == " " else body, mark, usual)]
    if clean == [" ", ","]:  # every comma stands between digits
        found = " " if numbers[","] < 1 else None
    elif clean or not usual:
        found = max(clean, key=lambda mark: numbers[mark], default=",")
    else:
        found = evenest(body, [mark for mark in usual if mark != " " and numbers[mark]] or usual)
    if not found:
        problem = _("Any of {marks} could divide the columns.", marks=usual)
        raise ValueError(problem + " " + _(SAY_SEPARATOR))
    return found


def evenest(lines: list[str], marks: list[str]) -> str | None:
    """The mark that most lines have equally often, unless another does as well."""
    evenness = {mark: max(Counter(line.count(mark) for line in lines).values()) for mark in marks}
    best = [mark for mark in marks if evenness[mark] == max(evenness.values())]
    return best[0] if len(best) == 1 else None


def cut(lines: list[str], mark: str) -> list[str]:
    return [cell.strip() for line in lines for cell in line.split(mark)]


def is_clean(lines: list[str], mark: str, usual: list[str]) -> bool:
    """Does it leave the other marks only inside numbers, or before a space as in prose?"""
    others = re.compile(f"[\t{''.join(usual).replace(mark, '').strip()}](?! )")
    uncut = filter(others.search, cut(lines, mark))
    return all(unit_of(cell) is not None and cell[-1] != "," for cell in uncut)


def split(lines: Iterable[str], separator: str, start: int = 1) -> Iterable[tuple[int, list[str]]]:
    """Each row, with the line that it starts on. A quoted cell can span several."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), start
    try:
        for row in reader:
            yield line, [unprotected(cell.strip()) for cell in row]
            line = start + reader.line_num
    except csv.Error:
        raise open_quote(line) from None


def open_quote(line: int) -> ValueError:
    problem = _('Line {line} opens a quote (") that does not close where its cell ends.')
    return ValueError(problem.format(line=line))


def check_fullness(text: TextIOWrapper, width: int) -> None:
    """A cell takes at least a byte, unless its line is blank or cut short."""
    text.seek(0)
    lines = size = 0
    for chunk in chunks(text.buffer):
        lines, size = lines + (chunk.count(b"\n") or chunk.count(b"\r")), size + len(chunk)
    if lines * width > max(10 * FEW_CELLS, 4 * size):
        problem = _("Most of the {lines:,} lines are blank or cut short. Delete those lines.")
        raise ValueError(problem.format(lines=lines))


def fit_row(row: list[str], separator: str, width: int) -> list[str]:
    """Pad a short row. From a long one, drop the empty cells that only end it or line it up."""
    if separator == " " and row[:1] == ["#"] and len(row) > width:
        row = [f"# {row[1]}", *row[2:]]
    if separator == "\t" and any(row[width:]) and sum(map(bool, row)) == width:
        return [cell for cell in row if cell]
    return row if any(row[width:]) else (row + [""] * width)[:width]


def parse(
    text: TextIOWrapper,
    separator: str,
    start: int,
    width: int,
    as_text: Collection[int],
    decimal: str | None,
) -> pd.DataFrame:
    """The cells from line start on, indexed by line. Columns of plain numbers come out typed."""

    def body() -> TextIOWrapper:
        text.seek(0)
        for _line in range(start - 1):
            text.readline()
        return text

    def read(source: Any, sep: str, **options: Any) -> pd.DataFrame:
        missing = {i: [""] if i in as_text else MISSING for i in range(width)}
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            return pd.read_csv(
                source, sep=sep, names=range(width), dtype=dict.fromkeys(as_text, str),
                na_values=missing, keep_default_na=False, skip_blank_lines=False,
                skipinitialspace=is_padded, decimal=decimal or ".", **options,
            )  # fmt: skip

    def read_evened() -> pd.DataFrame:
        writer = csv.writer(even := StringIO())
        for line, cells in split(body(), separator, start):
            row = fit_row(cells, separator, width)
            if len(row) > width and not row[0].startswith("# "):  # a comment is listed later
                problem = _(
                    "Line {line} has {cells} cells, and the table has {width} columns. Look for a "
                    "stray separator, or put quotes around a cell that holds one."
                )
                raise ValueError(problem.format(line=line, cells=len(row), width=width))
            writer.writerow(row[:width])
        return read(StringIO(even.getvalue()), ",")

    check_fullness(text, width)
    is_padded = f"{separator} " in body().read(SAMPLE_CHARACTERS)
    sep = r"\s+" if separator == " " else separator
    try:
        if len(next(iter(split(body(), separator)))[1]) > width:  # pandas would make an index
            cells = read_evened()
        elif hasattr(text.buffer, "name") and start <= 2 and text.newlines in ("\n", "\r\n"):
            cells = read(text.name, sep, encoding=text.encoding, skiprows=start - 1)  # on all cores
        else:
            cells = read(body(), sep)
    except pd.errors.ParserError as error:
        if "EOF inside string" in str(error):
            raise open_quote(max(line for line, _row in split(body(), separator, start))) from None
        cells = read_evened()
    for i in cells.select_dtypes(exclude=["number", "bool"]):
        codes, distinct = cells[i].factorize()  # later steps look at each distinct text only once
        if distinct.inferred_type in ("string", "empty"):
            if len(distinct) and distinct.str.startswith('="').any():
                codes, distinct = cells[i].map(unprotected, na_action="ignore").factorize()
            cells[i] = pd.Categorical.from_codes(codes, distinct)
    first = body().readline()  # in prose a space follows a comma, but some files are padded too
    cut = re.escape(separator) + "(?! )" * (first.count(f"{separator} ") < first.count(separator))
    return cells.set_axis(line_numbers(cells, start, cut))


def line_numbers(cells: pd.DataFrame, start: int, cut: str) -> pd.Index:
    """Count the lines that each row takes, and refuse a cell that has swallowed whole rows."""
    texts = [column for _name, column in cells.select_dtypes(exclude=["number", "bool"]).items()]
    texts = [text.astype(str) for text in texts if "\n" in "".join(map(str, text.unique()))]
    if not texts:
        return pd.RangeIndex(start, start + len(cells))
    breaks = sum(text.str.count("\n").fillna(0).to_numpy(dtype=int) for text in texts)
    lines = start + np.arange(len(cells)) + np.cumsum(breaks) - breaks
    heads = ([str(cell) for cell in cells[i].dropna()[:SAMPLE_LINES]] for i in cells)
    is_number = [shared_unit(head) is not None for head in heads]
    for text in texts:
        for row in np.flatnonzero(text.str.contains("\n", na=False)):
            if holds_rows(text.iloc[row], int(text.name), is_number, cut):
                raise open_quote(lines[row])
    return pd.Index(lines)


def holds_rows(cell: str, column: int, is_number: list[bool], cut: str) -> bool:
    """Is it the end of its own row and the start of another, with numbers where those have them?"""
    first, second, *more = (re.split(cut, line) for line in cell.split("\n"))
    rest = len(is_number) - 1 - column
    if len(first) <= rest or len(second) <= column:
        return False
    row = [*second[: column + 1], *first[len(first) - rest :]]
    numbers = [row[i].strip() for i, wanted in enumerate(is_number) if wanted and i != column]
    if not numbers:
        return len(first) == rest + 1 and len(second) == (len(row) if more else column + 1)
    return all(each in MISSING + DASHES or unit_of(each) is not None for each in numbers)
