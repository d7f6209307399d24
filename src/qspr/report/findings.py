"""All that a study found, gathered for its summary and its report."""

from collections import ChainMap
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from qspr.components import Recipe
from qspr.data.table import split_unit
from qspr.featurizers.compute import Features
from qspr.inputs.dataset import Dataset
from qspr.learn.equation import equation_of
from qspr.learn.intervals import MIN_RESIDUALS
from qspr.learn.pipeline import fit_pipeline, regressor_inputs, regressor_of, scaling_of
from qspr.model.model import Model
from qspr.report.explanation import Explanation
from qspr.report.formulas import equation_record
from qspr.report.wording import describe_recipe, with_unit
from qspr.search.nested import Outcome
from qspr.search.rivals import Rival
from qspr.settings import Settings
from qspr.validation.metrics import Scores
from qspr.validation.plan import Plan
from qspr.validation.verdict import judge


class Fitted(NamedTuple):
    """A recipe fitted on the training rows. The test rows have no part in it."""

    recipe: Recipe
    features: Features
    pipeline: Pipeline

    @property
    def input_names(self) -> np.ndarray:
        return regressor_inputs(self.pipeline, self.features.names)

    def inputs(self, rows: np.ndarray) -> np.ndarray:
        """What reaches the regressor."""
        return np.asarray(self.pipeline[:-1].transform(self.features.values[rows]))

    def unscaled_inputs(self, rows: np.ndarray) -> pd.DataFrame:
        """The same, before they were standardised."""
        means, scales = scaling_of(self.pipeline, self.features.names, self.input_names)
        return pd.DataFrame(self.inputs(rows) * scales + means, columns=self.input_names)


@dataclass(frozen=True)
class Findings:
    dataset: Dataset
    plan: Plan
    outcome: Outcome
    model: Model
    feature_sets: dict[str, Features]
    scores: dict[str, Scores]
    baselines: dict[str, dict[str, Scores]]
    comparisons: dict[str, Rival]
    settings: Settings
    scrambling: dict[str, Any] | None
    selected_once: Scores | None
    explanations: dict[str, Explanation] = field(default_factory=dict)

    @property
    def features(self) -> Features:
        return self.feature_sets[self.outcome.winner.recipe.features]

    @property
    def label(self) -> str:
        return self.settings.show.label or "This study"

    @property
    def quantity(self) -> str:
        """The target as an axis names it."""
        return with_unit(split_unit(self.dataset.target)[0], self.dataset.unit)

    def fitted(self, recipe: Recipe) -> Fitted:
        features, rows = self.feature_sets[recipe.features], self.plan.train
        pipeline = fit_pipeline(
            recipe, features.values[rows], features.columns, self.dataset.y[rows]
        )
        return Fitted(recipe, features, pipeline)

    @property
    def trained(self) -> Fitted:
        return Fitted(self.outcome.winner.recipe, self.features, self.outcome.trained)

    @cached_property
    def subset_searches(self) -> dict[str, Fitted]:
        """For each descriptor space, the best-subset search with the most terms."""
        trials = [
            trial
            for trial in self.outcome.trials
            if trial.state == "complete" and trial.recipe.model.option == "best_subset"
        ]
        several = len({trial.recipe.features for trial in trials}) > 1
        largest = {}
        for trial in sorted(trials, key=lambda trial: trial.recipe.model.params["n_terms"]):
            selector = trial.params["selector"]
            parts = [trial.recipe.features] * (several or selector == "none")
            largest[", ".join(parts + [selector] * (selector != "none"))] = trial.recipe
        return {label: self.fitted(recipe) for label, recipe in sorted(largest.items())}

    def meanings(self) -> dict[str, str]:
        parts = (featurizer.columns() for featurizer in self.model.featurizers)
        return dict(ChainMap(*parts))

    def equation_record(self) -> dict[str, Any] | None:
        equation = equation_of(self.model.predictor.pipeline, self.features.names)
        return equation and equation_record(equation, split_unit(self.dataset.target)[0])

    def parity(self) -> pd.DataFrame:
        """The honest predictions by row, with `measured` and the `score` that each is part of."""
        frames = [
            self.outcome.predictions[kind].assign(score=kind) for kind in self.plan.honest_folds()
        ]
        frame = pd.concat(frames).sort_index()
        return frame.assign(measured=self.dataset.y[frame.index])

    def notes(self) -> list[str]:
        notes = [*filter(None, [self.settings.show.note])]
        if self.settings.dataset.synthetic:
            notes.append("These rows are synthetic: they say nothing about any real material.")
        if self.plan.shared:
            notes.append(
                f"{len(self.plan.shared)} of your test rows have a duplicate or group-mate "
                "in training, "
                "which flatters the test score."
            )
        if not getattr(regressor_of(self.model.predictor.pipeline), "exhaustive_", True):
            notes.append("The columns were screened first: the subset search is not exhaustive.")
        if np.isnan(self.model.predictor.context.half_width):
            notes.append(f"No intervals: a 95% interval needs at least {MIN_RESIDUALS} rows.")
        elif self.parity()["lower"].isna().any():
            notes.append(
                f"Some rows have no interval: their models had under {MIN_RESIDUALS} rows to "
                "calibrate on. The registered model has enough."
            )
        return notes

    def summary(self) -> dict[str, Any]:
        dataset, about, verdict = self.dataset, self.model.description, judge(self.scores)
        takes_smiles = about.layout.structure and about.layout.structure == about.layout.columns
        return {
            "name": about.name,
            "target": about.target,
            "unit": about.unit,
            "trials": len(self.outcome.trials),
            "rows": {
                "read": len(dataset.table),
                "used": len(dataset.used),
                "skipped": len(dataset.skipped),
            },
            "verdict": verdict.word,
            "reasons": verdict.reasons,
            "notes": self.notes(),
            "validation": self.plan.describe(),
            "winner": describe_recipe(about.recipe),
            "params": self.outcome.winner.params,
            "scores": self.scores,
            "equation": self.equation_record(),
            "baselines": self.baselines,
            "comparisons": {label: rival.scores for label, rival in self.comparisons.items()},
            "label": self.settings.show.label,
            "published": self.settings.show.published or {},
            "selected_once": self.selected_once,
            "y_scrambling": self.scrambling,
            "skipped": dataset.skipped,
            "disagreeing_duplicates": dataset.disagreements(),
            "in_train_and_test": self.plan.shared,
            "data_hash": about.data_hash,
            "example": dataset.inputs.labels[dataset.used[0]] if takes_smiles else None,
        }
