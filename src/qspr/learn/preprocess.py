"""Cleaning and scaling descriptors, learned from training rows alone."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.learn.columns import column_names, is_count

_OVERFLOW = 1e30  # trees work in single precision
_MAX_DEVIATIONS = 100


class Preprocessor(TransformerMixin, BaseEstimator):
    """Drops useless columns, fills gaps with the median, and standardises.

    A column goes when more than `max_missing` of it is missing or overflowing, when more than
    `max_constant` of it is one value, or when it correlates above `max_correlation` with an
    earlier one. `compress_tails` applies arcsinh about the median, so that one extreme molecule
    cannot dominate a column. Fingerprint counts are not rescaled.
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
        data = validate_data(self, X, dtype=float, ensure_all_finite=False, ensure_min_samples=2)
        data = _overflow_as_missing(data)
        counts = is_count(column_names(self, names))
        ordered = np.sort(data, axis=0)  # NaN sorts last
        present = np.isfinite(data).sum(axis=0)
        low, lower, median, upper, high = (
            np.take_along_axis(ordered, np.rint(share * (present - 1)).astype(int)[None], 0)[0]
            for share in (0, 0.25, 0.5, 0.75, 1)
        )
        varies = high - low > 1e-12 * np.maximum(abs(high), abs(low))
        constant_share = ((data == median) | np.isnan(data)).mean(axis=0)
        useful = (
            (1 - present / len(data) <= self.max_missing)
            & (constant_share <= self.max_constant)
            & (varies | counts)  # a substructure that training lacks still marks a row as new
        )
        if not (useful & varies).any():
            raise ValueError("no feature varies over the training rows")

        self.columns_ = np.flatnonzero(useful)
        self.median_, self.scaled_ = median[useful], ~counts[useful]
        quartile_spread = (upper - lower)[useful] / 1.349
        deviation = self._filled(data).std(axis=0)
        self.spread_ = np.where(quartile_spread > 1e-9 * deviation, quartile_spread, deviation)
        shaped = self._shaped(data)
        self.mean_ = np.where(self.scaled_, shaped.mean(axis=0), 0)
        self.scale_ = np.where(self.scaled_, shaped.std(axis=0), 1)
        if self.max_correlation < 1:
            kept = _uncorrelated(shaped, self.max_correlation)
            for name in ("columns_", "median_", "scaled_", "spread_", "mean_", "scale_"):
                setattr(self, name, getattr(self, name)[kept])
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=float, ensure_all_finite=False, reset=False)
        standard = (self._shaped(_overflow_as_missing(data)) - self.mean_) / self.scale_
        return np.clip(standard, -_MAX_DEVIATIONS, _MAX_DEVIATIONS)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        return column_names(self, input_features)[self.columns_]

    def _filled(self, data: np.ndarray) -> np.ndarray:
        kept = data[:, self.columns_]
        return np.where(np.isnan(kept), self.median_, kept)

    def _shaped(self, data: np.ndarray) -> np.ndarray:
        filled, scaled = self._filled(data), self.scaled_
        if self.compress_tails:
            centred = filled[:, scaled] - self.median_[scaled]
            filled[:, scaled] = np.arcsinh(centred / self.spread_[scaled])
        return filled

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _overflow_as_missing(data: np.ndarray) -> np.ndarray:
    return np.where(np.abs(data) < _OVERFLOW, data, np.nan)


def _uncorrelated(data: np.ndarray, threshold: float) -> np.ndarray:
    centred = data - data.mean(axis=0)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=0), 1e-300)
    kept = np.ones(data.shape[1], bool)
    for start in range(0, len(kept), 256):  # in blocks, to bound memory on wide tables
        block = start + np.flatnonzero(kept[start : start + 256])
        for column, close in zip(block, abs(unit[:, block].T @ unit) > threshold, strict=True):
            if kept[column]:
                kept[column + 1 :] &= ~close[column + 1 :]
    return kept
