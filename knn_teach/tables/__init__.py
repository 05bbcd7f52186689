"""A learner's own file becomes X and y. Start at table.py."""

from .table import Table, read_table

__all__ = ["Table", "read_table"]
