"""Depth-first search of every subset that the bounds cannot rule out."""

import numpy as np

from qspr.learn.compiler import compiled
from qspr.learn.subsets.bounds import LANES, SHRINK, Nodes, project, refresh, weakest_first
from qspr.learn.subsets.exact import Leaders, Path, build, consider

BOUNDED_FROM = 4
"""With fewer columns left to choose, gathering the weak ones costs more than it saves."""


@compiled
def search_branch(
    columns: np.ndarray, root: Nodes, branch: int, nodes: Nodes, path: Path, leaders: Leaders
) -> None:
    """All subsets of three or more whose last candidate, in the root's order, is `branch`."""
    size = len(path.chosen)
    following, floor = np.empty(size, np.int64), np.empty(size, np.int64)
    depth, following[0], floor[0] = 0, branch, branch
    while depth >= 0 and leaders.limit[0] >= 0:  # a negative limit is the order to stop
        parent, pick, left = root if depth == 0 else nodes, following[depth], size - depth - 1
        if left == 2:
            pick = _next_hopeful(parent, depth, pick, floor[depth], leaders.limit[0])
        if pick < max(floor[depth], left):
            depth -= 1
            continue
        following[depth] = pick - 1
        path.chosen[depth] = parent.ids[depth, pick]
        if parent.diagonal[depth, pick] > SHRINK:
            project(parent, depth, pick, nodes, depth + 1)
        elif build(columns, path, depth + 1):
            for i in range(pick):
                nodes.ids[depth + 1, i] = parent.ids[depth, i]
            refresh(columns, path, nodes, depth + 1, pick)
        else:
            continue
        if left == 2:
            search_pairs(columns, nodes, depth + 1, parent.floors[depth, pick], pick, path, leaders)
            continue
        floor[depth + 1], following[depth + 1] = parent.floors[depth, pick], pick - 1
        depth += 1
        if left >= BOUNDED_FROM:
            floor[depth] = weakest_first(nodes, depth, pick, leaders.limit[0])


@compiled
def search_pairs(
    columns: np.ndarray,
    nodes: Nodes,
    depth: int,
    floor: int,
    count: int,
    path: Path,
    leaders: Leaders,
) -> None:
    """Complete the chosen columns with every pair of candidates."""
    gram, diagonal, overlap = nodes.gram[depth], nodes.diagonal[depth], nodes.overlap[depth]
    for i in range(max(floor, 1), count):
        if leaders.limit[0] < 0:
            return
        inverse = 1 / diagonal[i]
        weight = overlap[i] * inverse
        missing = nodes.rss[depth] - weight * overlap[i] - leaders.limit[0]
        unbounded = inverse < 0 or missing <= 0
        for j in range(i):
            if unbounded or _may_gain(
                gram[i, j], diagonal[j], overlap[j], inverse, weight, missing
            ):
                path.chosen[depth], path.chosen[depth + 1] = (
                    nodes.ids[depth, i],
                    nodes.ids[depth, j],
                )
                consider(columns, path, leaders)


@compiled
def _next_hopeful(nodes: Nodes, depth: int, start: int, floor: int, limit: float) -> int:
    """The next candidate that, with two earlier ones, may bring the RSS under the limit.

    Nearly all the time goes here, so nothing is stored, and the inner loop has no branch, no
    division, no signed index and no ragged end: it compiles to plain vector instructions.
    """
    gram, lanes = nodes.gram[depth], np.uint64(LANES)
    old_diagonal, old_overlap, floors = (
        nodes.diagonal[depth],
        nodes.overlap[depth],
        nodes.floors[depth],
    )
    diagonal, overlap = np.zeros(len(gram)), np.zeros(len(gram))
    for pick in range(start, floor - 1, -1):
        if old_diagonal[pick] <= SHRINK:
            return pick
        picked, end = gram[pick], np.uint64(pick)
        scale = 1 / old_diagonal[pick]
        step = old_overlap[pick] * scale
        needed = nodes.rss[depth] - step * old_overlap[pick] - limit
        for j in range(end):
            diagonal[j] = old_diagonal[j] - scale * picked[j] ** 2
            overlap[j] = old_overlap[j] - step * picked[j]
        for i in range(np.uint64(floors[pick]), end):
            share, inverse = picked[i] * scale, 1 / diagonal[i]
            weight = overlap[i] * inverse
            missing = needed - weight * overlap[i]
            hopeful = (inverse < 0) | (missing <= 0)
            for j in range((i // lanes + np.uint64(1)) * lanes):
                shared = gram[i, j] - share * picked[j]
                hopeful |= (j < i) & _may_gain(
                    shared, diagonal[j], overlap[j], inverse, weight, missing
                )
            if hopeful:
                return pick
    return -1


@compiled
def _may_gain(
    shared: float, diagonal: float, overlap: float, inverse: float, weight: float, missing: float
) -> bool:
    """Whether a second column lowers the RSS by what the first leaves `missing`."""
    return (overlap - shared * weight) ** 2 >= missing * (diagonal - shared * shared * inverse)
