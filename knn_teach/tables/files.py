"""Step 1: open a file, from inside any compression."""

import bz2
import gzip
import lzma
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from ..translation import _
from .wording import listed

SIZE_LIMIT = 500_000_000  # bytes, once unpacked; reading takes several times as much memory
FEW_CELLS = 1_000_000  # a grid of this size is harmless, however empty
CHUNK = 2**22  # bytes
COMPRESSIONS: dict[str, Any] = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def unpack(path: Path) -> tuple[str, IO[bytes]]:
    """The table's own suffix and its bytes."""
    if path.is_dir():
        problem = _('"{path}" is a folder. Name the table\'s file inside it.', path=path)
        raise IsADirectoryError(problem)
    if not path.is_file():
        problem = _('There is no file "{path}". Paths start from {here}.')
        raise FileNotFoundError(problem.format(path=path, here=Path.cwd()))
    check_size(path.stat().st_size)
    if (suffix := path.suffix.lower()) in COMPRESSIONS:
        return Path(path.stem).suffix.lower(), in_memory(COMPRESSIONS[suffix].open(path))
    if suffix != ".zip":
        return suffix, path.open("rb")
    with ZipFile(path) as archive:  # macOS adds hidden files, on which pandas would stop
        names = [n for n in archive.namelist() if n[-1] != "/" and Path(n).name[0] != "."]
        if len(names) != 1:
            problem = _("The zip file holds {names}. Unpack it, and name one table.")
            raise ValueError(problem.format(names=listed(names)))
        return Path(names[0]).suffix.lower(), in_memory(archive.open(names[0]))


def in_memory(packed: IO[bytes]) -> BytesIO:
    content = BytesIO()
    with packed:
        for chunk in chunks(packed):
            content.write(chunk)
            check_size(content.tell())
    content.seek(0)
    return content


def chunks(file: Any) -> Iterator[bytes]:
    while chunk := file.read(CHUNK):
        yield chunk


def check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        problem = _("The table is too large: the limit is {most:g} MB, unpacked.")
        raise ValueError(problem.format(most=SIZE_LIMIT / 1e6))


@contextmanager
def plain_errors(encoding: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        problem = _(
            'The file is not {encoding} text. Name its encoding, as in encoding="gbk" (Chinese), '
            '"cp1252" (Western European), "utf-16" or "utf-8", or save it from Excel as '
            '"CSV UTF-8".'
        )
        raise ValueError(problem.format(encoding=encoding.upper().removesuffix("-SIG"))) from None
    except (FileNotFoundError, IsADirectoryError, PermissionError):
        raise
    except (BadZipFile, OSError, EOFError, lzma.LZMAError, ParseError) as error:
        raise damaged(error) from None


def damaged(cause: Exception) -> ValueError:
    return ValueError(_("The file is damaged or misnamed ({cause}). Save it again.", cause=cause))
