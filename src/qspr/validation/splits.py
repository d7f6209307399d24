"""Splits of rows in which a group is never divided. The target plays no part in them."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components


class Fold(NamedTuple):
    train: np.ndarray
    test: np.ndarray


def merged_groups(*labellings: Sequence[Hashable]) -> np.ndarray:
    """A group number for each row, shared by rows that any one labelling puts together."""
    size = len(labellings[0])
    links = sparse.coo_array((size, size))
    for labels in labellings:
        codes = pd.factorize(pd.Series(labels, dtype=object))[0]
        first_alike = np.unique(codes, return_index=True)[1][codes]
        links += sparse.coo_array((np.ones(size), (np.arange(size), first_alike)), (size, size))
    return connected_components(links, directed=False)[1]


def k_folds(rows: np.ndarray, groups: np.ndarray, count: int, seed: int) -> list[Fold]:
    """Folds of even size: as many as asked for, or one per group where those are fewer."""
    member, sizes, order = _shuffled_groups(groups[rows], seed)
    loads, fold_of = np.zeros(min(count, len(sizes))), np.empty(len(sizes), int)
    for group in order[np.argsort(-sizes[order], kind="stable")]:
        fold_of[group] = loads.argmin()
        loads[fold_of[group]] += sizes[group]
    return [_divided(rows, fold_of[member] == fold) for fold in range(len(loads))]


def holdout(rows: np.ndarray, groups: np.ndarray, fraction: float, seed: int) -> Fold:
    member, sizes, order = _shuffled_groups(groups[rows], seed)
    room, held = round(fraction * len(rows)), []
    for group in order:
        if sizes[group] <= room:
            held.append(group)
            room -= sizes[group]
    return _divided(rows, np.isin(member, held or [sizes.argmin()]))


def _shuffled_groups(groups: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    _, member, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return member, sizes, np.random.default_rng(seed).permutation(len(sizes))


def _divided(rows: np.ndarray, is_test: np.ndarray) -> Fold:
    return Fold(rows[~is_test], rows[is_test])
