"""A Chinese font that comes with the course, so that a figure is the same on every machine."""

from functools import cache

from matplotlib import font_manager, rcParams

from ..datasets import DATA
from ..inputs.large_files import FONT, large_file
from ..translation import ENGLISH, _, language, print_anywhere

FILE = DATA / FONT  # the common characters of Noto Sans CJK; tools/make_font.py makes it
CHINESE = "knn-teach CJK"
WEIGHTS = 400, 700  # it has no bold, and Matplotlib would warn of that at every title

font_manager.fontManager.ttflist += [
    font_manager.FontEntry(fname=str(FILE), name=CHINESE, weight=weight, size="scalable")
    for weight in WEIGHTS
]


def families() -> list[str]:
    """The style's fonts and ours, which in Chinese comes first, for even letters in a line."""
    own = [name for name in rcParams["font.family"] if name != CHINESE]
    if language() == ENGLISH:
        return [*own, CHINESE] if FILE.exists() else own  # on the web site, it may not be here yet
    large_file(FONT)
    return [CHINESE, *own]


def use_chinese_font() -> None:
    """In all figures from now on, and not only in the texts that this package sets."""
    rcParams["font.family"] = families()


def file_of(family: str) -> str:
    return font_manager.findfont(font_manager.FontProperties(family=[family]))


def drawable(words: str) -> str:
    """The words, with its code in place of each character that none of the fonts has."""
    loaded = [font_manager.get_font(file_of(family)) for family in families()]
    missing = {c for c in set(words) - {"\n"} if not any(f.get_char_index(ord(c)) for f in loaded)}
    if missing and not FILE.exists() and large_file(FONT).exists():
        use_chinese_font()
        return drawable(words)
    if missing:
        note_missing_font()
    return "".join(f"[{ord(c):X}]" if c in missing else c for c in words)


@cache
def note_missing_font() -> None:
    note = _(
        "Note: the fonts lack some characters of these names, so their codes are drawn. Name an "
        'installed font that has them, as in plt.rcParams["font.family"] += ["Noto Sans Thai"].'
    )
    print_anywhere(note)
