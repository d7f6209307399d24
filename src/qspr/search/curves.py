"""Learning curves: how a recipe's score grows with the rows that it is given."""

import numpy as np
import pandas as pd

from qspr.components import Recipe
from qspr.search.bench import Bench, Fit
from qspr.validation.plan import Plan
from qspr.validation.splits import Fold

_SHARES = (0.125, 0.25, 0.5)
_SMALL_TABLE, _SMALL_SHARES = 200, (0.2, 0.4, 0.6, 0.8, 1)
_FEWEST_ROWS, _SCORED_ROWS = 8, 200


def learning_curve(recipe: Recipe, bench: Bench, plan: Plan) -> pd.DataFrame:
    """R² on the fitted and on the held-out rows of the search's folds, by the rows fitted."""
    folds, random = plan.inner(plan.train), np.random.default_rng(plan.seed)
    shuffled = [random.permutation(fold.train) for fold in folds]
    cheap = len(plan.train) <= _SMALL_TABLE and not recipe.selectors
    points = []
    for share in _SMALL_SHARES if cheap else _SHARES:
        samples = [rows[: max(round(share * len(rows)), _FEWEST_ROWS)] for rows in shuffled]
        pairs = zip(samples, folds, strict=True)
        points.append([Fold(rows, np.append(f.test, rows[:_SCORED_ROWS])) for rows, f in pairs])
    if not cheap:  # the search has made these fits already, and kept their held-out rows alone
        points.append(folds)

    results = bench.run([Fit(recipe, fold) for point in points for fold in point])
    curve = []
    for point in points:
        found = [next(results) for _ in point]
        if not any(result.problem for result in found):
            rows = np.concatenate([fold.test for fold in point])
            fitted = np.concatenate([np.isin(fold.test, fold.train) for fold in point])
            errors = np.concatenate([result.predicted[0] for result in found]) - bench.y[rows]
            squares = pd.Series(errors**2, np.where(fitted, "fitted", "held out"))
            r2 = 1 - squares.groupby(level=0).mean() / bench.y[plan.train].var()
            curve.append({"rows": round(np.mean([len(fold.train) for fold in point])), **r2})
    next(results, None)
    return pd.DataFrame(curve, columns=["rows", "fitted", "held out"])
