"""All that a study found, gathered for its summary and its report."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from qspr.featurizers.compute import Features
from qspr.inputs.dataset import Dataset
from qspr.learn.intervals import MIN_RESIDUALS
from qspr.model.model import Model
from qspr.report.wording import describe_recipe
from qspr.search.nested import Outcome
from qspr.validation.metrics import Scores
from qspr.validation.plan import Plan
from qspr.validation.verdict import judge


@dataclass(frozen=True)
class Findings:
    dataset: Dataset
    plan: Plan
    outcome: Outcome
    model: Model
    features: Features
    """Of the winner."""
    scores: dict[str, Scores]
    baselines: dict[str, dict[str, Scores]]
    comparisons: dict[str, dict[str, Scores]]
    credit: str | None

    def parity(self) -> pd.DataFrame:
        """The honest predictions by row, with `measured` and the `score` that each is part of."""
        frames = [
            self.outcome.predictions[kind].assign(score=kind) for kind in self.plan.honest_folds()
        ]
        frame = pd.concat(frames).sort_index()
        return frame.assign(measured=self.dataset.y[frame.index])

    def notes(self) -> list[str]:
        notes = []
        if self.plan.shared:
            notes.append(
                f"{len(self.plan.shared)} of your test rows also stand among the training rows, "
                "which flatters the test score."
            )
        if np.isnan(self.outcome.half_width):
            notes.append(f"No intervals: a 95% interval needs at least {MIN_RESIDUALS} rows.")
        elif self.parity()["lower"].isna().any():
            notes.append(
                f"Some rows have no interval: their models had under {MIN_RESIDUALS} rows to "
                "calibrate on. The registered model has enough."
            )
        return notes

    def summary(self) -> dict[str, Any]:
        dataset, about, verdict = self.dataset, self.model.description, judge(self.scores)
        takes_smiles = len(about.layout.structure) == 1 and not about.layout.features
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
            "baselines": self.baselines,
            "comparisons": self.comparisons,
            "skipped": dataset.skipped,
            "in_train_and_test": self.plan.shared,
            "data_hash": about.data_hash,
            "example": dataset.inputs.labels[dataset.used[0]] if takes_smiles else None,
        }
