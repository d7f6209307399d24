"""The whole search, repeated for each outer fold, and the predictions that follow from it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from qspr.components import Recipe
from qspr.console import progress
from qspr.errors import InputError
from qspr.featurizers.compute import Features
from qspr.inputs.layout import Inputs
from qspr.learn.intervals import half_width
from qspr.learn.pipeline import fit_pipeline, predict, predict_with_spread
from qspr.model.predictor import Context, Predictor
from qspr.parallel import ordered_map
from qspr.search.bench import Bench, Fit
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
    trained: Pipeline
    """The winner, fitted on the training rows."""
    refitted: Predictor
    """The winner, fitted on all rows."""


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
    # With nothing to choose, a fold needs no search of its own.
    searched = plan.outer if final.budget > 1 else []
    outer = [Search(space, plan.inner(f.train), bench.y, settings, budget) for f in searched]
    run_together([final, *outer], bench, settings.timeout)
    winner, y = final.best, bench.y

    recipes = [search.best.recipe for search in outer] or [winner.recipe] * len(plan.outer)
    fits = [Fit(*pair) for pair in zip(recipes, plan.outer, strict=True)]
    # The rows of predictions.csv: the outer folds, or else the winner's inner ones.
    fits = fits or [Fit(winner.recipe, fold) for fold in final.folds]
    predicted = _predicted(fits, bench)
    errors = [
        _relative_errors(one, y[fit.fold.test]) for one, fit in zip(predicted, fits, strict=True)
    ]
    # A fold's own errors have no say in its intervals.
    widths = [half_width(search.best.relative_errors) for search in outer] or [
        half_width(np.concatenate(errors[:i] + errors[i + 1 :])) for i in range(len(fits))
    ]
    tasks = [
        (inputs, bench.features[fit.recipe.features].value, fit.fold, *rest)
        for fit, *rest in zip(fits, predicted, widths, strict=True)
    ]
    rows = np.concatenate([fold.test for fold in final.folds])
    frames = {"search": _bare(y[rows] + np.concatenate(winner.errors), rows)}
    frames["nested" if plan.outer else "search"] = pd.concat(ordered_map(_described, tasks, 1))

    shared = bench.features[winner.recipe.features]
    features, everything = shared.value, np.union1d(plan.train, plan.test)
    jobs = [
        (winner.recipe, shared, rows, y[rows])
        for rows in [plan.train, *[everything] * bool(len(plan.test))]
    ]
    trained, *refitted = ordered_map(_fitted, jobs, bench.workers)
    frames["train"] = _bare(predict(trained, features.values[plan.train]), plan.train)
    if len(plan.test):
        tested = predict_with_spread(trained, features.values[plan.test])
        width = half_width(np.concatenate(errors))
        frames["test"] = _described(inputs, features, Fold(plan.train, plan.test), tested, width)
        errors.append(_relative_errors(tested, y[plan.test]))
    width = half_width(np.concatenate(errors))
    context = Context.fit(inputs.take(everything), features.take(everything), width)
    predictor = Predictor(refitted[0] if refitted else trained, context)
    return Outcome(final.trials, winner, frames, trained, predictor)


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


def _predicted(fits: list[Fit], bench: Bench) -> list[np.ndarray]:
    predicted = []
    with progress("Validating", len(fits), "folds") as bar:
        for result in bench.run(fits):
            if result.problem:
                raise InputError(f"The model chosen for a fold failed on it: {result.problem}")
            predicted.append(result.predicted)
            bar.update()
    return predicted


def _relative_errors(predicted: np.ndarray, measured: np.ndarray) -> np.ndarray:
    return (predicted[0] - measured) / predicted[1]


def _bare(values: np.ndarray, rows: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"prediction": values}, index=rows)


def _fitted(recipe: Recipe, features: Features, rows: np.ndarray, y: np.ndarray) -> Pipeline:
    return fit_pipeline(recipe, features.values[rows], features.columns, y)


def _described(
    inputs: Inputs, features: Features, fold: Fold, predicted: np.ndarray, width: float
) -> pd.DataFrame:
    """All prediction columns for a fold's test rows."""
    context = Context.fit(inputs.take(fold.train), features.take(fold.train), width)
    frame = context.around(predicted, inputs.take(fold.test), features.take(fold.test))
    return frame.set_axis(fold.test)
