"""Fox and Gordon-Taylor as baselines, where the target is the Tg of a composition."""

import re

import pandas as pd

from qspr.inputs.dataset import Dataset
from qspr.learn.mixing_rule import MixingRule
from qspr.search.rivals import honest_scores
from qspr.validation.metrics import Scores
from qspr.validation.plan import Plan

_TG = re.compile(r"(?<![a-z])t_?g(?![a-z])|glass", re.IGNORECASE)
_CELSIUS = re.compile(r"(?<![a-z])(deg)?c$|celsius|℃", re.IGNORECASE)
_MOST_COMPONENTS, _COLDEST_KELVIN = 60, 100


def mixing_rules(dataset: Dataset, plan: Plan) -> dict[str, dict[str, Scores]]:
    """Each component's Tg is fitted to the fold's training rows."""
    shares = dataset.inputs.shares().to_numpy()
    if not (_TG.search(dataset.target) and 1 < shares.shape[1] <= _MOST_COMPONENTS):
        return {}
    in_celsius = _CELSIUS.search(dataset.unit or dataset.target)
    kelvin = 273.15 * bool(in_celsius or dataset.y[plan.train].min() < _COLDEST_KELVIN)
    rivals = {}
    for label, rule in {"Fox": MixingRule(fox=True), "Gordon-Taylor": MixingRule()}.items():
        predictions = {}
        for kind, folds in plan.honest_folds().items():
            predictions[kind] = pd.concat(
                pd.Series(
                    rule.fit(shares[train], dataset.y[train] + kelvin).predict(shares[test]), test
                )
                - kelvin
                for train, test in folds
            )
        rivals[label] = honest_scores(predictions, dataset.y, plan)
    return rivals
