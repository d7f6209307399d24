"""Column names. Pipelines pass bare arrays for speed, and the names beside them as `names`."""

import re

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator

PRECISIONS = (np.float64, np.float32)
"""Molecular descriptors come in single precision, and stay so."""
_COUNT = re.compile(r"[a-z]+\d*#\d+'*")


def column_names(estimator: BaseEstimator, names: ArrayLike | None) -> np.ndarray:
    """The names given, or those of the data frame that was fitted, or x0, x1, ..."""
    if names is None:
        names = getattr(estimator, "feature_names_in_", None)
    if names is None:
        names = [f"x{column}" for column in range(estimator.n_features_in_)]
    return np.asarray(names, object)


def is_count(names: np.ndarray) -> np.ndarray:
    """Which columns are slots of a fingerprint, named like `morgan2#17`."""
    return np.array(["#" in name and bool(_COUNT.fullmatch(name)) for name in names], bool)
