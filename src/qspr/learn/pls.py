"""Partial least squares."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.fitness.folds import Folds

_MOST_COMPONENTS = 15


class PLS(RegressorMixin, BaseEstimator):
    """scikit-learn's PLS, with no more components than the table can carry.

    `n_components=None` chooses them by five-fold cross-validation. `vip_` is each column's variable
    importance in projection; the squares average 1.
    """

    def __init__(self, n_components: int | None = 5, random_state: int | None = None) -> None:
        self.n_components = n_components
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True, ensure_min_samples=2)
        wanted = self._best_count(data, target) if self.n_components is None else self.n_components
        rank = np.linalg.matrix_rank(data - data.mean(axis=0))
        self.n_components_ = min(wanted, max(int(rank), 1))
        fitted = PLSRegression(self.n_components_, scale=False).fit(data, target)
        self.coef_ = fitted.coef_[0]
        self.intercept_ = float(target.mean() - data.mean(axis=0) @ self.coef_)
        explained = fitted.y_loadings_[0] ** 2 * (fitted.x_scores_**2).sum(axis=0)
        shares = explained / (explained.sum() or 1)
        self.vip_ = np.sqrt(data.shape[1] * fitted.x_weights_**2 @ shares)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_

    def _best_count(self, data: np.ndarray, y: np.ndarray) -> int:
        from qspr.learn.fitness.pls import pls_r2

        folds = Folds.of(data, y, 5, self.random_state)
        return int(pls_r2(folds, np.ones(data.shape[1], bool), _MOST_COMPONENTS).argmax()) + 1
