"""What to make next: compositions that reach a goal, or the best of the user's candidates."""

from os import PathLike

import numpy as np
import pandas as pd

from qspr.console import say
from qspr.errors import InputError, unknown
from qspr.model.design_space import Bounds, DesignSpace
from qspr.model.goal import Goal
from qspr.model.model import Model, Rows
from qspr.report.wording import number
from qspr.workflows.predict import load_model, prediction_table

_RANKINGS = ("prediction", "improvement")
_STEPS = (0.15, 0.1, 0.05, 0.03, 0.015, 0.007)  # in ranges of each column
_POPULATION, _PARENTS = 400, 40
_REACHED = 0.01  # in standard deviations of the target
_APART = 0.05


def suggest(
    model: Model | str | PathLike[str],
    goal: str | float,
    candidates: Rows | None = None,
    *,
    bounds: Bounds | None = None,
    count: int | None = None,
    by: str = "prediction",
    sheet: str | None = None,
) -> pd.DataFrame:
    """The best rows first, with the prediction columns. `goal` is "min", "max" or a value."""
    aim = Goal.parse(goal)
    if by not in _RANKINGS:
        raise unknown("ranking", by, _RANKINGS)
    if count is not None and count < 1:
        raise InputError("--count must be 1 or more.")
    if candidates is not None and bounds:
        raise InputError("Bounds are for compositions that qspr makes up, not for --candidates.")
    model = model if isinstance(model, Model) else load_model(model)
    measured = model.training[model.description.target].to_numpy()
    if by == "improvement" and np.isnan(model.predictor.context.half_width):
        raise InputError("Expected improvement needs intervals, and this model has too few rows.")
    if candidates is None:
        found = _designed(model, aim, DesignSpace.of(model, bounds or {}), count or 5, by)
    else:
        found = prediction_table(model, candidates, sheet)
    loss = aim.loss(found["prediction"].to_numpy())
    found["expected_improvement"] = aim.expected_improvement(found, measured)
    if not aim.direction and np.isfinite(loss).any():
        found["reached"] = loss <= _REACHED * measured.std()
        if candidates is not None:  # they cannot be adjusted, so their intervals must do
            found["reached"] |= (found["lower"] <= aim.value) & (aim.value <= found["upper"])
        if not found["reached"].any():
            where = (
                "the bounds and the model's domain" if candidates is None else "these candidates"
            )
            nearest = number(found["prediction"].iloc[np.nanargmin(loss)], 4)
            say(
                f"The goal {aim.value:g} is unreachable within {where}. The nearest attainable "
                + f"value is {nearest} {model.description.unit}".strip()
                + "."
            )
    gain = found["expected_improvement"] * (by == "improvement")
    order = np.lexsort([loss, -gain.fillna(0), np.isnan(loss)])
    return found.iloc[order[:count]].reset_index(drop=True)


def _designed(model: Model, goal: Goal, space: DesignSpace, count: int, by: str) -> pd.DataFrame:
    """Evolves the training rows, in ever smaller steps, and never out of the domain."""
    random, measured = np.random.default_rng(0), model.training[model.description.target].to_numpy()
    start = space.known.to_numpy(float)
    fresh = space.feasible(start[random.permutation(len(start))[: 5 * _POPULATION]])
    parents, rows, losses = fresh, fresh[:0], np.empty(0)
    good_enough = -np.inf if goal.direction or by != "prediction" else _REACHED * measured.std()
    for step in (*_STEPS, 0):
        if len(fresh):
            found = model.predict(space.table(fresh), workers=1)
            loss = goal.loss(found["prediction"].to_numpy())
            loss = loss if by == "prediction" else -goal.expected_improvement(found, measured)
            inside = found["in_domain"].to_numpy()
            rows, losses = np.vstack([rows, fresh[inside]]), np.append(losses, loss[inside])
        if len(rows):
            parents = rows[_distinct(rows, losses, space, _PARENTS, _APART / 2)]
        if len(parents):
            fresh = space.varied(random.choice(parents, _POPULATION), step, random)
    if not len(rows):
        raise InputError("The goal is unreachable: nothing within the bounds is in the domain.")
    if (reached := losses <= good_enough).any():
        rows, losses = rows[reached], losses[reached]
    widest_first = (_distinct(rows, losses, space, count, apart * _APART) for apart in (4, 2))
    choices = (some for some in widest_first if len(some) == count and reached.any())
    chosen = next(choices, None) or _distinct(rows, losses, space, count, _APART)
    return prediction_table(model, space.table(rows[chosen]))


def _distinct(
    rows: np.ndarray, losses: np.ndarray, space: DesignSpace, count: int, apart: float
) -> list[int]:
    """The best rows that each differ from the others, by `apart` of some column's range."""
    scaled = rows / np.maximum(space.high - space.low, 1e-12)
    left, chosen = np.argsort(losses, kind="stable"), list[int]()
    while len(left) and len(chosen) < count:
        chosen.append(left[0])
        left = left[abs(scaled[left] - scaled[left[0]]).max(axis=1) >= apart]
    return chosen
