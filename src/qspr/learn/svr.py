"""Support-vector regression with a Gaussian kernel."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import svm
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.fitness.folds import Folds

_GRIDS = {
    "epsilon": 2.0 ** np.arange(-10, 1),
    "C": 2.0 ** np.arange(-5, 11),
    "width": 2.0 ** np.arange(-3, 6, 0.5),
}


class SVR(RegressorMixin, BaseEstimator):
    """scikit-learn's SVR on a kernel that BLAS computes, which is much faster for wide tables.

    `width` is in units of the root-mean-square distance between rows, so that one range suits
    any number of columns. `gamma`, if given, is used in its place.

    Whichever of C, epsilon and width are None are tuned as Kaneko and Funatsu (2015) do: the width
    that maximises the kernel matrix's variance, then epsilon, C and the width in turn by five-fold
    cross-validation. That expects standardised columns and target.
    """

    def __init__(
        self,
        C: float | None = 10.0,
        epsilon: float | None = 0.05,
        width: float | None = 2.0,
        gamma: float | None = None,
        random_state: int | None = None,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.width = width
        self.gamma = gamma
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True)
        mean_square_distance = 2 * data.var(axis=0).sum() or 1.0
        width = (self.gamma * mean_square_distance) ** -0.5 if self.gamma else self.width
        values: dict[str, Any] = {"epsilon": self.epsilon, "C": self.C, "width": width}
        if None in values.values():
            values = _tuned(Folds.of(data, target, 5, self.random_state), values)
        self.C_, self.epsilon_ = values["C"], values["epsilon"]
        self.gamma_ = 1 / (values["width"] ** 2 * mean_square_distance)
        machine = svm.SVR(kernel="precomputed", C=self.C_, epsilon=self.epsilon_)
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


def _tuned(folds: Folds, given: dict[str, Any]) -> dict[str, Any]:
    from qspr.learn.fitness.svr import squared_distances, svr_r2

    distances = squared_distances(folds.gram(np.ones(folds.columns.shape[1], bool), []))
    most_varied = max(_GRIDS["width"], key=lambda width: np.exp(-distances[0] / width**2).var())
    values = {"C": 3.0, "width": most_varied} | {k: v for k, v in given.items() if v is not None}
    for name in (name for name in _GRIDS if given[name] is None):
        scores = [svr_r2(folds, distances, **values | {name: value}) for value in _GRIDS[name]]
        values[name] = float(_GRIDS[name][np.argmax(scores)])
    return values
