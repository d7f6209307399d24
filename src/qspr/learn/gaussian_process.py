"""Gaussian-process regression over descriptors and fingerprints together."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.columns import PRECISIONS, column_names, is_count
from qspr.learn.evidence import cholesky, tune
from qspr.learn.kernels import Geometry, Kernel, Points
from qspr.learn.warp import unwarp, warp

_BLOCK_ROWS = 500
_VARIANCE_ROWS = 1500  # the factor that gives variances is stored, and grows as their square


class GaussianProcess(RegressorMixin, BaseEstimator):
    """A weighted sum of kernels: Matérn and linear on descriptors, min-max and linear on counts.

    The weights, the length scales, the noise and, with `warp`, a power transform of the target
    maximise the marginal likelihood of a sample of the rows. `smoothness` is the Matérn kernel's
    ν: 0.5, 1.5 or 2.5. Above `exact_rows`, half as many stand in for the rest (Snelson and
    Ghahramani's FITC).

    In `fit`, columns with equal `blocks` share a kernel, and `relevance` adds one in which each
    column counts by that weight.
    """

    def __init__(
        self,
        smoothness: float = 1.5,
        warp: bool = True,
        exact_rows: int = 6000,
        random_state: int | None = None,
    ) -> None:
        self.smoothness = smoothness
        self.warp = warp
        self.exact_rows = exact_rows
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        names: ArrayLike | None = None,
        blocks: ArrayLike | None = None,
        relevance: np.ndarray | None = None,
    ) -> Self:
        if self.smoothness not in (0.5, 1.5, 2.5):
            raise ValueError(f"smoothness must be 0.5, 1.5 or 2.5, not {self.smoothness!r}")
        data, target = validate_data(self, X, y, dtype=PRECISIONS, y_numeric=True)
        self._arrange(is_count(column_names(self, names)), blocks, relevance)
        # Shuffled, so that the first rows are a fair sample.
        order = np.random.default_rng(self.random_state).permutation(len(data))
        self.y_mean_, self.y_scale_ = float(target.mean()), float(target.std()) or 1.0
        standard = (target[order] - self.y_mean_) / self.y_scale_
        self.ends_ = np.array([standard.min(), standard.max()])
        exact = len(data) <= self.exact_rows
        known = self._points(data[order[: None if exact else self.exact_rows // 2]])
        self.descriptors_, self.fingerprints_ = known.blocks, sparse.csr_matrix(known.counts)

        size = min(int(np.clip(len(data) / 3, 400, 1200)), len(known.counts))
        sample = known.take(slice(size))
        geometry = Geometry(
            *([a.astype(float) for a in b] for b in Geometry.between(sample, sample))
        )
        kernel, self.noise_, self.power_ = tune(
            geometry, standard[:size], self.smoothness, self.warp
        )
        _, self.lengths_, self.weights_ = kernel

        covariance = self._among(known)
        noise = self.noise_ * np.eye(min(len(covariance), _VARIANCE_ROWS))
        if exact:
            covariance[np.diag_indices_from(covariance)] += self.noise_
            factor = cholesky(covariance)
            self.dual_coef_ = linalg.cho_solve((factor, True), warp(standard, self.power_))
            corner = factor[: len(noise), : len(noise)]
        else:
            corner = cholesky(covariance[: len(noise), : len(noise)] + noise)
            self.dual_coef_ = self._sparse_fit(
                covariance, data, (target - self.y_mean_) / self.y_scale_
            )
        self.whitener_ = linalg.lapack.dtrtri(corner, lower=True)[0].astype(data.dtype)
        precision = np.square(self.whitener_).sum(axis=0, dtype=float)
        slopes = unwarp(warp(standard[: len(noise)], self.power_), self.power_, self.ends_)[1]
        self.typical_std_ = self.y_scale_ * float(np.median(slopes / np.sqrt(precision)))
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        """The standard deviations are of new measurements, noise included."""
        check_is_fitted(self)
        data = validate_data(self, X, dtype=PRECISIONS, reset=False)
        whitener = self.whitener_.astype(float) if return_std else self.whitener_
        means, variances = [], []
        for own, cross in self._covariances(data):
            means.append(cross @ self.dual_coef_)
            if return_std:
                explained = np.square(cross[:, : len(whitener)] @ whitener.T).sum(axis=1)
                variances.append(np.maximum(own - explained, 0) + self.noise_)
        values, slopes = unwarp(np.concatenate(means), self.power_, self.ends_)
        values = self.y_mean_ + self.y_scale_ * values
        if not return_std:
            return values
        return values, self.y_scale_ * slopes * np.sqrt(np.concatenate(variances))

    def leave_one_out(self, X: ArrayLike, y: np.ndarray) -> np.ndarray:
        """For the training rows, in closed form: each one's prediction from the others."""
        if len(y) > self.exact_rows:  # no single row has much say in the approximation
            return np.asarray(self.predict(X))
        covariance = self._among(self._points(np.asarray(X, self.whitener_.dtype)))
        whitener = linalg.lapack.dtrtri(cholesky(covariance + self.noise_ * np.eye(len(y))), True)[
            0
        ]
        target = warp((y - self.y_mean_) / self.y_scale_, self.power_)
        held_out = target - whitener.T @ (whitener @ target) / np.square(whitener).sum(axis=0)
        return self.y_mean_ + self.y_scale_ * unwarp(held_out, self.power_, self.ends_)[0]

    def _arrange(
        self, counts: np.ndarray, blocks: ArrayLike | None, relevance: np.ndarray | None
    ) -> None:
        """Each descriptor kernel's columns, and their scales."""
        labels = np.zeros(len(counts)) if blocks is None else np.asarray(blocks)
        weights = [1.0 * (~counts & (labels == label)) for label in np.unique(labels[~counts])]
        if relevance is not None and relevance[~counts].any():
            weights.append(relevance * ~counts)
        self.counts_ = np.flatnonzero(counts)
        self.columns_ = [np.flatnonzero(weight) for weight in weights]
        self.scales_ = [np.sqrt(weight[weight > 0] / weight.sum()) for weight in weights]

    def _points(self, data: np.ndarray) -> Points:
        pairs = zip(self.columns_, self.scales_, strict=True)
        blocks = [
            data.take(columns, axis=1) * scales.astype(data.dtype) for columns, scales in pairs
        ]
        return Points(blocks, data.take(self.counts_, axis=1))

    @property
    def _kernel(self) -> Kernel:
        return Kernel(self.smoothness, self.lengths_, self.weights_)

    def _among(self, points: Points) -> np.ndarray:
        """The covariance. Only its upper triangle is whole, which is all that `cholesky` reads."""
        size = len(points.counts)
        covariance = np.zeros((size, size))
        for start in range(0, size, _BLOCK_ROWS):
            rows, rest = slice(start, start + _BLOCK_ROWS), slice(start, None)
            covariance[rows, rest] = self._kernel(
                Geometry.between(points.take(rows), points.take(rest))
            )
        return covariance

    def _covariances(self, data: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For blocks of rows: their variances, and their covariances with the known rows."""
        # In double precision, so that a row's prediction does not depend on its companions.
        counts = self.fingerprints_.astype(float).toarray(order="F")
        known = Points([block.astype(float) for block in self.descriptors_], counts)
        for start in range(0, len(data), _BLOCK_ROWS):
            rows = self._points(data[start : start + _BLOCK_ROWS].astype(float))
            yield self._kernel(Geometry.within(rows)), self._kernel(Geometry.between(rows, known))

    def _sparse_fit(self, covariance: np.ndarray, data: np.ndarray, y: np.ndarray) -> np.ndarray:
        """What the known rows cannot explain of another row counts as that row's noise."""
        factor = cholesky(covariance + 1e-3 * self.noise_ * np.eye(len(covariance)))
        precision, projected = np.eye(len(factor)), np.zeros(len(factor))
        targets = np.split(warp(y, self.power_), range(_BLOCK_ROWS, len(y), _BLOCK_ROWS))
        for (own, cross), target in zip(self._covariances(data), targets, strict=True):
            whitened = linalg.solve_triangular(factor, cross.T, lower=True, check_finite=False)
            spread = np.sqrt(np.maximum(own - np.square(whitened).sum(axis=0), 0) + self.noise_)
            whitened /= spread
            precision += whitened @ whitened.T
            projected += whitened @ (target / spread)
        weights = linalg.solve(precision, projected, assume_a="pos")
        return np.asarray(linalg.solve_triangular(factor.T, weights))
