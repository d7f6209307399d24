"""Support-vector regression with a Gaussian kernel."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import svm
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils.validation import check_is_fitted, validate_data


class SVR(RegressorMixin, BaseEstimator):
    """scikit-learn's SVR on a kernel that BLAS computes, which is much faster for wide tables.

    `width` is in units of the root-mean-square distance between rows, so that one range suits
    any number of columns. `gamma`, if given, is used in its place.
    """

    def __init__(
        self, C: float = 10.0, epsilon: float = 0.05, width: float = 2.0, gamma: float | None = None
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.width = width
        self.gamma = gamma

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        mean_square_distance = 2 * data.var(axis=0).sum() or 1.0
        self.gamma_ = self.gamma or 1 / (self.width**2 * mean_square_distance)
        machine = svm.SVR(kernel="precomputed", C=self.C, epsilon=self.epsilon)
        machine.fit(rbf_kernel(data, gamma=self.gamma_), target)
        self.support_vectors_ = data[machine.support_]
        self.dual_coef_, self.intercept_ = machine.dual_coef_[0], float(machine.intercept_[0])
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=float, reset=False)
        if not len(self.dual_coef_):  # every training row lay within epsilon of a constant
            return np.full(len(data), self.intercept_)
        kernel = rbf_kernel(data, self.support_vectors_, gamma=self.gamma_)
        return kernel @ self.dual_coef_ + self.intercept_
