"""A Gaussian process's hyperparameters, from the marginal likelihood of its training rows."""

from typing import NamedTuple

import numpy as np
from scipy import linalg, optimize

from qspr.learn.kernels import Geometry, Kernel, matern
from qspr.learn.warp import log_slope, warp

_PRIOR = 2.0  # the pull of each log hyperparameter to its start, which steadies small tables
_WARP_PRIOR = 60.0
_STEP = 1e-4


class Tuned(NamedTuple):
    kernel: Kernel
    noise: float
    power: float
    """Of the target's warp. 1 leaves it as it is."""


def tune(geometry: Geometry, y: np.ndarray, smoothness: float, warped: bool) -> Tuned:
    """`y` is standardised."""
    count = len(geometry.distances)
    fixed = [0.1 / max(np.mean(kernel.diagonal()), 1e-12) for kernel in geometry.fixed]
    start = np.append(1, np.log([0.1, *[2] * count, *[1 / max(count, 1)] * count, *fixed]))
    pull = np.append(_WARP_PRIOR, np.full(len(start) - 1, _PRIOR))
    bounds = [(0.25, 1.75) if warped else (1, 1), (np.log(1e-5), 1)]
    bounds += [(value - 9, value + 7) for value in start[2:]]

    def unpacked(values: np.ndarray) -> Tuned:
        noise, lengths, weights = np.split(np.exp(values[1:]), [1, 1 + count])
        return Tuned(Kernel(smoothness, lengths, weights), float(noise[0]), float(values[0]))

    def objective(values: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = _loss(unpacked(values), geometry, y)
        away = values - start
        return (loss + pull @ away**2) / (2 * len(y)), (gradient + 2 * pull * away) / (2 * len(y))

    options = {"maxiter": 30, "ftol": 1e-3}
    found = optimize.minimize(objective, start, jac=True, bounds=bounds, options=options)
    return unpacked(found.x)


def _loss(tuned: Tuned, geometry: Geometry, y: np.ndarray) -> tuple[float, np.ndarray]:
    """Twice the negative log likelihood, and its gradient by the power and the others' logs."""
    (smoothness, lengths, weights), noise, power = tuned
    scaled = (
        one / length for one, length in zip(geometry.distances, lengths.tolist(), strict=True)
    )
    materns = [matern(distance, smoothness) for distance in scaled]
    kernels = [kernel for kernel, _ in materns] + geometry.fixed
    covariance = noise * np.eye(len(y))
    for weight, kernel in zip(weights, kernels, strict=True):
        linalg.blas.daxpy(kernel.ravel(), covariance.ravel(), a=weight)
    factor = cholesky(covariance)
    log_determinant = 2 * np.log(factor.diagonal()).sum()
    half = linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)[0]
    inverse = half + half.T
    np.fill_diagonal(inverse, half.diagonal())
    target = warp(y, power)
    dual = inverse @ target
    inverse -= np.outer(dual, dual)
    by_power = dual @ (warp(y, power + _STEP) - warp(y, power - _STEP)) / _STEP
    gradient = [by_power - 2 * log_slope(y, 2).sum(), noise * np.trace(inverse)]
    gradient += [w * np.vdot(inverse, one[1]) for w, one in zip(weights, materns, strict=False)]
    gradient += [w * np.vdot(inverse, kernel) for w, kernel in zip(weights, kernels, strict=True)]
    return target @ dual + log_determinant - 2 * log_slope(y, power).sum(), np.array(gradient)


def cholesky(covariance: np.ndarray) -> np.ndarray:
    """The lower factor. Where rounding has cost it its definiteness, noise is added."""
    for jitter in (0, 1e-6, 1e-4, 1e-2):
        covariance[np.diag_indices_from(covariance)] *= 1 + jitter
        factor, failed = linalg.lapack.dpotrf(covariance.T, lower=True)
        if not failed:
            return np.asarray(factor)
    raise ValueError("the kernel matrix is not positive definite")
