"""The classical rules for the glass transition of a copolymer or blend."""

from typing import Self

import numpy as np
from scipy.optimize import least_squares
from sklearn.base import BaseEstimator, RegressorMixin


class MixingRule(RegressorMixin, BaseEstimator):
    """Tg = Σ kᵢwᵢTgᵢ / Σ kᵢwᵢ, in kelvin, from weight fractions w.

    Gordon and Taylor's rule fits each Tgᵢ and kᵢ. With `fox`, kᵢ is 1/Tgᵢ, which is Fox's equation.
    """

    def __init__(self, fox: bool = False) -> None:
        self.fox = fox

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        def residuals(logs: np.ndarray) -> np.ndarray:
            # The slight pull settles the components that these rows lack.
            return np.append(self._tg(X, logs) - y, 1e-3 * self.typical_ * logs)

        self.typical_ = float(y.mean())
        self.logs_ = least_squares(residuals, np.zeros(X.shape[1] * (1 if self.fox else 2))).x
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self._tg(X, self.logs_)

    def _tg(self, X: np.ndarray, logs: np.ndarray) -> np.ndarray:
        pure = self.typical_ * np.exp(logs[: X.shape[1]])
        weights = X * (1 if self.fox else np.exp(logs[X.shape[1] :])) / pure
        return np.asarray(weights @ pure / weights.sum(axis=1))
