"""The three verdicts. A check returns if the answer is right, and raises one of these if not."""

import sys
from collections.abc import Callable

from ..translation import N_, _, print_anywhere

RIGHT, WRONG, NOT_TRIED = N_("✓ Right."), N_("✗ Not yet."), N_("○ Not tried yet.")


class NotYet(Exception):
    """The answer is wrong, and the message says how."""


class NotTried(Exception):
    """There is no answer to judge."""

    def __init__(self, advice: str = "") -> None:
        super().__init__(advice or _("Replace the ... with your answer, and run that cell first."))


def verdict_of(judge: Callable[[], str | None]) -> str:
    """Run a check, and put its outcome in words. Whatever it was handed, this does not raise."""
    try:
        return f"{_(RIGHT)} {judge() or ''}".rstrip()
    except NotYet as mistake:
        return f"{_(WRONG)} {mistake}"
    except NotTried as advice:
        return f"{_(NOT_TRIED)} {advice}"
    except Exception as error:
        why = _("The check cannot make sense of this answer ({error}).", error=type(error).__name__)
        return f"{_(WRONG)} {why}"


def say(text: str) -> None:
    """Print, even where the output has no way to write a check mark."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for verdict in RIGHT, WRONG, NOT_TRIED:
        if not verdict[0].encode(encoding, "ignore"):
            text = text.replace(verdict[:2], "")
    print_anywhere(text)
