"""How a message lists names and lines, and shows an option that can be pasted."""

import json
from collections.abc import Iterable
from typing import Any

from ..translation import _

MOST_LISTED = 8  # names or lines in a note, which should stay short enough to be read


def listed(items: Iterable[Any], most: int = MOST_LISTED) -> str:
    shown = [f'"{item}"' if isinstance(item, str) else str(item) for item in items]
    first = ", ".join(shown[:most])
    return (
        _("{first} and {rest} more", first=first, rest=len(shown) - most) if shown[most:] else first
    )


def as_code(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
