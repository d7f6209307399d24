"""A linear model's equation, in the original units of its descriptors and its target."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline

from qspr.learn.lidg import Powers
from qspr.learn.pipeline import regressor_inputs, regressor_of, scaling_of


class Term(NamedTuple):
    name: str
    coefficient: float
    powers: Powers


class Equation(NamedTuple):
    terms: list[Term]
    """The most influential first."""
    intercept: float

    @property
    def quantities(self) -> list[str]:
        return sorted({quantity for term in self.terms for quantity in term.powers})

    def evaluate(self, values: dict[str, np.ndarray]) -> np.ndarray:
        products = (
            term.coefficient * np.prod([values[q] ** float(n) for q, n in term.powers.items()], 0)
            for term in self.terms
        )
        return self.intercept + np.sum(list(products), axis=0)


def equation_of(pipeline: Pipeline, names: np.ndarray) -> Equation | None:
    """None unless the model is linear in its descriptors."""
    regressor = regressor_of(pipeline)
    if not hasattr(regressor, "coef_") or pipeline["preprocess"].compress_tails:
        return None
    columns = regressor_inputs(pipeline, names)
    return in_original_units(pipeline, names, columns, regressor.coef_, regressor.intercept_)


def in_original_units(
    pipeline: Pipeline, names: np.ndarray, columns: ArrayLike, weights: ArrayLike, intercept: float
) -> Equation:
    """Undo the pipeline's scaling, for `weights` on some `columns` that its regressor sees."""
    means, scales = scaling_of(pipeline, names, columns)
    powers = getattr(pipeline[0], "powers_", {})
    scaler = getattr(pipeline[-1], "transformer_", None)
    y_mean, y_scale = (scaler.mean_[0], scaler.scale_[0]) if scaler else (0.0, 1.0)
    standard, labels = np.ravel(weights), np.asarray(columns).tolist()
    slopes = y_scale * standard / scales
    terms = [
        Term(labels[i], float(slopes[i]), powers.get(labels[i], _as_powers(labels[i])))
        for i in np.argsort(-abs(standard), kind="stable")
        if standard[i]
    ]
    return Equation(terms, float(y_mean + y_scale * intercept - slopes @ means))


def _as_powers(name: str) -> Powers:
    return {name[:-3]: -1} if name.endswith("^-1") else {name: 1}
