"""What any model makes of its inputs: permutation importance, ALE curves and SHAP values."""

import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from qspr.learn.factors import Factors

Predict = Callable[[np.ndarray], np.ndarray]
_REPEATS, _BINS = 5, 10
_COALITIONS, _BACKGROUND_ROWS = 46, 6


class Shap(NamedTuple):
    values: np.ndarray
    """By row and factor, with a last column for all other inputs together."""
    base: float
    """With a row's values, it sums to that row's prediction."""


def permutation_importance(
    predict: Predict, X: np.ndarray, y: np.ndarray, factors: Factors, seed: int
) -> np.ndarray:
    """For each factor, how far the RMSE rises when it is shuffled: the median over repeats."""
    random, rows = np.random.default_rng(seed), np.tile(X, (_REPEATS, 1))
    shuffle = np.concatenate([random.permutation(len(X)) for _ in range(_REPEATS)])
    rises, usual = [], np.sqrt(np.mean((predict(X) - y) ** 2))
    for position, column in enumerate(factors.columns):
        predicted = predict(factors.only([position]).moved(rows, X[shuffle, column, None]))
        errors = predicted.reshape(_REPEATS, -1) - y
        rises.append(np.median(np.sqrt(np.mean(errors**2, axis=1))) - usual)
    return np.array(rises)


def accumulated_local_effects(
    predict: Predict, X: np.ndarray, factors: Factors, position: int
) -> tuple[np.ndarray, np.ndarray]:
    """One factor's quantiles, and its centred effect at each (Apley and Zhu 2020)."""
    factor, values = factors.only([position]), X[:, factors.columns[position]]
    # Most rows of a sparse column share one value, which must not take all of the bins.
    above = values[values > values.min()]
    if not len(above):
        return values[:1], np.zeros(1)
    steps = np.quantile(above, np.linspace(0, 1, _BINS + 1)[1:], method="inverted_cdf")
    edges = np.unique([values.min(), *steps])
    bins = np.searchsorted(edges, values).clip(1) - 1
    low, high = (predict(factor.moved(X, edges[bins + end, None])) for end in (0, 1))
    effects = np.append(0, np.cumsum(np.bincount(bins, high - low) / np.bincount(bins)))
    return edges, effects - np.interp(values, edges, effects).mean()


def shap_values(
    predict: Predict, X: np.ndarray, background: np.ndarray, factors: Factors, seed: int
) -> Shap:
    """Kernel SHAP over the factors. The rest of a row counts as one more, given by its number."""
    import shap

    background = background[:: -(-len(background) // _BACKGROUND_ROWS)]
    rows = np.vstack([X, background])
    coded = np.column_stack([rows[:, factors.columns], np.arange(len(rows))])

    def from_code(codes: np.ndarray) -> np.ndarray:
        return predict(factors.moved(rows[codes[:, -1].astype(int)], codes[:, :-1]))

    state = np.random.get_state()  # noqa: NPY002 (shap draws from the global generator)
    np.random.seed(seed)  # noqa: NPY002
    with warnings.catch_warnings(action="ignore"):
        explainer = shap.KernelExplainer(from_code, coded[len(X) :])
        values = explainer.shap_values(coded[: len(X)], nsamples=_COALITIONS, l1_reg=0, silent=True)
    np.random.set_state(state)  # noqa: NPY002
    return Shap(values, float(explainer.expected_value))
