"""A learner's own file becomes X and y."""

from .read import read_table

__all__ = ["read_table"]
