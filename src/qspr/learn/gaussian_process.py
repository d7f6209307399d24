"""Gaussian-process regression over descriptors and fingerprints together."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, optimize, sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics.pairwise import manhattan_distances
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.columns import column_names, is_count

_BLOCK_ROWS = 2000


class Geometry(NamedTuple):
    """What the kernel needs to know of two sets of rows. No hyperparameter changes it."""

    distance: np.ndarray
    fixed_kernels: list[np.ndarray]


class GaussianProcess(RegressorMixin, BaseEstimator):
    """A weighted sum of kernels: Matérn and linear on descriptors, min-max and linear on counts.

    The weights, the length scale and the noise maximise the marginal likelihood of at most
    `tuning_rows` rows. `smoothness` is the Matérn kernel's ν: 0.5, 1.5 or 2.5.
    """

    def __init__(
        self, smoothness: float = 1.5, tuning_rows: int = 600, random_state: int | None = None
    ) -> None:
        self.smoothness = smoothness
        self.tuning_rows = tuning_rows
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike, names: ArrayLike | None = None) -> Self:
        if self.smoothness not in (0.5, 1.5, 2.5):
            raise ValueError(f"smoothness must be 0.5, 1.5 or 2.5, not {self.smoothness!r}")
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        self.counts_ = is_count(column_names(self, names))
        self.descriptors_, self.fingerprints_ = self._parts(data)
        self.y_mean_, self.y_scale_ = float(target.mean()), float(target.std()) or 1.0
        standard = (target - self.y_mean_) / self.y_scale_

        geometry = self._geometry(data)
        rows = np.random.default_rng(self.random_state).permutation(len(data))[: self.tuning_rows]
        among = np.ix_(rows, rows)
        sample = Geometry(geometry.distance[among], [k[among] for k in geometry.fixed_kernels])
        self.hyperparameters_ = self._tuned(sample, standard[rows])

        covariance = self._kernel(geometry, self.hyperparameters_)
        covariance[np.diag_indices_from(covariance)] += self.hyperparameters_[1]
        factor = linalg.cho_factor(covariance, overwrite_a=True, check_finite=False)
        self.dual_coef_ = linalg.cho_solve(factor, standard)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=float, reset=False)
        blocks = np.array_split(data, len(data) // _BLOCK_ROWS + 1)
        kernels = (self._kernel(self._geometry(block), self.hyperparameters_) for block in blocks)
        standard = np.concatenate([kernel @ self.dual_coef_ for kernel in kernels])
        return self.y_mean_ + self.y_scale_ * standard

    def _parts(self, data: np.ndarray) -> tuple[np.ndarray, sparse.csr_matrix]:
        descriptors = data[:, ~self.counts_]
        scaled = descriptors / np.sqrt(max(descriptors.shape[1], 1))
        return scaled, sparse.csr_matrix(data[:, self.counts_])

    def _geometry(self, data: np.ndarray) -> Geometry:
        new, counts = self._parts(data)
        known, known_counts = self.descriptors_, self.fingerprints_
        dot = new @ known.T
        squared = (new**2).sum(axis=1)[:, None] + (known**2).sum(axis=1) - 2 * dot
        kernels = [dot]
        if self.counts_.any():
            total = np.asarray(counts.sum(axis=1) + known_counts.sum(axis=1).T)
            apart = manhattan_distances(counts, known_counts)
            typical = known_counts.power(2).sum() / len(known)
            kernels.append((total - apart) / np.maximum(total + apart, 1e-12))
            kernels.append(counts @ known_counts.T.toarray() / typical)
        return Geometry(np.sqrt(np.maximum(squared, 0)), kernels)

    def _kernel(self, geometry: Geometry, hyperparameters: np.ndarray) -> np.ndarray:
        length, _, matern_weight, *weights = hyperparameters
        total = matern_weight * _matern(geometry.distance / length, self.smoothness)[0]
        for weight, kernel in zip(weights, geometry.fixed_kernels, strict=True):
            total += weight * kernel
        return total

    def _tuned(self, geometry: Geometry, y: np.ndarray) -> np.ndarray:
        """The length scale, the noise variance, then each kernel's weight."""
        start = np.log([2.0, 0.1, 1.0] + [0.1] * len(geometry.fixed_kernels))
        bounds = np.log([(0.05, 100), (1e-5, 2)] + [(1e-5, 1000)] * (len(start) - 2))
        best = optimize.minimize(
            self._loss,
            start,
            args=(geometry, y),
            jac=True,
            method="L-BFGS-B",
            bounds=bounds,
            options={"maxiter": 40, "ftol": 1e-4},
        )
        return np.exp(best.x)

    def _loss(
        self, logs: np.ndarray, geometry: Geometry, y: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """The negative log marginal likelihood per row, and its gradient."""
        length, noise, *weights = np.exp(logs)
        matern, slope = _matern(geometry.distance / length, self.smoothness)
        kernels = [matern, *geometry.fixed_kernels]
        covariance = noise * np.eye(len(y))
        for weight, kernel in zip(weights, kernels, strict=True):
            covariance += weight * kernel
        factor = linalg.cholesky(covariance, lower=True, check_finite=False)
        half = linalg.lapack.dpotri(factor, lower=True)[0]
        inverse = half + np.tril(half, -1).T
        dual = inverse @ y
        pull = inverse - np.outer(dual, dual)
        gradient = [weights[0] * np.vdot(pull, slope), noise * np.trace(pull)]
        gradient += [w * np.vdot(pull, kernel) for w, kernel in zip(weights, kernels, strict=True)]
        loss = y @ dual + 2 * np.log(np.diag(factor)).sum()
        return loss / (2 * len(y)), np.array(gradient) / (2 * len(y))


def _matern(distance: np.ndarray, smoothness: float) -> tuple[np.ndarray, np.ndarray]:
    """The kernel, and its derivative by the logarithm of the length scale."""
    r = np.sqrt(2 * smoothness) * distance
    decay = np.exp(-r)
    if smoothness == 0.5:
        return decay, r * decay
    if smoothness == 1.5:
        return (1 + r) * decay, r * r * decay
    return (1 + r + r * r / 3) * decay, r * r * (1 + r) / 3 * decay
