"""A quick XGBoost for tables of thousands of columns."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin

from qspr.learn.preprocess import uncorrelated

WIDE = 100  # columns
_COLUMNS_PER_TREE = 80
_SAMPLE_ROWS = 200
_ALIKE = 0.98


class QuickTrees(RegressorMixin, BaseEstimator):
    """On a wide table, a sample of rows sets the bins and drops the columns that repeat others.

    XGBoost's time goes with all the columns that it is given, however few each tree may use.
    """

    def __init__(
        self, n_estimators: int, learning_rate: float, max_depth: int, random_state: int | None
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.random_state = random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        import xgboost

        self.columns_, options = np.arange(X.shape[1]), dict[str, Any](nthread=1, max_bin=256)
        if X.shape[1] > WIDE:
            rows = np.random.default_rng(self.random_state).permutation(len(X))
            sample = X[rows[: max(_SAMPLE_ROWS, len(X) // 8)]]
            self.columns_ = np.flatnonzero(uncorrelated(sample, _ALIKE))
            options["max_bin"] = 32
            options["ref"] = xgboost.QuantileDMatrix(sample.take(self.columns_, axis=1), **options)
        data = xgboost.QuantileDMatrix(X.take(self.columns_, axis=1), y, **options)
        parameters = {
            "eta": self.learning_rate,
            "max_depth": self.max_depth,
            "colsample_bytree": min(_COLUMNS_PER_TREE / len(self.columns_), 1),
            "subsample": 0.7,
            "min_child_weight": 2,
            "max_bin": options["max_bin"],
            "nthread": 1,
            "seed": self.random_state or 0,
        }
        booster = xgboost.train(parameters, data, self.n_estimators)
        self.gains_ = np.zeros(X.shape[1])
        for name, gain in booster.get_score(importance_type="total_gain").items():
            self.gains_[self.columns_[int(name[1:])]] = gain
        self.model_ = bytes(booster.save_raw())  # the one format that XGBoost keeps stable
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        import xgboost

        booster = xgboost.Booster({"nthread": 1}, model_file=bytearray(self.model_))
        return np.asarray(booster.inplace_predict(X.take(self.columns_, axis=1)), float)
