"""The whole search, repeated for each outer fold, and the predictions that follow from it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd

from qspr.components import Recipe
from qspr.console import progress
from qspr.featurizers.compute import Features
from qspr.inputs.layout import Inputs
from qspr.learn.intervals import half_width
from qspr.model.predictor import Context, Predictor
from qspr.parallel import ordered_map
from qspr.search.bench import Bench
from qspr.search.space import Space
from qspr.search.study import Search, Trial
from qspr.settings import SearchSettings
from qspr.validation.plan import Plan
from qspr.validation.splits import Fold


@dataclass(frozen=True)
class Outcome:
    trials: list[Trial]
    """Of the final search, on all training rows."""
    winner: Trial
    predictions: dict[str, pd.DataFrame]
    """Prediction columns indexed by row, under `search`, `train`, and `nested` or `test`."""
    half_width: float
    """For a model refitted on all rows."""


def search_and_predict(
    space: Space,
    bench: Bench,
    inputs: Inputs,
    plan: Plan,
    settings: SearchSettings,
    budget: int,
    on_trial: Callable[[Trial], None],
) -> Outcome:
    final = Search(space, plan.inner(plan.train), bench.y, settings, budget, on_trial)
    outer = [
        Search(space, plan.inner(fold.train), bench.y, settings, budget) for fold in plan.outer
    ]
    run_together([final, *outer], bench, settings.timeout)

    def predicted(jobs: list[tuple[Recipe, Fold, float]]) -> pd.DataFrame:
        tasks = [
            (recipe, inputs, bench.features[recipe.features], bench.y[fold.train], fold, width)
            for recipe, fold, width in jobs
        ]
        return pd.concat(ordered_map(_predict_fold, tasks, bench.workers))

    def errors(frame: pd.DataFrame) -> np.ndarray:
        return frame["prediction"].to_numpy() - bench.y[frame.index]

    winner, predictions = final.best, {}
    residuals = np.concatenate(winner.errors)
    rows = np.concatenate([fold.test for fold in final.folds])
    predictions["search"] = pd.DataFrame({"prediction": bench.y[rows] + residuals}, index=rows)
    if outer:
        # A fold's intervals come from its own inner residuals: its test rows have no say.
        widths = [half_width(np.concatenate(search.best.errors)) for search in outer]
        recipes = [search.best.recipe for search in outer]
        predictions["nested"] = predicted([*zip(recipes, plan.outer, widths, strict=True)])
        residuals = errors(predictions["nested"])
    else:
        predictions["search"] = _described(predictions["search"], final, bench, inputs)

    everything = Fold(plan.train, np.concatenate([plan.train, plan.test]))
    both = predicted([(winner.recipe, everything, half_width(residuals))])
    predictions["train"] = both.loc[plan.train]
    if len(plan.test):
        predictions["test"] = both.loc[plan.test]
        residuals = np.concatenate([residuals, errors(predictions["test"])])
    return Outcome(final.trials, winner, predictions, half_width(residuals))


def run_together(searches: list[Search], bench: Bench, timeout: float | None) -> None:
    """Advance all searches in step. Under a time limit they get about equally far."""
    deadline = time.monotonic() + (timeout or np.inf)
    rounds = [search.next_fits() for search in searches]
    with progress("Searching", sum(search.budget for search in searches), "trials") as bar:
        while any(rounds):
            results = bench.run([fit for fits in rounds for fit in fits])
            for position, search in enumerate(searches):
                search.record(list(islice(results, len(rounds[position]))))
                if time.monotonic() > deadline:
                    search.stop_asking()
                rounds[position] = search.next_fits()
                done = sum(t.state != "running" for one in searches for t in one.trials)
                bar.update(done - bar.n)
            next(results, None)


def _predict_fold(
    recipe: Recipe, inputs: Inputs, features: Features, y: np.ndarray, fold: Fold, width: float
) -> pd.DataFrame:
    predictor = Predictor.fit(recipe, inputs.take(fold.train), features.take(fold.train), y, width)
    return predictor.predict(inputs.take(fold.test), features.take(fold.test)).set_axis(fold.test)


def _described(values: pd.DataFrame, search: Search, bench: Bench, inputs: Inputs) -> pd.DataFrame:
    """All prediction columns for the winner's inner folds, without fitting them again."""
    winner, frames = search.best, []
    features = bench.features[winner.recipe.features]
    for position, (train, test) in enumerate(search.folds):
        others = np.concatenate(winner.errors[:position] + winner.errors[position + 1 :])
        context = Context.fit(inputs.take(train), features.take(train), half_width(others))
        known = values.loc[test, "prediction"].to_numpy()
        frames.append(context.around(known, inputs.take(test), features.take(test)).set_axis(test))
    return pd.concat(frames)
