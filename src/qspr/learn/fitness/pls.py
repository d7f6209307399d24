"""PLS for every number of components in one pass, from products with X·Xᵀ alone."""

import numpy as np

from qspr.learn.compiler import compiled
from qspr.learn.fitness.folds import Folds, Gram


def pls_r2(folds: Folds, subset: np.ndarray | Gram, components: int) -> np.ndarray:
    """Cross-validated R² with 1 to `components` components. `subset` is a mask, or its Gram."""
    if isinstance(subset, Gram):
        source, chosen = subset.products, np.empty(0, np.intp)
    else:
        source, chosen = folds.columns, np.flatnonzero(subset)
    return 1 - _press(source, chosen, folds.y, folds.training, components) / folds.total


@compiled
def _press(
    source: np.ndarray, chosen: np.ndarray, y: np.ndarray, training: np.ndarray, components: int
) -> np.ndarray:
    """Test rows follow the training rows through each step, and so are predicted on the way."""
    press, scores = np.zeros(components), np.empty((components, y.shape[1]))
    for fold in range(len(y)):
        known, residual, first = training[fold], y[fold].copy(), 0.0
        for component in range(components):
            score = scores[component]
            score[:] = 0
            if len(chosen):
                for column in chosen:
                    _add(score, _dot(source[fold, column], residual, known), source[fold, column])
            else:
                for row in range(known):
                    _add(score, residual[row], source[fold, row])
            first = first or _dot(score, score, known)
            for earlier in range(2 * component):  # twice over, or rounding builds up
                other = scores[earlier % component]
                _add(score, -_dot(score, other, known), other)
            length = _dot(score, score, known)
            scale = 1 / np.sqrt(length) if length > 1e-26 * first else 0.0  # 0: no rank is left
            for row in range(len(score)):
                score[row] *= scale
            _add(residual, -_dot(score, residual, known), score)
            for row in range(known, len(residual)):
                press[component] += residual[row] ** 2
    return press


@compiled
def _dot(a: np.ndarray, b: np.ndarray, count: int) -> float:
    total = 0.0
    for i in range(count):
        total += a[i] * b[i]
    return total


@compiled
def _add(total: np.ndarray, weight: float, vector: np.ndarray) -> None:
    for i in range(len(total)):
        total[i] += weight * vector[i]
