"""From predictions by row to the scores that a study reports."""

import numpy as np
import pandas as pd

from qspr.validation.metrics import Scored, Scores, bootstrap_intervals, scores
from qspr.validation.plan import Plan


def score(kind: str, predictions: pd.DataFrame, y: np.ndarray, plan: Plan) -> Scores:
    """Honest kinds also get bootstrap intervals, and the coverage of their prediction intervals."""
    folds = plan.folds()[kind]
    rows = np.concatenate([fold.test for fold in folds])
    sizes = [len(fold.test) for fold in folds]
    frame = predictions.loc[rows]
    scored = Scored(
        measured=y[rows],
        predicted=frame["prediction"].to_numpy(),
        training_mean=np.repeat([y[fold.train].mean() for fold in folds], sizes),
        training_variance=np.repeat([y[fold.train].var() for fold in folds], sizes),
    )
    result = scores(scored)
    if kind not in plan.honest_folds():
        return result
    if "lower" in frame:
        bounded = frame.assign(measured=y[rows]).dropna(subset="lower")
        covered = bounded["measured"].between(bounded["lower"], bounded["upper"])
        width = bounded["upper"] - bounded["lower"]
        result["coverage"] = float(covered.mean()) if len(bounded) else None
        result["width"] = float(width.mean()) if len(bounded) else None
    return result | {"ci95": bootstrap_intervals(scored, plan.groups[rows], plan.seed)}
