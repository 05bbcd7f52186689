"""Lists, arrays, dicts and DataFrames become checked numbers, or an error that names the cell."""

from .columns import LARGEST, Columns, read_rows
from .forms import as_table
from .labels import as_classes, as_codes, as_column, as_measurements

__all__ = [
    "LARGEST", "Columns", "as_classes", "as_codes", "as_column", "as_measurements", "as_table",
    "read_rows",
]  # fmt: skip
