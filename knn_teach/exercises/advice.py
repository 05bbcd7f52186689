"""What a beginner can do about the commonest Python errors."""

import math
import re
import sys
from unicodedata import normalize

from ..translation import _

IMPORTS = {
    **{name: f"from math import {name}" for name in dir(math) if len(name) > 2},
    **{name: f"import {name}" for name in sys.stdlib_module_names},
    "Counter": "from collections import Counter",
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
}
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SYMBOLS = {
    "×": "*",
    "·": "*",
    "÷": "/",
    "−": "-",
    "√": "(...) ** 0.5",
    "。": ".",
    "【": "[",
    "】": "]",
}


def run_the_cells_above() -> str:
    return _("run the cells above: choose Run All Above Selected Cell from the Run menu")


def advice_on(error: BaseException | None) -> str:
    """The usual cause of an error and its remedy, or nothing."""
    if isinstance(error, IndentationError):
        return _(
            "The spaces at the start of that line are wrong. After a line that ends in a colon, "
            "start four spaces further in, and keep the lines of one block level."
        )
    if isinstance(error, SyntaxError):
        return on_bad_syntax(error)
    if type(error) is NameError:
        return on_undefined_name(error.name or "")
    if isinstance(error, TypeError) and re.search(r"for \^=?:|bitwise_xor|'r?xor_?'", str(error)):
        return _("In Python, ^ is not a power. Use **.")
    return ""


def on_bad_syntax(error: SyntaxError) -> str:
    if found := re.match(r"invalid character '(.)'", error.msg):
        mark, plain = found[1], normalize("NFKC", found[1])
        if mark in SUPERSCRIPTS:
            return _("Python writes a power with two stars: `** {power}`.", power=plain)
        if mark in SYMBOLS:
            return _("In place of {mark}, Python writes `{own}`.", mark=mark, own=SYMBOLS[mark])
        return _("Type the mark {mark} again, with an English keyboard layout.", mark=mark)
    if error.msg.startswith("invalid non-printable"):
        return _("That line has an invisible character, such as a wide space. Type it again.")
    return _("Python cannot read that line. Look for a missing bracket, quote, colon or operator.")


def on_undefined_name(name: str) -> str:
    fact = _(
        "The name `{name}` is not defined. If you restarted the kernel or skipped a cell, "
        "{remedy}.",
        name=name,
        remedy=run_the_cells_above(),
    )
    if name in IMPORTS:
        return fact + "\n" + _("If not, import it first: `{line}`", line=IMPORTS[name])
    return fact + "\n" + _("If not, check the spelling, and put any text in quotes.")
