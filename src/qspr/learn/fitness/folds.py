"""A table cut into folds once, so that scoring a subset of its columns repeats nothing."""

from typing import NamedTuple, Self

import numpy as np
from sklearn.model_selection import KFold


class Gram(NamedTuple):
    """For each fold, the rows' inner products over the columns of `mask`."""

    mask: np.ndarray
    products: np.ndarray


class Folds(NamedTuple):
    columns: np.ndarray
    """By fold, column and row. A fold's training rows come first, and set its means and scales."""
    y: np.ndarray
    """By fold and row, in standard deviations from the training rows' mean."""
    training: np.ndarray
    """How many training rows each fold has."""
    total: float
    """The target's sum of squares."""

    @classmethod
    def of(cls, X: np.ndarray, y: np.ndarray, count: int, seed: int | None) -> Self:
        splits = list(KFold(min(count, len(y)), shuffle=True, random_state=seed).split(X))
        columns, targets = np.empty((len(splits), *X.T.shape)), np.empty((len(splits), len(y)))
        for fold, (train, test) in enumerate(splits):
            rows, known = np.concatenate([train, test]), X[train]
            scales = np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), np.inf)
            columns[fold] = ((X[rows] - known.mean(axis=0)) / scales).T
            targets[fold] = (y[rows] - y[train].mean()) / (y.std() or 1)
        return cls(columns, targets, np.array([len(train) for train, _ in splits]), len(y))

    def rotated(self) -> "Folds":
        """The same least-squares problems in fewer rows, where they far outnumber the columns."""
        _, width, rows = self.columns.shape
        if rows <= 2 * (width + 1):
            return self
        both = np.zeros((len(self.y), width + 1, 2 * (width + 1)))
        for fold, known in enumerate(self.training):
            table = np.column_stack([self.columns[fold].T, self.y[fold]])
            for start, part in ((0, table[:known]), (width + 1, table[known:])):
                triangle = np.linalg.qr(part, mode="r")
                both[fold, :, start : start + len(triangle)] = np.transpose(triangle)
        training = np.full(len(self.y), width + 1)
        return Folds(both[:, :-1].copy(), both[:, -1].copy(), training, self.total)

    def gram(self, mask: np.ndarray, relatives: list[Gram]) -> Gram:
        """From the nearest of some related subsets, by adding and removing a few columns."""
        changes = [np.flatnonzero(mask != relative.mask) for relative in relatives]
        nearest = min(range(len(changes)), key=lambda i: len(changes[i]), default=None)
        if nearest is None or len(changes[nearest]) >= mask.sum():
            chosen = self.columns[:, mask]
            return Gram(mask, chosen.mT @ chosen)
        changed = self.columns.take(changes[nearest], axis=1)
        products = changed.mT @ (changed * np.where(mask[changes[nearest], None], 1.0, -1.0))
        products += relatives[nearest].products
        return Gram(mask, products)
