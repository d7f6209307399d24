"""Other ways of modelling the table, scored on the same folds. They choose nothing."""

import numpy as np
import pandas as pd

from qspr.console import progress
from qspr.errors import InputError
from qspr.search.bench import Bench, Fit
from qspr.search.nested import run_together
from qspr.search.space import Space
from qspr.search.study import Search
from qspr.settings import SearchSettings
from qspr.validation.plan import Plan


def predict_rivals(
    rivals: dict[str, Space], bench: Bench, plan: Plan, settings: SearchSettings, budget: int
) -> dict[str, dict[str, pd.Series]]:
    """Each rival's honest predictions by row. One that has choices is searched in every fold."""
    folds = [(kind, fold) for kind, folds in plan.honest_folds().items() for fold in folds]
    searches = {
        label: [Search(space, plan.inner(f.train), bench.y, settings, budget) for _, f in folds]
        for label, space in rivals.items()
        if budget > 1 and not space.every_point(1)
    }
    run_together([one for some in searches.values() for one in some], bench, settings.timeout)

    fits = []
    for label, space in rivals.items():
        chosen = [search.best.recipe for search in searches.get(label, [])]
        recipes = chosen or [space.recipe(space.defaults()[0])] * len(folds)
        fits += [Fit(recipe, fold) for recipe, (_, fold) in zip(recipes, folds, strict=True)]
    places = [(label, kind, fold) for label in rivals for kind, fold in folds]
    predictions: dict[str, dict[str, pd.Series]] = {label: {} for label in rivals}
    with progress("Comparing", len(fits), "fits") as bar:
        for (label, kind, fold), (values, problem) in zip(places, bench.run(fits), strict=True):
            if problem:
                raise InputError(f"The comparison '{label}' failed: {problem}")
            so_far = predictions[label].get(kind, pd.Series(np.empty(0), np.empty(0, int)))
            predictions[label][kind] = pd.concat([so_far, pd.Series(values, fold.test)])
            bar.update()
    return predictions
