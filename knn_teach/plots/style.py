"""How things look: a color and a marker for each class, and users' text drawn as typed."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib import colormaps, font_manager, rc_params_from_file, rcParams
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgba_array
from matplotlib.legend import Legend
from matplotlib.text import Text

STYLE_SHEET = Path(__file__).parents[1] / "lesson.mplstyle"
COLORS = rc_params_from_file(STYLE_SHEET)["axes.prop_cycle"].by_key()["color"]
MARKERS = "s^oDvPX<>p"
LEGEND_ROWS = 14  # as many as fit beside a figure of the lessons' height


def colors(count: int) -> np.ndarray:
    if count <= len(COLORS):
        return to_rgba_array(COLORS[:count])
    return colormaps["turbo"](np.linspace(0, 1, count))


def tints(count: int) -> dict[str, Any]:
    """Settings for imshow that draw each class's position in a pale shade of its color."""
    return {"cmap": ListedColormap(0.7 + 0.3 * colors(count)), "vmin": -0.5, "vmax": count - 0.5}


def shortened(name: Any, longest: int) -> str:
    """A long name without its middle, since names often differ only at one end."""
    name = str(name)
    width = sum(2 if east_asian_width(character) in "WF" else 1 for character in name)
    keep = (longest * len(name) // max(width, 1) - 1) // 2
    return name if width <= longest else f"{name[: keep + 1]}…{name[-keep:]}"


def set_text(text: Text, words: Any) -> None:
    """Set a text to a user's words: no math mode, and in a font that has their characters."""
    words = str(words)
    if not words.isascii():
        families, missing = fonts_for(frozenset(words) - {"\n"}, tuple(rcParams["font.family"]))
        text.set_fontfamily(families)
        if missing:
            note_missing_font()
            words = "".join(f"[{ord(c):X}]" if c in missing else c for c in words)
    text.set_text(words)
    text.set_parse_math(False)


@cache
def fonts_for(missing: frozenset[str], families: tuple[str, ...]) -> tuple[list[str], set[str]]:
    """The style's fonts, plus installed ones for what they lack, and what none of them has."""
    chosen, names = [], {font.name for font in font_manager.fontManager.ttflist}
    others = sorted(names, key=lambda name: ("CJK SC" not in name, "Sans" not in name, name))
    lacking = set(missing)
    for family in (*families, *(name for name in others if "Last" not in name)):  # Last Resort
        font = font_manager.get_font(
            font_manager.findfont(font_manager.FontProperties(family=[family]))
        )
        if (has := {c for c in lacking if font.get_char_index(ord(c))}) or family in families:
            chosen.append(family)
        if not (lacking := lacking - has):
            break
    return chosen, lacking


@cache
def note_missing_font() -> None:
    print(
        "Note: no installed font has some characters of these names, so their codes are drawn. "
        "Install one (for Chinese, Noto Sans CJK), delete the folder that "
        "matplotlib.get_cachedir() names, and restart the kernel."
    )


def add_legend(ax: Axes, handles: Sequence[Any], names: Sequence[Any]) -> Legend:
    """A legend beside the plot, where it hides nothing."""
    legend = ax.legend(
        handles, ["-"] * len(handles), loc="upper left", bbox_to_anchor=(1.01, 1),
        borderaxespad=0, ncols=1 + len(handles) // LEGEND_ROWS,
    )  # fmt: skip
    for text, name in zip(legend.get_texts(), names):
        set_text(text, name)
    return legend
