"""The best subsets of each size, with the branches of the search shared among threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from math import comb

import numpy as np

from qspr.learn.subsets.bounds import LANES, SHRINK, Nodes, weakest_first
from qspr.learn.subsets.exact import Leaders, consider, new_path, rank
from qspr.learn.subsets.tree import BOUNDED_FROM, search_branch, search_pairs

Ranked = list[tuple[float, tuple[int, ...]]]
"""PRESS and the columns, best first."""
_WORTH_THREADS = 5e6


def best_subsets(
    columns: np.ndarray,
    y: np.ndarray,
    size: int,
    top: int,
    smaller: Ranked,
    threads: int,
    advance: Callable[[int], object],
) -> Ranked:
    """`columns` (one a row) and `y` are centred and of length 1. `smaller` gives a head start."""
    leaders = _new_leaders(top, size, np.array([np.inf]))
    path = new_path(y, size)
    for stem in [subset for _, subset in smaller[:3]] or [()] * (size == 1):
        for column in sorted(set(range(len(columns))) - set(stem)):
            path.chosen[:] = (*stem, column)
            consider(columns, path, leaders)

    if size == 2:
        search_pairs(columns, _root(columns, y), 0, 0, len(columns), path, leaders)
    if size > 2:
        threads = threads if comb(len(columns), size) > _WORTH_THREADS else 1
        _search_tree(columns, y, leaders, threads, advance)
    else:
        advance(comb(len(columns), size))
    found = zip(leaders.press.tolist(), map(tuple, leaders.subsets.tolist()), strict=True)
    return [(press, subset) for press, subset in found if np.isfinite(press)]


def _search_tree(
    columns: np.ndarray,
    y: np.ndarray,
    leaders: Leaders,
    threads: int,
    advance: Callable[[int], object],
) -> None:
    (top, size), count, root = leaders.subsets.shape, len(columns), _root(columns, y)
    weak = weakest_first(root, 0, count, leaders.limit[0]) if size >= BOUNDED_FROM else 0
    advance(comb(weak, size))

    def work(branches: Iterator[int]) -> Leaders:
        nodes, path = _new_nodes(size - 1, count), new_path(y, size)
        own = _new_leaders(top, size, leaders.limit)
        for branch in branches:
            search_branch(columns, root, branch, nodes, path, own)
            advance(comb(branch, size - 1))
        return own

    branches = iter(range(count - 1, weak - 1, -1))
    with ThreadPoolExecutor(threads) as pool:  # even for one: this thread stays free for Ctrl-C
        try:
            jobs = [pool.submit(work, branches) for _ in range(threads)]
            while wait(jobs, timeout=0.2).not_done:
                continue
        except KeyboardInterrupt:
            leaders.limit[0] = -1
            raise
    for own in (job.result() for job in jobs):
        for press, subset in zip(own.press, own.subsets, strict=True):
            if np.isfinite(press):
                rank(leaders, press, subset)


def _root(columns: np.ndarray, y: np.ndarray) -> Nodes:
    root = _new_nodes(1, len(columns))
    padded = np.pad(columns, [(0, root.ids.shape[1] - len(columns)), (0, 0)])
    np.matmul(padded, padded.T, out=root.gram[0])
    root.ids[0], root.diagonal[0] = range(len(padded)), root.gram[0].diagonal() - SHRINK
    root.overlap[0], root.rss[0] = padded @ y, y @ y - SHRINK
    return root


def _new_nodes(depths: int, count: int) -> Nodes:
    count += LANES - count % LANES
    ids, floors = np.zeros((2, depths, count), np.int64)
    diagonal, overlap = np.zeros((2, depths, count))
    return Nodes(ids, np.zeros((depths, count, count)), diagonal, overlap, np.zeros(depths), floors)


def _new_leaders(top: int, size: int, limit: np.ndarray) -> Leaders:
    return Leaders(np.full(top, np.inf), np.full((top, size), -1), limit)
