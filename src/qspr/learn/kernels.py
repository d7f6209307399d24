"""The kernels that a Gaussian process sums: Matérn and linear on descriptors, min-max on counts."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from qspr.learn.compiler import compiled


class Points(NamedTuple):
    """Rows as the kernels see them."""

    blocks: list[np.ndarray]
    """Descriptors, scaled so that each block's mean squared length is about 1."""
    counts: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Points":
        return Points([block[rows] for block in self.blocks], self.counts[rows])


class Geometry(NamedTuple):
    """What the kernels need to know of pairs of rows. No hyperparameter changes it."""

    distances: list[np.ndarray]
    fixed: list[np.ndarray]
    """The kernels that have no length scale."""

    @classmethod
    def between(cls, rows: Points, others: Points) -> Self:
        dots = [ours @ theirs.T for ours, theirs in zip(rows.blocks, others.blocks, strict=True)]
        distances = []
        for ours, theirs, dot in zip(rows.blocks, others.blocks, dots, strict=True):
            squared = np.vecdot(ours, ours)[:, None] + np.vecdot(theirs, theirs) - 2 * dot
            distances.append(np.sqrt(np.maximum(squared, 0, out=squared), out=squared))
        if not rows.counts.shape[1]:
            return cls(distances, dots)
        ours, theirs = sparse.csr_array(rows.counts), np.ascontiguousarray(others.counts.T)
        shared = np.zeros((len(rows.counts), len(others.counts)))
        _add_minima(ours.indptr, ours.indices, ours.data, theirs, shared)
        either = rows.counts.sum(axis=1)[:, None] + others.counts.sum(axis=1) - shared
        return cls(distances, [*dots, shared / np.maximum(either, 1e-12), ours @ theirs])

    @classmethod
    def within(cls, rows: Points) -> Self:
        """Of each row with itself."""
        ones, lengths = np.ones(len(rows.counts)), [np.vecdot(one, one) for one in rows.blocks]
        of_counts = [ones, np.vecdot(rows.counts, rows.counts)] if rows.counts.shape[1] else []
        return cls([0 * ones] * len(lengths), lengths + of_counts)


class Kernel(NamedTuple):
    smoothness: float
    lengths: np.ndarray
    weights: np.ndarray
    """For each Matérn kernel, and then for each fixed one."""

    def __call__(self, geometry: Geometry) -> np.ndarray:
        weights, count = self.weights.tolist(), len(self.lengths)
        total = np.zeros(geometry.fixed[0].shape)
        for distance, length, weight in zip(
            geometry.distances, self.lengths, weights, strict=False
        ):
            total += weight * matern(distance / float(length), self.smoothness)[0]
        for fixed, weight in zip(geometry.fixed, weights[count:], strict=True):
            total += weight * fixed
        return total


def matern(distance: np.ndarray, smoothness: float) -> tuple[np.ndarray, np.ndarray]:
    """The kernel, and its derivative by the logarithm of the length scale."""
    r = (2 * smoothness) ** 0.5 * distance
    decay = np.exp(-r)
    linear = r * decay
    if smoothness == 0.5:
        return decay, linear
    quadratic = r * linear
    if smoothness == 1.5:
        return decay + linear, quadratic
    return decay + linear + quadratic / 3, quadratic * (1 + r) / 3


@compiled
def _add_minima(
    starts: np.ndarray, slots: np.ndarray, counts: np.ndarray, others: np.ndarray, out: np.ndarray
) -> None:
    for row in range(len(out)):
        for entry in range(starts[row], starts[row + 1]):
            count, theirs, total = counts[entry], others[slots[entry]], out[row]
            for other in range(len(total)):
                total[other] += min(count, theirs[other])
