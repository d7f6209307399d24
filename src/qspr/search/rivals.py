"""Other ways of modelling the table, scored on the same folds. They choose nothing."""

from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from qspr.components import Recipe
from qspr.console import progress, say
from qspr.search.bench import Bench, Fit
from qspr.search.nested import run_together
from qspr.search.space import Space
from qspr.search.study import Search
from qspr.settings import SearchSettings
from qspr.validation.metrics import Scores
from qspr.validation.plan import Plan
from qspr.validation.scoring import score


@dataclass(frozen=True)
class Rival:
    recipe: Recipe
    """As chosen for the first honest fold."""
    predictions: dict[str, pd.Series]
    scores: dict[str, Scores]


def honest_scores(
    predictions: dict[str, pd.Series], y: np.ndarray, plan: Plan
) -> dict[str, Scores]:
    return {
        kind: score(kind, values.to_frame("prediction"), y, plan)
        for kind, values in predictions.items()
    }


def score_rivals(
    spaces: dict[str, Space], bench: Bench, plan: Plan, settings: SearchSettings, budget: int
) -> dict[str, Rival]:
    """A rival that has choices is searched in every fold. One that fails is left out."""
    folds = [fold for folds in plan.honest_folds().values() for fold in folds]
    searches = {
        label: [Search(space, plan.inner(fold.train), bench.y, settings, budget) for fold in folds]
        for label, space in spaces.items()
        if budget > 1 and not space.every_point(1)
    }
    run_together([one for some in searches.values() for one in some], bench, settings.timeout)
    recipes = {
        label: [search.best.recipe for search in searches.get(label, [])]
        or [space.recipe(space.defaults()[0])] * len(folds)
        for label, space in spaces.items()
    }
    fits = [Fit(*pair) for some in recipes.values() for pair in zip(some, folds, strict=True)]
    results = []
    with progress("Comparing", len(fits), "fits") as bar:
        for result in bench.run(fits):
            results.append(result)
            bar.update()

    rivals, remaining = {}, iter(results)
    for label in spaces:
        own = list(islice(remaining, len(folds)))
        if problem := next((entry.problem for entry in own if entry.problem), None):
            say(f"Leaving out the comparison '{label}': {problem}")
            continue
        parts = (
            pd.Series(one.predicted[0], fold.test) for one, fold in zip(own, folds, strict=True)
        )
        predictions = {
            kind: pd.concat(islice(parts, len(some))) for kind, some in plan.honest_folds().items()
        }
        rivals[label] = Rival(
            recipes[label][0], predictions, honest_scores(predictions, bench.y, plan)
        )
    return rivals
