"""Numbers as people write them: with a decimal comma, marks for thousands, or a unit."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any
from unicodedata import category, normalize

MISSING = ["", "?", "..", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null"]
DASHES = ["-", "--", "---", "–", "—", "——", "－", "−"]  # a gap, among numbers
MOST_CODES = 20  # a column with more distinct numbers than this is a measurement, not a code
ENOUGH_EVIDENCE = 200  # numbers that show their decimal mark
CURRENCY = r"[A-Z]{0,2}[$£¥₠-₿฿]|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|CAD|AUD|Rs\.?|Rp|RM|kr\.?"
NUMBER = re.compile(
    rf"([-+]?) *({CURRENCY})? *(-?)"  # a sign, on either side of a currency
    r"((?:\d{1,3}(?:[.,]\d{2,3})*[.,](?=\d{3}))?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?)"
    r" *([%$£¥₠-₿฿\"°]|(?:°|sq\.? ?|fl\.? ?)?[^\W\d_][\w/]{0,9})?"
)
# An accountant writes zero as a dash, and a loss in brackets.
NOTHING = re.compile(rf"({CURRENCY}) *[-–—]|[-–—] *({CURRENCY})")
LOSS = re.compile(rf"({CURRENCY})? *\(([^-()]+)\) *({CURRENCY})?")
SPACED = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")  # the gap in 12 345, or in the Swiss 12'345
# For each decimal mark, the digits that it can explain. The other mark divides the thousands.
DIGITS = {
    mark: re.compile(rf"-?(\d*|[1-9]\d?\d?(\{other}\d\d\d?)*\{other}\d\d\d)(\{mark}\d*)?([eE].*)?")
    for mark, other in (".,", ",.")
}


@lru_cache(10_000)
def split_number(cell: str) -> tuple[str, str] | None:
    """The signed digits and the unit, or None if the text is not a number."""
    if any(category(c) == "No" and not before.isalpha() for before, c in zip(f" {cell}", cell)):
        return None  # a power or a footnote, as in 10², and not a unit, as in m²
    plain = SPACED.sub("", normalize("NFKC", cell).replace("−", "-"))
    if match := NOTHING.fullmatch(plain):
        return "0", match[1] or match[2]
    if (match := LOSS.fullmatch(plain)) and re.search(rf"[.,]|{CURRENCY}", plain):
        plain = "-" + "".join(match.groups("")).strip()
    if not (match := NUMBER.fullmatch(plain)) or not (marks := marks_of(match[4])):
        return None
    if re.search(r"\d[A-JN-UX-Z]$", plain):  # a seat or a class, such as 7B
        return None
    sign, currency, late_sign, digits, unit = match.groups("")
    if len(marks) == 2 and currency in ("$", "£", "¥", "₹"):  # these go with a decimal point
        digits = digits.replace(",", "")
    return "-" * ("-" in sign + late_sign) + digits, currency + re.sub(r"(?<=..)s$", "", unit)


def marks_of(digits: str) -> str:
    return "".join(mark for mark, pattern in DIGITS.items() if pattern.fullmatch(digits))


def unit_of(cell: Any) -> str | None:
    """The unit, which is empty for a bare number, or None for what is no number."""
    if isinstance(cell, str):
        return (split_number(cell) or (None, None))[1]
    return "" if type(cell) in (int, float) else None


def find_decimal(cells: Iterable[Any]) -> str | None:
    """The decimal mark that most numbers show. One such as 1,234 or 950 shows nothing."""
    numbers = (split_number(cell) for cell in cells if isinstance(cell, str))
    marks = (marks_of(number[0]) for number in numbers if number)
    shown = Counter(islice((mark for mark in marks if len(mark) == 1), ENOUGH_EVIDENCE))
    return None if shown["."] == shown[","] else max(".,", key=lambda mark: shown[mark])


def to_number(cell: Any, unit: str, mark: str) -> float | None:
    """The value of a cell, or None if it is not a number with that unit and decimal mark.

    1.2% is 0.012, which is also what a workbook holds for it.
    """
    if not isinstance(cell, str):
        return cell if unit_of(cell) == unit else None
    if not (number := split_number(cell)) or number[1] != unit or mark not in marks_of(number[0]):
        return None
    digits = number[0].replace(".,".replace(mark, ""), "").replace(",", ".")
    return float(Decimal(digits).scaleb(-2) if unit == "%" else digits)


def is_measured(distinct: set[str]) -> bool:
    """Are these labels plainly numbers, and not codes such as 007?"""
    return len(distinct) > MOST_CODES and all(
        re.fullmatch(r"(?!0\d)[-\d.,]{0,15}", c) for c in distinct
    )


def as_text(cell: Any) -> str:
    """A workbook keeps 2 as 2.0. An accent may be one character or two."""
    return (
        str(cell).removesuffix(".0")
        if isinstance(cell, float)
        else normalize("NFC", str(cell).strip())
    )
