"""Least squares on the few columns that predict best."""

from math import comb
from typing import Any, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from qspr.console import progress
from qspr.errors import InputError
from qspr.learn.columns import column_names

MAX_COLUMNS = 5000  # each depth of the search holds a Gram matrix
_SUBSETS_PER_SECOND = 2e9  # on one thread, where the bounds rule nothing out


class BestSubsetRegressor(RegressorMixin, BaseEstimator):
    """Finds the exact `top` subsets of each size up to `n_terms`, by leave-one-out Q².

    It predicts with the best of the largest size, whose columns are `support_` and whose score is
    `q2_`. That Q² chose the subset, so it is optimistic.

    A search of over `max_subsets` is refused. `screen=k` then makes it small, and no longer
    exhaustive, as SISSO does: each further term adds the k columns that correlate best with the
    residual of the best model so far.
    """

    def __init__(
        self,
        n_terms: int = 3,
        top: int = 3,
        screen: int | None = None,
        max_subsets: float = 5e11,
        n_jobs: int = -1,
        verbose: bool = True,
    ) -> None:
        self.n_terms = n_terms
        self.top = top
        self.screen = screen
        self.max_subsets = max_subsets
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: ArrayLike, y: ArrayLike, names: ArrayLike | None = None) -> Self:
        from qspr.learn.subsets.search import Ranked, best_subsets  # predicting needs no compiler

        for name in ("n_terms", "top", *["screen"] * (self.screen is not None)):
            if not isinstance(getattr(self, name), int | np.integer) or getattr(self, name) < 1:
                raise ValueError(f"{name} must be a whole number, 1 or more")
        data, target = validate_data(self, X, y, dtype=float, y_numeric=True, ensure_min_samples=3)
        usable, columns = _usable_columns(data)
        centred = target - target.mean()
        unit_y = centred / (np.linalg.norm(centred) or 1)
        sizes = range(1, min(self.n_terms, len(usable), len(data) - 2) + 1)
        pools = [min(len(usable), (self.screen or len(usable)) * size) for size in sizes]
        self.exhaustive_ = all(pool == len(usable) for pool in pools)
        subsets = sum(map(comb, pools, sizes))
        self._refuse_if_too_large(subsets, max(pools, default=0), len(sizes))

        self.models_: list[dict[str, Any]] = []
        pool: list[int] = []
        ranked: Ranked = []
        labels, residual = column_names(self, names), centred
        threads = effective_n_jobs(self.n_jobs)
        with progress("Subsets", subsets, "", delay=2 if self.verbose else np.inf) as bar:
            for size, count in zip(sizes, pools, strict=True):
                pool = _widened(pool, abs(columns @ residual), count, self.exhaustive_)
                ranked = best_subsets(
                    columns[pool], unit_y, size, self.top, ranked, threads, bar.update
                )
                for place, (press, subset) in enumerate(ranked, 1):
                    chosen = np.sort(usable[pool][list(subset)])
                    model = {"terms": size, "rank": place, "descriptors": list(labels[chosen])}
                    self.models_.append(model | {"q2": 1 - press} | _fitted(data, target, chosen))
                if not ranked:
                    break
                best = self.models_[-len(ranked)]
                residual = target - data[:, best["columns"]] @ best["coef"] - best["intercept"]
        if not self.models_:
            raise ValueError(
                "no column has a leave-one-out score: each is constant but for one row"
            )

        self.support_ = np.isin(np.arange(data.shape[1]), best["columns"])
        self.coef_ = np.zeros(data.shape[1])
        self.coef_[self.support_], self.intercept_ = best["coef"], best["intercept"]
        self.q2_ = best["q2"]
        return self

    @property
    def ranking_(self) -> pd.DataFrame:
        """One row for each model found, by size and then by Q²."""
        return pd.DataFrame(self.models_)

    def predict(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_

    def _refuse_if_too_large(self, subsets: int, columns: int, terms: int) -> None:
        if subsets <= self.max_subsets and (columns <= MAX_COLUMNS or terms == 1):
            return
        hours = min(subsets, 10**200) / _SUBSETS_PER_SECOND / effective_n_jobs(self.n_jobs) / 3600
        cost = f"are {subsets:.1e} subsets: up to {hours:,.2g} hours, unless you raise max_subsets"
        if subsets <= self.max_subsets:
            cost = f"need too much memory; the limit is {MAX_COLUMNS} columns"
        screen = max(k for k in range(1, 501) if comb(k * terms, terms) < 1e9 or k == 1)
        raise InputError(
            f"Too large a search. {terms} terms from {columns} columns {cost}. Use fewer terms, or "
            f"screen the columns first (screen={screen}, or model.screen={screen} on the command "
            "line), which is quick but not exhaustive."
        )


def _usable_columns(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Those that vary, and in more than one row: their positions, and each scaled to length 1."""
    centred = data - data.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    varying = np.flatnonzero(lengths > 1e-13 * np.linalg.norm(data, axis=0))
    columns = (centred[:, varying] / lengths[varying]).T
    free = (columns**2).max(axis=1, initial=0) + 1 / len(data) < 1 - 1e-10
    return varying[free], np.ascontiguousarray(columns[free])


def _widened(pool: list[int], strength: np.ndarray, count: int, everything: bool) -> list[int]:
    if everything:
        return list(range(count))
    strength[pool] = -1
    return pool + np.argsort(-strength, kind="stable")[: count - len(pool)].tolist()


def _fitted(data: np.ndarray, y: np.ndarray, chosen: np.ndarray) -> dict[str, Any]:
    means, scales = data[:, chosen].mean(axis=0), data[:, chosen].std(axis=0)
    standard, centred = (data[:, chosen] - means) / scales, y - y.mean()
    weights = np.linalg.lstsq(standard, centred)[0]
    errors, n = abs(centred - standard @ weights), len(y)
    rss = max(float(errors @ errors), 1e-300)
    return {
        "r2": 1 - rss / float(centred @ centred or 1),
        "aic": float(n * np.log(2 * np.pi * rss / n) + n + 2 * (len(chosen) + 1)),
        "mae": float(errors.mean()),
        "max_ae": float(errors.max()),
        "columns": chosen.tolist(),
        "coef": (weights / scales).tolist(),
        "intercept": float(y.mean() - means @ (weights / scales)),
    }
