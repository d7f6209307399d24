"""The one prediction path, shared by validation, the command line, Python and serving."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from qspr.featurizers.compute import Features
from qspr.inputs.layout import Inputs
from qspr.learn.domain import Domain, Profile
from qspr.learn.pipeline import predict_with_spread


@dataclass(frozen=True)
class Context:
    """What is said beside a value: its interval, the domain and the nearest training row."""

    domain: Domain
    labels: list[str]
    half_width: float
    """For a row of typical uncertainty."""

    @classmethod
    def fit(cls, inputs: Inputs, features: Features, half_width: float) -> "Context":
        domain = Domain().fit(_profile(inputs, features), features.names)
        return cls(domain, inputs.labels, half_width)

    def around(self, predicted: np.ndarray, inputs: Inputs, features: Features) -> pd.DataFrame:
        values, spreads = predicted
        frame = unpredicted(
            [
                problem or ("" if np.isfinite(value) else "the model has no finite value for it")
                for problem, value in zip(features.problems, values, strict=True)
            ]
        )
        rows = np.flatnonzero(np.isfinite(values))
        if len(rows):
            inside, nearest = self.domain.locate(_profile(inputs.take(rows), features.take(rows)))
            frame.loc[rows, "prediction"] = values[rows]
            frame.loc[rows, "lower"] = values[rows] - self.half_width * spreads[rows]
            frame.loc[rows, "upper"] = values[rows] + self.half_width * spreads[rows]
            frame.loc[rows, "in_domain"] = inside
            frame.loc[rows, "nearest"] = [self.labels[row] for row in nearest]
        return frame


@dataclass(frozen=True)
class Predictor:
    pipeline: Pipeline
    context: Context

    def predict(self, inputs: Inputs, features: Features) -> pd.DataFrame:
        """One row of prediction columns for each row given."""
        predicted = np.full((2, len(inputs)), np.nan)
        usable = np.array([not problem for problem in features.problems], bool)
        if usable.any():
            predicted[:, usable] = predict_with_spread(self.pipeline, features.values[usable])
        return self.context.around(predicted, inputs, features)


def unpredicted(problems: list[str]) -> pd.DataFrame:
    """The prediction columns, with no value in them yet."""
    numbers = dict.fromkeys(["prediction", "lower", "upper"], np.nan)
    text = {"nearest": "", "problem": pd.Series(problems, dtype=str)}
    return pd.DataFrame(numbers | {"in_domain": False} | text)


def _profile(inputs: Inputs, features: Features) -> Profile:
    sizes = [structure.size if structure else 0 for structure in inputs.structures]
    traits = [structure.traits if structure else frozenset() for structure in inputs.structures]
    return Profile(features.values, inputs.keys, traits, np.column_stack([sizes, inputs.numbers]))
