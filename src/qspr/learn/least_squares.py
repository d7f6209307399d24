"""The statistics that papers print for a multiple linear regression."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats


class Regression(NamedTuple):
    table: pd.DataFrame
    """The intercept, then each column: coefficient, standard error, t, p and VIF."""
    r: float
    s: float
    f: float


def regress(X: np.ndarray, y: np.ndarray, names: ArrayLike) -> Regression:
    (n, p), means, scales = X.shape, X.mean(axis=0), X.std(axis=0)
    standard, freedom = (X - means) / scales, n - p - 1
    inverse = np.linalg.pinv(standard.T @ standard, hermitian=True)
    weights = inverse @ standard.T @ (y - y.mean())
    rss = np.sum((y - y.mean() - standard @ weights) ** 2)
    origin = means / scales
    coefficients = np.append(y.mean() - origin @ weights, weights / scales)
    variances = np.append(1 / n + origin @ inverse @ origin, inverse.diagonal() / scales**2)
    with np.errstate(divide="ignore", invalid="ignore"):
        errors, explained = np.sqrt(variances * rss / freedom), n * y.var() - rss
        t = coefficients / errors
        columns = {"coefficient": coefficients, "standard error": errors, "t": t}
        columns |= {"p": 2 * stats.t.sf(abs(t), freedom), "VIF": [np.nan, *n * inverse.diagonal()]}
        return Regression(
            pd.DataFrame(columns, index=["intercept", *np.asarray(names)]),
            r=float(np.sqrt(explained / (n * y.var()))),
            s=float(np.sqrt(rss / freedom)),
            f=float(explained / p / (rss / freedom)),
        )


def leverages(training: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """The hat values of `rows` under a least-squares fit, with an intercept, to `training`."""
    means = training.mean(axis=0)
    whitened = (rows - means) @ np.linalg.pinv(np.linalg.qr(training - means, mode="r"), rtol=1e-10)
    return 1 / len(training) + (whitened**2).sum(axis=1)
