"""Step 2, for ARFF: the names of the attributes, and then a row on each line."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from ..translation import _

QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({QUOTED}|[^\s{{]+)\s*(numeric|real|integer)?")
CELL = re.compile(rf"{QUOTED}|[^,\s][^,\t]*")


def read(text: Iterable[str]) -> pd.DataFrame:
    """Indexed by line, with the names as the first row."""
    lines = ((n, line.strip()) for n, line in enumerate(text, 1) if line.strip()[:1] not in "%")
    attributes, rows = [], {}
    for number, line in lines:
        if found := ATTRIBUTE.match(line):
            attributes.append(found)
        elif line.lower().startswith("@data"):
            rows[number] = [value(each[1], is_number=False) for each in attributes]
            break
    if not rows:
        raise ValueError(_("This is no ARFF file: it has no @data line. Save it as .csv."))
    for number, line in lines:
        cells = CELL.findall(line)
        if len(cells) != len(attributes) or line.startswith("{"):
            problem = _("Line {line} does not list a value for each of the {count} attributes.")
            raise ValueError(problem.format(line=number, count=len(attributes)))
        rows[number] = [value(cell, bool(each[2])) for cell, each in zip(cells, attributes)]
    return pd.DataFrame(list(rows.values()), list(rows), dtype=object)


def value(cell: str, is_number: bool) -> Any:
    if is_number:
        with suppress(ValueError):
            return float(cell)
    if re.fullmatch(QUOTED, cell := cell.strip()):
        return re.sub(r"\\(.)", r"\1", cell[1:-1])
    return "" if cell == "?" else cell
