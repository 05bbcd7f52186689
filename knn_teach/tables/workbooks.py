"""Step 2, for a workbook: one sheet's typed cells, which never pass through text.

calamine fills in the whole rectangle from A1 to the farthest cell, so that is measured first.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from inspect import signature
from pathlib import PurePosixPath
from typing import IO, Any
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from ..translation import _
from .files import FEW_CELLS, check_size, chunks, damaged
from .wording import listed

ZIP, XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how the files start; .xlsx and .ods are zip files
MOST_CELLS = 25_000_000  # each takes about 70 bytes while it is read
EMPTIEST = 4  # the rectangle may be this many times the rows and columns that hold anything
FEW_COLUMNS = 1000  # each is looked at, even if it is empty
XLSX_CELL = re.compile(rb'<(?:\w+:)?c\b[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

# Pyodide has an older calamine, which always loads them.
ASKS_ABOUT_MERGES = "load_merged_cells" in signature(CalamineWorkbook.get_sheet_by_name).parameters

Corner = tuple[int, int]  # a row and a column, from 0


def is_workbook(file: IO[bytes]) -> bool:
    start = file.read(len(ZIP))
    file.seek(0)
    return start in (ZIP, XLS)


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        self.archive = ZipFile(file) if file.read(len(ZIP)) == ZIP else None
        parts = self.archive.namelist() if self.archive else []
        self.is_ods = "content.xml" in parts
        if self.archive:
            check_size(sum(part.file_size for part in self.archive.infolist()))
            if self.is_ods:
                self.merged_in_ods = survey_ods(self.archive.open("content.xml"))
            elif "xl/workbook.xml" not in parts:
                raise ValueError(_("This is no .xlsx, .xls or .ods workbook. Save it as one."))
        file.seek(0)
        try:
            self.book = CalamineWorkbook.from_filelike(file)
        except CalamineError as error:
            raise damaged(error) from None
        self.names = self.book.sheet_names

    def choose(self, wanted: int | str | None) -> CalamineSheet:
        """The sheet that was asked for, or else the first visible one with room for a table."""
        if wanted is None:
            visible = SheetVisibleEnum.Visible
            sheets = (self.load(s.name) for s in self.book.sheets_metadata if s.visible == visible)
            found = next((sheet for sheet in sheets if min(sheet.height, sheet.width) > 1), None)
            return found or self.load(self.names[0])
        if wanted not in [*self.names, *range(len(self.names))]:
            problem = _("There is no sheet {wanted!r}. The sheets are {names}.")
            raise ValueError(problem.format(wanted=wanted, names=listed(self.names, 60)))
        return self.load(wanted if isinstance(wanted, str) else self.names[wanted])

    def load(self, name: str) -> CalamineSheet:
        try:
            if self.archive and not self.is_ods:
                check_extent(name, *used_in_xlsx(self.archive, name))
            options = {"load_merged_cells": not self.is_ods} if ASKS_ABOUT_MERGES else {}
            sheet = self.book.get_sheet_by_name(name, **options)
        except (CalamineError, KeyError) as error:
            raise damaged(error) from None
        if not self.archive and sheet.height * sheet.width > FEW_CELLS:  # .xls is never far larger
            check_extent(name, *used_in(sheet))
        return sheet

    def cells(self, sheet: CalamineSheet) -> pd.DataFrame:
        """Indexed by line. A merged cell counts in each of its rows."""
        cells = pd.DataFrame(sheet.to_python(skip_empty_area=False), dtype=object)
        merged = self.merged_in_ods[sheet.name] if self.is_ods else sheet.merged_cell_ranges
        for (top, left), (bottom, _right) in merged or []:
            if top < len(cells) and left < cells.shape[1]:
                cells.iloc[top : bottom + 1, left] = cells.iloc[top, left]
        return cells.set_axis(cells.index + 1)


def check_extent(sheet: str, rows: Collection[int], columns: Collection[int]) -> None:
    """rows and columns are those that hold anything, from 0."""
    height, width = max(rows, default=0) + 1, max(columns, default=0) + 1
    is_too_wide = width > max(FEW_COLUMNS, EMPTIEST * len(columns))
    if is_too_wide or height * width > max(FEW_CELLS, EMPTIEST * len(rows) * len(columns)):
        problem = _(
            'The sheet "{sheet}" reaches as far as cell {cell}, and is nearly all empty. Delete '
            "what lies outside the table, or copy the table to a new workbook."
        )
        raise ValueError(problem.format(sheet=sheet, cell=f"{letters(width)}{height}"))
    if height * width > MOST_CELLS:
        problem = _('The sheet "{sheet}" has more than {most:,} cells. Save it as CSV.')
        raise ValueError(problem.format(sheet=sheet, most=MOST_CELLS))


def letters(column: int) -> str:
    """A column's name, where 1 is A and 27 is AA."""
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def used_in(sheet: CalamineSheet) -> tuple[set[int], set[int]]:
    rows: set[int] = set()
    columns: set[int] = set()
    for line, row in enumerate(sheet.iter_rows()):
        if row.count("") < len(row):
            rows.add(line)
            columns.update(i for i, cell in enumerate(row) if cell != "")
    return rows, columns


def used_in_xlsx(archive: ZipFile, sheet: str) -> tuple[set[int], set[int]]:
    sheets = fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    [link] = (v for s in sheets if s.get("name") == sheet for k, v in s.items() if k[-3:] == "}id")
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    part = PurePosixPath("/xl", {each.get("Id"): each.attrib["Target"] for each in links}[link])
    rows: set[bytes] = set()
    columns: set[bytes] = set()
    end = b""
    for chunk in chunks(archive.open(str(part)[1:])):
        for found, more in zip((columns, rows), zip(*XLSX_CELL.findall(end + chunk))):
            found.update(more)
        end = chunk[-200:]  # a cell may lie across two chunks
    numbers = (sum((c - 64) * 26**i for i, c in enumerate(name[::-1])) for name in columns)
    return {int(row) - 1 for row in rows}, {number - 1 for number in numbers}


def survey_ods(content: IO[bytes]) -> dict[str, list[tuple[Corner, Corner]]]:
    """Check each sheet's extent, and find its merged cells, which calamine does not give."""
    merged: dict[str, list[tuple[Corner, Corner]]] = defaultdict(list)
    for event, element in (events := iterparse(content, ["start", "end"])):
        if event == "start" and element.tag == f"{ODS}table":
            name = element.attrib[f"{ODS}name"]
            rows: set[int] = set()
            columns: set[int] = set()
            for down, across, height in filled_in_ods(events):
                rows.update(down)
                columns.update(across)
                if height > 1:
                    merged[name].append(((down[0], across[0]), (down[0] + height - 1, across[0])))
            check_extent(name, rows, columns)
    return merged


def filled_in_ods(events: Iterator[Any]) -> Iterator[tuple[range, range, int]]:
    """Up to the sheet's end, the rows and columns over which each cell repeats, and its height."""
    top = 0
    for event, row in events:
        if row.tag == f"{ODS}table":
            return
        if event == "end" and row.tag == f"{ODS}table-row":
            down, left = range(top, top + int(row.get(f"{ODS}number-rows-repeated", 1))), 0
            for cell in row:
                across = range(left, left + int(cell.get(f"{ODS}number-columns-repeated", 1)))
                if len(cell) or any(key.endswith("}value-type") for key in cell.attrib):
                    yield down, across, int(cell.get(f"{ODS}number-rows-spanned", 1))
                left = across.stop
            top = down.stop
            row.clear()
