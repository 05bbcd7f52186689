"""Feedback on exercises."""

from .source import show_source
from .values import check

__all__ = ["check", "show_source"]
