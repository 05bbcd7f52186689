"""Make data/cjk_font.otf: the common Chinese, Japanese and Korean characters of Noto Sans CJK.

    uv run --group test python tools/make_font.py FOLDER/NotoSansCJK-Regular.ttc

That file is in Debian's fonts-noto-cjk. Characters that the languages share get their Simplified
Chinese shapes.
"""

import sys
from contextlib import suppress
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTCollection

TARGET = Path(__file__).parents[1] / "data" / "cjk_font.otf"
ORIGINAL, NAME = "Noto Sans CJK SC", "knn-teach CJK"  # a changed font needs a name of its own
# Each country's standard lists its common characters: the encoding, and its first and last code.
STANDARDS = [
    ("gb2312", 0xA1A1, 0xF7FE),  # Simplified Chinese
    ("big5", 0xA140, 0xC67E),  # Traditional Chinese, level 1
    ("euc_jp", 0xA1A1, 0xF4A6),  # kana and kanji
    ("euc_kr", 0xA1A1, 0xC8FE),  # Hangul
]
# Latin letters, punctuation, mathematical signs, and their full-width forms.
RANGES = [(0x20, 0x17F), (0x2010, 0x22FF), (0x3000, 0x30FF), (0xFF00, 0xFFEF)]
NAME_IDS = {1: NAME, 3: NAME, 4: NAME, 6: NAME.replace(" ", "")}  # family, id, full, PostScript


def common_characters() -> set[int]:
    found = {code for first, last in RANGES for code in range(first, last + 1)}
    for encoding, first, last in STANDARDS:
        for code in range(first, last + 1):
            with suppress(UnicodeDecodeError):  # the tables have gaps
                found.update(map(ord, code.to_bytes(2).decode(encoding)))
    return found


def main(collection: str) -> None:
    fonts = TTCollection(collection, recalcTimestamp=False).fonts
    [font] = [each for each in fonts if each["name"].getBestFamilyName() == ORIGINAL]
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"], notdef_outline=True)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=common_characters())
    cutter.subset(font)
    for record in font["name"].names:
        record.string = NAME_IDS.get(record.nameID, record.toUnicode())
    font["CFF "].cff.fontNames = [NAME_IDS[6]]
    font.save(TARGET)
    print(f"{TARGET.name}: {len(font.getBestCmap()):,} characters, {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
