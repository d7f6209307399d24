"""From a recipe to a fitted scikit-learn pipeline: everything learned from more than one row."""

import warnings
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import has_fit_parameter

from qspr.components import Component, Recipe
from qspr.learn.preprocess import Preprocessor


def fit_pipeline(recipe: Recipe, X: np.ndarray, names: np.ndarray, y: np.ndarray) -> Pipeline:
    cleaning = Preprocessor(**recipe.preprocess.model_dump(exclude={"scale_target"}))
    steps = [("preprocess", cleaning)]
    steps += [(one.option, build_estimator(one, recipe.seed)) for one in recipe.selectors]
    regressor = build_estimator(recipe.model, recipe.seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a poor fit shows in its score
        for _, step in steps:
            X = step.fit(X, y, **_names_for(step, names)).transform(X)
            names = step.get_feature_names_out(names)
        extra = _names_for(regressor, names)
        if recipe.preprocess.scale_target:
            regressor = TransformedTargetRegressor(
                regressor, transformer=StandardScaler(), check_inverse=False
            )
        return Pipeline([*steps, ("model", regressor.fit(X, y, **extra))])


def predict(pipeline: Pipeline, X: np.ndarray) -> np.ndarray:
    with warnings.catch_warnings():
        # LightGBM invents column names, and then misses them.
        warnings.filterwarnings("ignore", "X does not have valid feature names")
        return np.asarray(pipeline.predict(X), float).ravel()


def build_estimator(component: Component, seed: int) -> Any:
    estimator = component.build()
    if estimator.get_params(deep=False).get("random_state", seed) is None:
        estimator.set_params(random_state=seed)
    return estimator


def _names_for(estimator: Any, names: np.ndarray) -> dict[str, np.ndarray]:
    return {"names": names} if has_fit_parameter(estimator, "names") else {}
