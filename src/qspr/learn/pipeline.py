"""From a recipe to a fitted scikit-learn pipeline: everything learned from more than one row."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import has_fit_parameter

from qspr.components import Component, Recipe
from qspr.learn.preprocess import Preprocessor

Columns = dict[str, int]
"""The columns' names in order, each with the number of the featurizer that gave it."""


class Front(NamedTuple):
    """The fitted steps before the regressor, and what they make of the training rows."""

    steps: list[tuple[str, Any]]
    X: np.ndarray
    names: np.ndarray
    blocks: np.ndarray


def fit_pipeline(recipe: Recipe, X: np.ndarray, columns: Columns, y: np.ndarray) -> Pipeline:
    return complete(fit_front(recipe, X, columns, y), recipe, y)


def fit_front(recipe: Recipe, X: np.ndarray, columns: Columns, y: np.ndarray) -> Front:
    names = np.array(list(columns), object)
    cleaning = Preprocessor(**recipe.preprocess.model_dump(exclude={"scale_target"}))
    steps = [("preprocess", cleaning)]
    steps += [(one.option, build_estimator(one, recipe.seed)) for one in recipe.selectors]
    steps.sort(key=lambda step: not getattr(step[1], "takes_raw_values", False))
    with warnings.catch_warnings(action="ignore"):  # a poor fit shows in its score
        for _, step in steps:
            X = step.fit(X, y, **_if_wanted(step, names=names)).transform(X)
            names = step.get_feature_names_out(names)
    return Front(steps, X, names, np.array([columns.get(name, 0) for name in names]))


def complete(front: Front, recipe: Recipe, y: np.ndarray) -> Pipeline:
    """Fit the recipe's regressor behind steps that other recipes may share."""
    regressor = build_estimator(recipe.model, recipe.seed)
    evolved = getattr(front.steps[-1][1], "tuned_", {}) if front.steps else {}
    regressor.set_params(
        **{k: v for k, v in evolved.items() if recipe.model.params.get(k, 0) is None}
    )
    extra = _if_wanted(regressor, names=front.names, blocks=front.blocks)
    X = front.X if "blocks" in extra else np.asarray(front.X, float)
    if recipe.preprocess.scale_target:
        regressor = TransformedTargetRegressor(
            regressor, transformer=StandardScaler(), check_inverse=False
        )
    with warnings.catch_warnings(action="ignore"):
        return Pipeline([*front.steps, ("model", regressor.fit(X, y, **extra))])


def predict(pipeline: Pipeline, X: np.ndarray) -> np.ndarray:
    return predict_from_inputs(pipeline, pipeline[:-1].transform(X))


def predict_from_inputs(pipeline: Pipeline, inputs: np.ndarray) -> np.ndarray:
    with warnings.catch_warnings():
        # LightGBM invents column names, and then misses them.
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        return np.asarray(pipeline[-1].predict(inputs), float).ravel()


def predict_with_spread(pipeline: Pipeline, X: np.ndarray) -> np.ndarray:
    """Two rows: the predictions, and how uncertain each is, where 1 is typical of training."""
    regressor = regressor_of(pipeline)
    if not hasattr(regressor, "typical_std_"):
        return np.array([predict(pipeline, X), np.ones(len(X))])
    values, std = regressor.predict(pipeline[:-1].transform(X), return_std=True)
    if scaler := getattr(pipeline[-1], "transformer_", None):
        values = scaler.inverse_transform(values[:, None])[:, 0]
    return np.array([values, std / regressor.typical_std_])


def regressor_of(pipeline: Pipeline) -> Any:
    return getattr(pipeline[-1], "regressor_", pipeline[-1])


def regressor_inputs(pipeline: Pipeline, names: np.ndarray) -> np.ndarray:
    """The names of the columns that reach the regressor."""
    for _, step in pipeline.steps[:-1]:
        names = step.get_feature_names_out(names)
    return names


def scaling_of(pipeline: Pipeline, names: np.ndarray, columns: ArrayLike) -> np.ndarray:
    """Two rows: the means and the scales that standardised some of the regressor's inputs."""
    cleaning = pipeline["preprocess"]
    for _, step in pipeline.steps[: list(pipeline.named_steps).index("preprocess") + 1]:
        names = step.get_feature_names_out(names)
    position = {name: index for index, name in enumerate(names)}
    kept = np.array([position[name] for name in np.asarray(columns)], int)
    return np.array([cleaning.mean_[kept], cleaning.scale_[kept]])


def build_estimator(component: Component, seed: int) -> Any:
    estimator = component.build()
    if estimator.get_params(deep=False).get("random_state", seed) is None:
        estimator.set_params(random_state=seed)
    return estimator


def _if_wanted(estimator: Any, **extras: np.ndarray) -> dict[str, np.ndarray]:
    return {key: value for key, value in extras.items() if has_fit_parameter(estimator, key)}
