"""A classifier's answer in every cell of a grid, with no search inside tiles that have one answer.

No cell is farther than some reach from the middle of its tile. So, by the triangle inequality, a
row that is nearer to the middle than the k-th by twice that reach is a neighbor of every cell, and
one that is farther by as much is a neighbor of none. Often the rest cannot change the winner.
"""

import numpy as np

from .. import voting
from ..neighbors import Search
from ..search import METRICS, norms
from .votes import QuickVote

TILE_SIDES = 9, 3  # cells; the second is tried where the first leaves doubt
SPARE_NEIGHBORS = 12  # beyond twice k; a tile with more possible neighbors is left in doubt
ROUNDING = 1e-9  # of a distance
ROUNDING_STEPS = 1024  # of a float; a cell's place is off by a few, times the cells along a tile
UNDERFLOW = 1e-150  # a smaller distance loses its digits when it is squared
UNKNOWN = -1


def winners_on_grid(search: Search, vote: QuickVote, grid: np.ndarray, k: int) -> np.ndarray:
    """The winners at a (lines, columns, 2) grid of queries, which rise evenly along each axis."""
    won: np.ndarray = np.full(grid.shape[:2], UNKNOWN)
    steps = grid[[1, 0], [0, 1]] - grid[0, 0]  # from a cell to the next line, and the next column
    up, across = np.abs(steps / search.preprocessor.spread).sum(axis=1) + UNDERFLOW
    shape = np.sqrt([across / up, up / across])  # as square as can be, in the model's own units
    for side in TILE_SIDES if search.index.metric != "cosine" else ():  # that is no true metric
        height, width = (side * shape).clip(1, side**2).round().astype(int)
        is_open = won[::height, ::width] == UNKNOWN
        diagonal = (height - 1) * steps[0] + (width - 1) * steps[1]
        if is_open.any():
            middles = grid[::height, ::width][is_open] + diagonal / 2
            tiles = np.full(is_open.shape, UNKNOWN)
            tiles[is_open] = sure_winners(search, vote, middles, diagonal, k)
            cells = tiles.repeat(height, axis=0).repeat(width, axis=1)
            won = np.maximum(won, cells[: grid.shape[0], : grid.shape[1]])
    if (is_unknown := won == UNKNOWN).any():
        batches = search.queries(grid[is_unknown], k, vote.classes)
        won[is_unknown] = np.concatenate([vote.winners(search.index, Q, k)[:, 0] for Q in batches])
    return won


def sure_winners(
    search: Search, vote: QuickVote, middles: np.ndarray, diagonal: np.ndarray, k: int
) -> np.ndarray:
    """The winner throughout the tile around each middle, or UNKNOWN."""
    width, found = min(2 * k + SPARE_NEIGHBORS, len(search.matrix)), []
    # Twice the reach is the diagonal, and the cells' own places are rounded.
    spread, size = search.preprocessor.spread, np.abs(middles).max(axis=0)
    extent = (
        np.abs(diagonal) + ROUNDING_STEPS * np.spacing(size + np.abs(search.preprocessor.shift))
    ) / spread
    [margin] = norms(extent[None], METRICS[search.index.metric]) + UNDERFLOW
    for distances, rows in search.neighbors(middles, width, vote.classes):
        gaps, labels = distances - distances[:, k - 1 : k], vote.labels[rows]
        limit = margin + ROUNDING * (margin + distances[:, -1:])
        sure = voting.totals(labels, gaps < -limit, vote.classes)
        possible = voting.totals(labels, gaps <= limit, vote.classes)
        won = possible.argmax(axis=1, keepdims=True)
        others = possible.sum(axis=1, keepdims=True) - np.take_along_axis(possible, won, axis=1)
        if vote.weights == "uniform":
            least = np.maximum(k - others, np.take_along_axis(sure, won, axis=1))
            most = np.minimum(possible, sure + k - sure.sum(axis=1, keepdims=True))
            is_rival = (most >= least) & (np.arange(vote.classes) != won)
            is_clear = ~is_rival.any(axis=1)
        else:
            is_clear = others[:, 0] == 0
        has_every_row = (gaps[:, -1] > limit[:, 0]) | (width == len(search.matrix))
        found.append(np.where(is_clear & has_every_row, won[:, 0], UNKNOWN))
    return np.concatenate(found)
