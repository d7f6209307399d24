"""Lower bounds on the residual sum of squares (RSS), from a Gram matrix.

PRESS is never below RSS, so a subset whose RSS exceeds the limit needs no closer look. Every
Gram matrix here has SHRINK taken off its diagonal. That is more than rounding can add, so each
RSS is a true lower bound however badly the columns are conditioned, as long as pivots are positive.
"""

from typing import NamedTuple

import numpy as np

from qspr.learn.compiler import compiled
from qspr.learn.subsets.exact import DEPENDENT, Path, orthogonalise

SHRINK = 1e-13
LANES = 8
"""Rows are padded to a multiple of this."""


class Nodes(NamedTuple):
    """For each depth of the tree: the candidate columns, with the chosen ones projected out."""

    ids: np.ndarray
    gram: np.ndarray
    """Lower triangles."""
    diagonal: np.ndarray
    overlap: np.ndarray
    """With the residual."""
    rss: np.ndarray
    floors: np.ndarray
    """For each candidate: how many of the first candidates cannot, even all together, help it."""


@compiled
def project(parent: Nodes, level: int, pick: int, nodes: Nodes, depth: int) -> None:
    """Choose candidate `pick` of a parent. Those before it are the child's candidates."""
    inverse = 1 / parent.diagonal[level, pick]
    weight = parent.overlap[level, pick] * inverse
    nodes.rss[depth] = parent.rss[level] - weight * parent.overlap[level, pick]
    old, picked, new = parent.gram[level], parent.gram[level, pick], nodes.gram[depth]
    for i in range(pick):
        nodes.ids[depth, i] = parent.ids[level, i]
        nodes.overlap[depth, i] = parent.overlap[level, i] - weight * picked[i]
        nodes.diagonal[depth, i] = parent.diagonal[level, i] - inverse * picked[i] ** 2
        nodes.floors[depth, i] = 0
    for i in range(np.uint64(pick)):  # unsigned indices vectorise
        share = picked[i] * inverse
        for j in range(i):
            new[i, j] = old[i, j] - share * picked[j]


@compiled
def refresh(columns: np.ndarray, path: Path, nodes: Nodes, depth: int, count: int) -> None:
    """Compute a node from the columns themselves, where the Gram matrix has lost its digits."""
    rest = np.empty((count + 1, columns.shape[1]))
    for i in range(count):
        for row in range(rest.shape[1]):
            rest[i, row] = columns[nodes.ids[depth, i], row]
        length = orthogonalise(rest[i], path.basis, depth)
        for row in range(rest.shape[1]):
            rest[i, row] = rest[i, row] / length if length >= DEPENDENT else 0.0
    for row in range(rest.shape[1]):
        rest[count, row] = path.residuals[depth, row]
    for i in range(count + 1):
        for j in range(i + 1):
            product = 0.0
            for row in range(rest.shape[1]):
                product += rest[i, row] * rest[j, row]
            if j == count:
                nodes.rss[depth] = product - SHRINK
            elif i == count:
                nodes.overlap[depth, j] = product
            elif i == j:
                nodes.diagonal[depth, i], nodes.floors[depth, i] = product - SHRINK, 0
            else:
                nodes.gram[depth, i, j] = product


@compiled
def weakest_first(nodes: Nodes, depth: int, count: int, limit: float) -> int:
    """Gather as many candidates as cannot reach the limit together, and return how many.

    They are moved to the front. A subset that goes on with them alone can be skipped.
    """
    gram, diagonal, overlap = nodes.gram[depth], nodes.diagonal[depth], nodes.overlap[depth]
    whole, factor = np.empty((count, count)), np.empty((count, count))
    left, lean = diagonal[:count].copy(), overlap[:count].copy()
    floors, order, taken = np.zeros(count, np.int64), np.empty(count, np.int64), np.zeros(count)
    for i in range(count):
        whole[i, i] = diagonal[i]
        for j in range(i):
            whole[i, j] = whole[j, i] = gram[i, j]

    rss, weak, gains = nodes.rss[depth], 0, np.empty(count)
    while weak < count:  # Cholesky's method, each time on the column that helps least
        for i in range(count):
            gains[i] = lean[i] ** 2 / left[i] if left[i] > SHRINK and not taken[i] else np.inf
            floors[i] = weak if rss - gains[i] > limit else floors[i]
        pick = np.argmin(gains)
        if not rss - gains[pick] > limit:
            break
        for i in range(count):
            factor[weak, i] = whole[pick, i]
        for earlier in range(weak):
            share = factor[earlier, pick]
            for i in range(count):
                factor[weak, i] -= share * factor[earlier, i]
        scale = 1 / np.sqrt(left[pick])
        step = lean[pick] * scale
        for i in range(count):
            factor[weak, i] *= scale
            left[i] -= factor[weak, i] ** 2
            lean[i] -= factor[weak, i] * step
        rss -= gains[pick]
        order[weak], taken[pick] = pick, 1
        weak += 1

    for place in range(weak, count):  # the strong ones last: they are tried first
        for i in range(count):
            gains[i] = np.inf if taken[i] else -floors[i]
        order[place] = np.argmin(gains)
        taken[order[place]] = 1
    ids, overlaps = nodes.ids[depth, :count].copy(), overlap[:count].copy()
    for i in range(count):
        old = order[i]
        nodes.ids[depth, i], nodes.floors[depth, i] = ids[old], floors[old]
        diagonal[i], overlap[i] = whole[old, old], overlaps[old]
        for j in range(i):
            gram[i, j] = whole[old, order[j]]
    return weak
