"""Exact nearest neighbors, fast.

Every search has two steps. A quick, approximate method finds candidates that are sure to include
the k nearest rows. Then the candidates are ranked with the arithmetic of `classify`, so that
rounding in the first step never reaches the answer. Lesson 10 introduces the two methods: a kd-tree
for few features, and brute force for many.
"""

from .doubt import Vote
from .exact import METRICS, Neighbors, concatenate, norms
from .index import Index
from .parallel import progress

__all__ = ["METRICS", "Index", "Neighbors", "Vote", "concatenate", "norms", "progress"]
