"""Linearly independent descriptor generation (Kanda, Fujii and Oguchi 2019)."""

from collections import Counter
from itertools import combinations
from math import comb
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.errors import InputError, unknown
from qspr.learn.collinearity import explained_columns
from qspr.learn.columns import column_names

MAX_GENERATED = 25_000
Powers = dict[str, int]
"""A product, as each quantity's exponent."""


class DescriptorGenerator(TransformerMixin, BaseEstimator):
    """Products of up to `order` columns, less those that simpler ones explain.

    A column named `x^-1` beside `x` is known as its inverse. `quantities` limits the products to
    those columns and their inverses. Near collinearity is 1 − R² below `tolerance`.

    After fitting, `powers_` holds each surviving expression by name, and `relations_` a formula
    for each that was removed.
    """

    takes_raw_values: ClassVar[bool] = True  # products of standardised columns would mean nothing

    def __init__(
        self, order: int = 2, quantities: list[str] | None = None, tolerance: float = 1e-7
    ) -> None:
        self.order = order
        self.quantities = quantities
        self.tolerance = tolerance

    def fit(self, X: ArrayLike, y: object = None, names: ArrayLike | None = None) -> Self:
        if not (isinstance(self.order, int) and 1 <= self.order <= 12):
            raise ValueError("order must be a whole number from 1 to 12")
        data = validate_data(self, X, dtype=float, ensure_all_finite=False, ensure_min_samples=2)
        factors = self._factors(list(column_names(self, names)))
        if (count := comb(len(factors) + self.order, self.order) - 1) > MAX_GENERATED:
            raise InputError(
                f"Products of {len(factors)} columns up to order {self.order} come to {count:,}, "
                f"and the limit is {MAX_GENERATED:,}. Lower the order, or name some `quantities`."
            )
        kept: dict[str, tuple[int, ...]] = {}
        self.relations_: list[dict[str, Any]] = []
        for order in range(1, self.order + 1):
            products = kept | _next_products(factors, set(kept.values()), order)
            values = _filled(_multiplied(data, list(products.values())))
            labels = list(products)
            removed = explained_columns(values, len(kept), self.tolerance) if labels else {}
            self.relations_ += [_relation(values, labels, *one) for one in removed.items()]
            kept = {name: products[name] for i, name in enumerate(labels) if i not in removed}
        self.products_ = [list(columns) for columns in kept.values()]
        self.powers_ = {name: _powers(factors, columns) for name, columns in kept.items()}
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        data = validate_data(self, X, dtype=float, ensure_all_finite=False, reset=False)
        return _multiplied(data, self.products_)

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> np.ndarray:
        return np.array(list(self.powers_), object)

    def _factors(self, names: list[str]) -> dict[int, tuple[str, int]]:
        """The columns to multiply, each as a quantity and its exponent."""
        for name in set(self.quantities or []) - set(names):
            raise unknown("column", name, names)
        factors = {
            column: (name[:-3], -1) if name.endswith("^-1") and name[:-3] in names else (name, 1)
            for column, name in enumerate(names)
        }
        return {i: one for i, one in factors.items() if one[0] in (self.quantities or [one[0]])}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _next_products(
    factors: dict[int, tuple[str, int]], kept: set[tuple[int, ...]], order: int
) -> dict[str, tuple[int, ...]]:
    """Products of this order whose every part survived: a relation also rules out its multiples."""
    products = {}
    for stem in sorted(one for one in kept if len(one) == order - 1) if order > 1 else [()]:
        for columns in ((*stem, last) for last in factors if last >= max(stem, default=0)):
            powers = _powers(factors, columns)
            cancels = sum(map(abs, powers.values())) < order
            if not cancels and (order == 1 or kept.issuperset(combinations(columns, order - 1))):
                parts = (name if n == 1 else f"{name}^{n}" for name, n in powers.items())
                products["*".join(parts)] = columns
    return products


def _powers(factors: dict[int, tuple[str, int]], columns: tuple[int, ...]) -> Powers:
    powers: Counter[str] = Counter()
    for name, exponent in map(factors.__getitem__, columns):
        powers[name] += exponent
    return dict(sorted(powers.items()))


def _multiplied(data: np.ndarray, products: list[Any]) -> np.ndarray:
    width = max(map(len, products), default=1)
    padded = np.array([[*columns, *[-1] * (width - len(columns))] for columns in products], int)
    with np.errstate(all="ignore"):
        return np.column_stack([data, np.ones(len(data))])[:, padded.reshape(-1, width)].prod(
            axis=2
        )


def _filled(values: np.ndarray) -> np.ndarray:
    sound = np.abs(values) < 1e100
    means = np.where(sound, values, 0).sum(axis=0) / np.maximum(sound.sum(axis=0), 1)
    return np.where(sound, values, means)


def _relation(
    values: np.ndarray, names: list[str], column: int, terms: list[int]
) -> dict[str, Any]:
    design, target = np.column_stack([np.ones(len(values)), values[:, terms]]), values[:, column]
    sizes = np.linalg.norm(design, axis=0)
    intercept, *weights = np.linalg.lstsq(design / sizes, target)[0] / sizes
    size = np.abs(target).max()
    return {
        "removed": names[column],
        "intercept": float(intercept) if abs(intercept) > 1e-9 * size else 0.0,
        "coefficients": {names[term]: float(w) for term, w in zip(terms, weights, strict=True)},
        "exact": bool(np.abs(design @ [intercept, *weights] - target).max() <= 1e-9 * size),
    }
