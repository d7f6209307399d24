"""Stepwise multiple linear regression (Efroymson 1960)."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import stats
from sklearn.utils.validation import validate_data

from qspr.learn.columns import column_names
from qspr.learn.least_squares import regress
from qspr.learn.selector import Selector

_TOLERANCE = 1e-4  # the least share of a column's variance that the chosen ones must leave


class StepwiseSelector(Selector):
    """Adds the column with the largest partial F while its p is below `p_enter`, and after each
    step removes any whose p has risen above `p_remove`. The first column always enters.

    After fitting, `table_` has each term's coefficient, standard error, t, p and VIF, and `r_`,
    `s_` and `f_` describe the fit. The same rows chose the terms, so these are optimistic.
    """

    def __init__(self, max_terms: int = 5, p_enter: float = 0.05, p_remove: float = 0.1) -> None:
        self.max_terms = max_terms
        self.p_enter = p_enter
        self.p_remove = p_remove

    def fit(self, X: ArrayLike, y: ArrayLike, names: ArrayLike | None = None) -> Self:
        if not (isinstance(self.max_terms, int | np.integer) and self.max_terms >= 1):
            raise ValueError("max_terms must be a whole number, 1 or more")
        if not 0 < self.p_enter <= self.p_remove <= 1:
            raise ValueError("p_enter must be above 0, and p_remove between p_enter and 1")
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True, ensure_min_samples=3)
        chosen: list[int] = []
        visited = set()
        while len(chosen) < min(self.max_terms, len(data) - 2) and frozenset(chosen) not in visited:
            visited.add(frozenset(chosen))
            column, p = _best_addition(data, target, chosen)
            if chosen and not p < self.p_enter:
                break
            chosen.append(column)
            while len(chosen) > 1:
                p_values = regress(data[:, chosen], target, chosen).table["p"].to_numpy()[1:]
                if not p_values.max() > self.p_remove:
                    break
                del chosen[p_values.argmax()]
        self.support_ = np.isin(np.arange(data.shape[1]), chosen)
        table, self.r_, self.s_, self.f_ = regress(
            data[:, chosen], target, column_names(self, names)[chosen]
        )
        self._table = table.to_dict("split")  # a saved model holds plain types only
        return self

    @property
    def table_(self) -> pd.DataFrame:
        return pd.DataFrame(**self._table)


def _best_addition(data: np.ndarray, y: np.ndarray, chosen: list[int]) -> tuple[int, float]:
    centred, residual = data - data.mean(axis=0), y - y.mean()
    basis = np.linalg.qr(centred[:, chosen]).Q
    total = residual @ residual
    residual = residual - basis @ (residual @ basis)
    whole = (centred**2).sum(axis=0)
    left = whole - ((basis.T @ centred) ** 2).sum(axis=0)
    free = (left > _TOLERANCE * whole) & (np.ptp(data, axis=0) > 0)
    if not free.any() and not chosen:
        raise ValueError("no feature varies over the training rows")
    gains = np.where(free, (residual @ centred) ** 2 / np.where(free, left, 1), -1)
    best, freedom = int(gains.argmax()), len(y) - len(chosen) - 2
    if gains[best] <= 1e-20 * total:
        return best, 1.0
    f = gains[best] * freedom / max(residual @ residual - gains[best], 1e-300)
    return best, float(stats.f.sf(f, 1, freedom))
