"""Scores of predictions, with bootstrap intervals."""

from dataclasses import dataclass
from typing import Any

import numpy as np

_RESAMPLES = 1000
Scores = dict[str, Any]


@dataclass(frozen=True)
class Scored:
    """Predictions beside the measurements, and what their models knew of the target."""

    measured: np.ndarray
    predicted: np.ndarray
    training_mean: np.ndarray
    training_variance: np.ndarray


def rmse(errors: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.square(errors))))


def scores(rows: Scored) -> Scores:
    """Each metric, or None where it is undefined."""
    values = _metrics(rows, np.ones((1, len(rows.measured))))
    return {name: _number(value[0]) for name, value in values.items()} | {"n": len(rows.measured)}


def bootstrap_intervals(rows: Scored, groups: np.ndarray, seed: int) -> dict[str, Any]:
    """95% percentile intervals. Whole groups are resampled, as their rows are not independent."""
    member = np.unique(groups, return_inverse=True)[1]
    count = member.max() + 1
    draws = np.random.default_rng(seed).multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    intervals = {}
    for name, values in _metrics(rows, draws[:, member].astype(float)).items():
        defined = values[np.isfinite(values)]
        enough = count > 1 and 2 * len(defined) > _RESAMPLES
        intervals[name] = np.quantile(defined, [0.025, 0.975]).tolist() if enough else None
    return intervals


def _metrics(rows: Scored, counts: np.ndarray) -> dict[str, np.ndarray]:
    """Every metric for each row of `counts`, which says how often each prediction is counted."""
    weights = counts / counts.sum(axis=1, keepdims=True)
    error = rows.predicted - rows.measured
    centre = rows.measured.mean()  # centring keeps the variances below exact
    y, p = rows.measured - centre, rows.predicted - centre
    mse, mean_y, mean_p = weights @ error**2, weights @ y, weights @ p
    variance_y, variance_p = weights @ y**2 - mean_y**2, weights @ p**2 - mean_p**2
    variance_y[variance_y <= 1e-12 * (weights @ y**2)] = np.nan
    covariance = weights @ (y * p) - mean_y * mean_p
    nonzero = rows.measured != 0
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "rmse": np.sqrt(mse),
            "mae": weights @ abs(error),
            "r2": 1 - mse / variance_y,
            "mre": weights[:, nonzero] @ abs(error / rows.measured)[nonzero] / (weights @ nonzero),
            "q2_f1": 1 - mse / (weights @ (rows.measured - rows.training_mean) ** 2),
            "q2_f2": 1 - mse / variance_y,
            "q2_f3": 1 - mse / (weights @ rows.training_variance),
            "ccc": 2 * covariance / (variance_y + variance_p + (mean_y - mean_p) ** 2),
        }


def _number(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None
