"""A spreadsheet changes some text as it opens a CSV file. Written as ="007", it stays as it is."""

import re

from ..inputs.text import MONTH

PLAIN_NUMBER = re.compile(r"[-+]?[$£¥€]?[\d.,]+([eE][-+]?\d+)?%?")
CHANGED = re.compile(
    r"0\d+|[-+]?\d{12,}|\+\d{7,}"  # would lose its zeros, its last digits or its sign
    r"|\d+[eE]\d+"  # would become a power of ten
    rf"|\d{{1,4}}[-/]\d{{1,4}}|(?i:{MONTH})[- ]?\d+"  # would become a date
)
PIECE = 120  # characters; Excel allows 255 in a formula's string, and counts an emoji as two
STRING = r'"((?:[^"]|"")*)"'
PROTECTED = re.compile(rf"={STRING}(&({STRING}|CHAR\(10\)))*")


def is_changed(text: str) -> bool:
    text = text.strip()
    is_formula = len(text) > 1 and text[0] in "=+-@" and not PLAIN_NUMBER.fullmatch(text)
    return is_formula or bool(CHANGED.fullmatch(text))


def protected(text: str) -> str:
    """A formula whose value is the text."""
    pieces = re.findall(rf"\n|.{{1,{PIECE}}}", text)
    strings = ["CHAR(10)" if p == "\n" else '"' + p.replace('"', '""') + '"' for p in pieces]
    return "=" + "&".join(strings)


def unprotected(cell: str) -> str:
    """The text that a spreadsheet shows for such a formula. Any other cell is as it was."""
    if not PROTECTED.fullmatch(cell):
        return cell
    pieces = re.finditer(rf"{STRING}|CHAR", cell)
    return "".join("\n" if piece[1] is None else piece[1].replace('""', '"') for piece in pieces)
