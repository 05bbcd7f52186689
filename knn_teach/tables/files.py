"""Step 1: open a file. Workbooks and ARFF give typed cells, which never pass through text."""

import bz2
import gzip
import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import fromstring
from zipfile import BadZipFile, ZipFile, is_zipfile

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

SIZE_LIMIT = 500_000_000  # bytes, once unpacked; reading takes several times as much memory
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
COMPRESSIONS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def unpack(path: Path) -> tuple[str, IO[bytes]]:
    """The table's own suffix and its bytes, from inside any compression."""
    if path.is_dir():
        raise IsADirectoryError(f'"{path}" is a folder. Name the table\'s file inside it.')
    if not path.is_file():
        raise FileNotFoundError(f'There is no file "{path}". Paths start from {Path.cwd()}.')
    check_size(path.stat().st_size)
    if path.suffix.lower() == ".zip":
        with ZipFile(path) as archive:  # macOS adds hidden files, on which pandas would stop
            names = [n for n in archive.namelist() if n[-1] != "/" and Path(n).name[0] != "."]
            if len(names) != 1:
                raise ValueError(f"The zip file holds {names[:8]}. Unpack it, and name one table.")
            name, content = names[0], archive.open(names[0]).read(SIZE_LIMIT + 1)
    elif path.suffix.lower() in COMPRESSIONS:
        with COMPRESSIONS[path.suffix.lower()].open(path) as packed:
            name, content = path.stem, packed.read(SIZE_LIMIT + 1)
    else:
        return path.suffix.lower(), path.open("rb")
    check_size(len(content))
    return Path(name).suffix.lower(), BytesIO(content)


@contextmanager
def plain_errors(path: Path, encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise ValueError(
            f"The file is not {encoding.upper().removesuffix('-SIG')} text. Name its encoding, "
            'as in encoding="gbk" (Chinese), "cp1252" (Western European) or "utf-16", or save it '
            'from Excel as "CSV UTF-8".'
        ) from None
    except (FileNotFoundError, IsADirectoryError, PermissionError):
        raise
    except (BadZipFile, OSError, EOFError, lzma.LZMAError, CalamineError) as error:
        raise ValueError(
            f'"{path.name}" is damaged or misnamed ({error}). Save it again.'
        ) from None


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise ValueError(f"The table is too large: the limit is {SIZE_LIMIT / 1e6:g} MB, unpacked.")


def read_workbook(
    file: IO[bytes], suffix: str, wanted: int | str | None, notes: list[str]
) -> pd.DataFrame:
    """The sheet that was asked for, or else the first visible one that has room for a table."""
    if is_zipfile(file):
        check_size(sum(part.file_size for part in ZipFile(file).infolist()))
    file.seek(0)
    book = CalamineWorkbook.from_filelike(file)
    names, is_ods = book.sheet_names, suffix == ".ods"
    get_sheet = partial(book.get_sheet_by_name, load_merged_cells=not is_ods)
    if wanted is None:
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = map(get_sheet, shown)
        wanted = next((s.name for s in sheets if min(s.height, s.width) > 1), names[0])
        if len(names) > 1:
            notes.append(f'Read the sheet "{wanted}" of {names}. For another, use sheet=.')
    if wanted not in [*names, *range(len(names))]:
        raise ValueError(f"There is no sheet {wanted!r}. The sheets are {names}.")
    sheet = get_sheet(wanted if isinstance(wanted, str) else names[wanted])
    cells = pd.DataFrame(sheet.to_python(skip_empty_area=False), dtype=object)
    merged = merged_in_ods(file, sheet.name) if is_ods else sheet.merged_cell_ranges
    for (top, left), (bottom, _) in merged or []:
        if top < len(cells) and left < cells.shape[1]:  # a merged cell counts in each of its rows
            cells.iloc[top : bottom + 1, left] = cells.iloc[top, left]
    return cells.set_axis(cells.index + 1)


def merged_in_ods(file: IO[bytes], sheet: str) -> Iterator[Any]:
    """The corners of each cell that spans several rows, which calamine does not give for .ods."""
    if b"number-rows-spanned" not in (content := ZipFile(file).read("content.xml")):
        return
    [table] = (t for t in fromstring(content).iter(f"{ODS}table") if t.get(f"{ODS}name") == sheet)
    top = 0
    for row in table.iter(f"{ODS}table-row"):
        left = 0
        for cell in row:
            if (height := int(cell.get(f"{ODS}number-rows-spanned", 1))) > 1:
                yield (top, left), (top + height - 1, left)
            left += int(cell.get(f"{ODS}number-columns-repeated", 1))
        top += int(row.get(f"{ODS}number-rows-repeated", 1))


def read_arff(text: TextIOWrapper) -> pd.DataFrame:
    from scipy.io.arff import ArffError, loadarff  # slow to import, and seldom needed

    lines = [n for n, line in enumerate(text, 1) if line.strip()[:1] not in ("", "%")]
    text.seek(0)
    try:
        data: Any = loadarff(text)[0]
    except (ArffError, NotImplementedError, StopIteration, IndexError, ValueError) as error:
        raise ValueError(f"Cannot read this ARFF file ({error}). Save it as CSV.") from None
    rows = [
        [c.decode().strip("?") if isinstance(c, bytes) else c for c in row] for row in data.tolist()
    ]
    return pd.DataFrame([data.dtype.names, *rows], lines[-len(rows) - 1 :], dtype=object)
