"""Feedback on exercises. The checks of the course's own exercises are in notebooks/checks/."""

from .course import check_answer, start_lesson
from .source import show_source
from .values import check

__all__ = ["check", "check_answer", "show_source", "start_lesson"]
