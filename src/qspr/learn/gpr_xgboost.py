"""A Gaussian process and gradient-boosted trees, as one model."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.boosting import WIDE, QuickTrees
from qspr.learn.columns import PRECISIONS, column_names, is_count
from qspr.learn.gaussian_process import GaussianProcess

_MIXES = ("auto", "fixed", "blend", "residual")


class GprXgboost(RegressorMixin, BaseEstimator):
    """The trees say which columns matter, and the process gets a kernel that weighs them so.

    `guide` is the power of the trees' importances in those weights; 0 leaves that kernel out.
    `mix` joins the predictions. `blend` weighs them by their out-of-fold errors, `fixed` gives the
    trees `share`, and `residual` adds trees fitted to the process's leave-one-out residuals.
    `auto` is `blend` for up to 100 columns, and otherwise `fixed`. Standard deviations are the
    process's.
    """

    def __init__(
        self,
        mix: str = "auto",
        share: float = 0.15,
        guide: float = 0.6,
        smoothness: float = 1.5,
        n_estimators: int = 100,
        learning_rate: float = 0.09,
        max_depth: int = 4,
        random_state: int | None = None,
    ) -> None:
        self.mix = mix
        self.share = share
        self.guide = guide
        self.smoothness = smoothness
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        names: ArrayLike | None = None,
        blocks: ArrayLike | None = None,
    ) -> Self:
        if self.mix not in _MIXES:
            raise ValueError(f"mix must be among {_MIXES}")
        data, target = validate_data(
            self, X, y, dtype=PRECISIONS, y_numeric=True, ensure_min_samples=3
        )
        names = column_names(self, names)
        counts = is_count(names)
        self.tree_columns_ = np.flatnonzero(counts if counts.all() else ~counts)
        columns = data.take(self.tree_columns_, axis=1)
        self.trees_ = self._trees().fit(columns, target)
        self.feature_importances_ = np.zeros(len(names))
        self.feature_importances_[self.tree_columns_] = self.trees_.gains_ / (
            self.trees_.gains_.sum() or 1
        )
        self.process_ = GaussianProcess(self.smoothness, random_state=self.random_state)
        relevance = self.feature_importances_**self.guide if self.guide else None
        self.typical_std_ = self.process_.fit(data, target, names, blocks, relevance).typical_std_

        self.weights_ = [1 - self.share, self.share]
        if self.mix == "residual":
            residuals = target - self.process_.leave_one_out(data, target)
            self.trees_ = self._trees().fit(columns, residuals)
            self.weights_ = [1.0, 1.0]
        elif self.mix == "blend" or (self.mix == "auto" and len(self.tree_columns_) <= WIDE):
            folds = KFold(3, shuffle=True, random_state=self.random_state)
            held_out = self.process_.leave_one_out(data, target)
            apart = cross_val_predict(self._trees(), columns, target, cv=folds) - held_out
            share = float(np.clip(apart @ (target - held_out) / (apart @ apart or 1), 0, 1))
            self.weights_ = [1 - share, share]
        return self

    def predict(self, X: ArrayLike, return_std: bool = False) -> Any:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=PRECISIONS, reset=False)
        smooth = self.process_.predict(data, return_std)
        stepped = self.trees_.predict(data.take(self.tree_columns_, axis=1))
        values = (
            self.weights_[0] * (smooth[0] if return_std else smooth) + self.weights_[1] * stepped
        )
        return (values, smooth[1]) if return_std else values

    def _trees(self) -> QuickTrees:
        return QuickTrees(self.n_estimators, self.learning_rate, self.max_depth, self.random_state)
