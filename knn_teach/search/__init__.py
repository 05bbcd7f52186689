"""Exact nearest neighbors, fast: rows and queries in, distances and positions out.

Every search has two steps. A quick, approximate method finds candidates that are sure to include
the k nearest rows. Then the candidates are ranked with the arithmetic of `classify`, so that
rounding in the first step never reaches the answer. The two methods are a kd-tree, where it can
skip most rows, and brute force. Start at index.py.
"""

from .exact import METRICS, Neighbors, concatenate, norms
from .index import Index
from .parallel import progress

__all__ = ["METRICS", "Index", "Neighbors", "concatenate", "norms", "progress"]
