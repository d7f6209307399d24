"""Cleaning and scaling descriptors, learned from training rows alone."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.columns import PRECISIONS, column_names, is_count

_OVERFLOW = 1e30  # trees work in single precision
_MAX_DEVIATIONS, _CLIPPED_DEVIATIONS = 100, 6
_BLOCK = 256  # columns at a time, to bound memory on wide tables


class Preprocessor(TransformerMixin, BaseEstimator):
    """Drops useless columns, fills gaps with the median, and standardises.

    A column goes when more than `max_missing` of it is missing or overflowing, when more than
    `max_constant` of it is one value, or when it correlates above `max_correlation` with an
    earlier one. `compress_tails` clips at six standard deviations, so that one extreme molecule
    cannot dominate a distance. Fingerprint counts are not rescaled.
    """

    def __init__(
        self,
        max_missing: float = 0.2,
        max_constant: float = 0.98,
        max_correlation: float = 0.98,
        compress_tails: bool = False,
    ) -> None:
        self.max_missing = max_missing
        self.max_constant = max_constant
        self.max_correlation = max_correlation
        self.compress_tails = compress_tails

    def fit(self, X: ArrayLike, y: object = None, names: ArrayLike | None = None) -> Self:
        data = validate_data(
            self, X, dtype=PRECISIONS, ensure_all_finite=False, ensure_min_samples=2
        )
        counts = is_count(column_names(self, names))
        blocks = (data[:, start : start + _BLOCK] for start in range(0, len(counts), _BLOCK))
        missing, constant, varies, median, mean, deviation = np.hstack([*map(_statistics, blocks)])
        # A substructure that training lacks still marks a row as new.
        useful = (missing <= self.max_missing) & (constant <= self.max_constant)
        useful &= (varies > 0) | counts
        if not varies[useful].any():
            raise ValueError("no feature varies over the training rows")

        self.columns_, self.median_ = np.flatnonzero(useful), median[useful]
        self.mean_ = np.where(counts, 0, mean)[useful]
        self.scale_ = np.where(counts, 1, deviation)[useful]
        most = _CLIPPED_DEVIATIONS if self.compress_tails else _MAX_DEVIATIONS
        self.limit_ = np.where(counts, _OVERFLOW, most)[useful]
        if self.max_correlation < 1:
            kept = uncorrelated(self._standardised(data), self.max_correlation)
            for name in ("columns_", "median_", "mean_", "scale_", "limit_"):
                setattr(self, name, getattr(self, name)[kept])
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._standardised(
            validate_data(self, X, dtype=PRECISIONS, ensure_all_finite=False, reset=False)
        )

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        return column_names(self, input_features)[self.columns_]

    def _standardised(self, data: np.ndarray) -> np.ndarray:
        kept = data.take(self.columns_, axis=1)
        median, mean, scale, limit = np.array(
            [self.median_, self.mean_, self.scale_, self.limit_], kept.dtype
        )
        np.copyto(kept, median, where=~(abs(kept) < _OVERFLOW))
        kept -= mean
        kept /= scale
        return np.asarray(kept.clip(-limit, limit, out=kept))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _statistics(data: np.ndarray) -> np.ndarray:
    """In rows: the shares missing and constant, whether it varies, median, mean and deviation."""
    ordered = np.array(data.T, order="C")
    gaps = ~(abs(ordered) < _OVERFLOW)
    ordered[gaps] = np.inf
    ordered.sort()
    last = np.maximum(len(data) - gaps.sum(axis=1) - 1, 0)
    ordered[:, 0][gaps.all(axis=1)] = 0
    low, median, high = (
        ordered[np.arange(len(last)), np.rint(share * last).astype(int)] for share in (0, 0.5, 1)
    )
    np.copyto(ordered, median[:, None], where=np.isinf(ordered))
    rounding = max(1e-12, 10 * np.finfo(data.dtype).eps)
    varies = high - low > rounding * np.maximum(abs(high), abs(low))
    constant = (ordered == median[:, None]).mean(axis=1)
    precise = ordered.astype(float)
    mean = precise.mean(axis=1)
    precise -= mean[:, None]
    deviation = np.sqrt(np.vecdot(precise, precise) / len(data))
    return np.array([gaps.mean(axis=1), constant, varies, median, mean, deviation])


def uncorrelated(data: np.ndarray, threshold: float) -> np.ndarray:
    centred = data - data.mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-30)
    kept = np.ones(data.shape[1], bool)
    for start in range(0, len(kept), _BLOCK):
        block = start + np.flatnonzero(kept[start : start + _BLOCK])
        for column, close in zip(block, abs(unit[:, block].T @ unit) > threshold, strict=True):
            if kept[column]:
                kept[column + 1 :] &= ~close[column + 1 :]
    return kept
