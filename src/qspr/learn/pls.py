"""Partial least squares."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.cross_decomposition import PLSRegression
from sklearn.utils.validation import check_is_fitted, validate_data


class PLS(RegressorMixin, BaseEstimator):
    """scikit-learn's PLS, with no more components than the table can carry."""

    def __init__(self, n_components: int = 5) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        data, target = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        rank = np.linalg.matrix_rank(data - data.mean(axis=0))
        self.n_components_ = min(self.n_components, max(int(rank), 1))
        fitted = PLSRegression(self.n_components_, scale=False).fit(data, target)
        self.coef_ = fitted.coef_[0]
        self.intercept_ = float(target.mean() - data.mean(axis=0) @ self.coef_)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_
