"""A model's explanation, as numbers."""

from dataclasses import dataclass

import pandas as pd

from qspr.validation.plan import Plan


@dataclass(frozen=True)
class Explanation:
    """Its factors stand in order of importance."""

    importance: pd.Series
    followers: dict[str, int]
    """How many correlated descriptors move with each factor."""
    values: pd.DataFrame
    """The factors' values, in a sample of the training rows."""
    effects: dict[str, pd.Series]
    shap: pd.DataFrame | None
    """For some of those rows."""
    curve: pd.DataFrame


def judged_on_test(plan: Plan) -> bool:
    """Whether there are enough test rows to measure importance on."""
    return len(plan.test) >= 20
