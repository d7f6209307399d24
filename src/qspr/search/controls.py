"""Controls: what the search finds in a scrambled target, and how much selecting once flatters."""

from dataclasses import replace

import numpy as np
import pandas as pd

from qspr.console import progress
from qspr.featurizers.compute import Features
from qspr.learn.pipeline import Front, complete, predict_from_inputs, regressor_inputs
from qspr.learn.selector import Selector
from qspr.parallel import one_thread
from qspr.search.bench import Bench
from qspr.search.nested import Outcome
from qspr.search.rivals import score_rivals
from qspr.search.space import Space
from qspr.settings import SearchSettings
from qspr.validation.metrics import Scores
from qspr.validation.plan import Plan
from qspr.validation.scoring import score


def y_scrambling(
    space: Space, bench: Bench, plan: Plan, settings: SearchSettings, budget: int, count: int
) -> dict[str, object] | None:
    """Nested R² on the training rows, for the true target and for `count` shuffles of it.

    Selection and tuning are repeated for each.
    """
    if not count:
        return None
    brief = replace(plan, test=plan.test[:0], outer=plan.inner(plan.train))
    random, y, r2 = np.random.default_rng(plan.seed), bench.y, []
    with progress("Scrambling", count + 1, "targets") as bar:
        for _ in range(count + 1):
            found = score_rivals({"scrambled": space}, replace(bench, y=y), brief, settings, budget)
            r2 += [rival.scores["nested"]["r2"] for rival in found.values()]
            y = y.copy()
            y[plan.train] = random.permutation(y[plan.train])
            bar.update()
    return {"true": r2[0], "scrambled": r2[1:]}


def selected_once(outcome: Outcome, features: Features, y: np.ndarray, plan: Plan) -> Scores | None:
    """The outer folds' score with the columns chosen beforehand, on all rows, as many papers do."""
    if not plan.outer or not isinstance(outcome.trained[-2], Selector):
        return None
    recipe, inputs = outcome.winner.recipe, outcome.trained[:-1].transform(features.values)
    names, parts = regressor_inputs(outcome.trained, features.names), []
    blocks = np.array([features.columns.get(name, 0) for name in names])
    with one_thread():
        for train, test in plan.outer:
            pipeline = complete(Front([], inputs[train], names, blocks), recipe, y[train])
            parts.append(
                pd.DataFrame({"prediction": predict_from_inputs(pipeline, inputs[test])}, test)
            )
    return score("nested", pd.concat(parts), y, plan)
