"""The model directory. It holds no pickle and no code, and it is checked when it is loaded."""

import json
import platform
import shlex
from importlib.metadata import distributions
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
import yaml

from qspr.components import STORED, Frozen
from qspr.data.table import Table
from qspr.errors import InputError
from qspr.model.model import Description, Model
from qspr.model.predictor import Context, Predictor
from qspr.model.weights import read_weights, write_weights

FORMAT = 1
MANIFEST, WEIGHTS, TRAINING, REFIT = (
    "manifest.json",
    "weights.skops",
    "training.parquet",
    "refit.yaml",
)
_PROBES = 8
_LIBRARIES = ["qspr", "rdkit", "scikit-learn", "numpy", "scipy", "pandas", "skops"]
_LIBRARIES += ["xgboost", "xgboost-cpu", "lightgbm", "torch", "optuna", "mlflow"]


class Manifest(Frozen):
    format: int
    description: Description
    labels: list[str]
    half_width: float | None
    probes: dict[int, float]
    """Positions in the training table, and what the model predicted for them when it was saved."""
    tolerance: float


def library_versions() -> dict[str, str]:
    installed = {name: one.version for name in _LIBRARIES for one in distributions(name=name)}
    return {"python": platform.python_version()} | installed


def save_model(model: Model, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pipeline, context, training = model.predictor.pipeline, model.predictor.context, model.training
    training.to_parquet(folder / TRAINING, index=False)
    write_weights({"pipeline": pipeline, "domain": context.domain}, folder / WEIGHTS)
    (folder / REFIT).write_text(
        yaml.safe_dump(_refit_overrides(model.description), sort_keys=False)
    )
    rows, tolerance = np.unique(np.linspace(0, len(training) - 1, _PROBES).astype(int)), 1e-5
    if not all(featurizer.safe for featurizer in model.featurizers):
        # Geometries are slow to find, and their last digits differ between machines.
        rows, tolerance = np.array([np.argmin([*map(len, context.labels)])]), 0.02
    predictions = model.predict(training.iloc[rows], workers=1)["prediction"]
    manifest = Manifest(
        format=FORMAT,
        description=model.description,
        labels=context.labels,
        half_width=None if np.isnan(context.half_width) else context.half_width,
        probes=dict(zip(rows.tolist(), predictions, strict=True)),
        tolerance=tolerance * float(training[model.description.target].std()),
    )
    (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")


def read_model(folder: Path) -> Model:
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if stored["format"] > FORMAT:
            raise InputError(f"{folder} was saved by a newer qspr. Upgrade qspr to open it.")
        manifest = Manifest.model_validate(stored, context=STORED)
        training = pd.read_parquet(folder / TRAINING)
        probes = training.iloc[list(manifest.probes)]
    except InputError:
        raise
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{folder} is not a whole qspr model directory: {error}") from error

    try:
        weights = read_weights(folder / WEIGHTS, manifest.description.recipe)
        half_width = np.nan if manifest.half_width is None else manifest.half_width
        context = Context(weights["domain"], manifest.labels, half_width)
        model = Model(manifest.description, Predictor(weights["pipeline"], context), training)
        now = model.predict(Table.from_frame(probes), workers=1)["prediction"]
    except InputError:
        raise
    except (OSError, BadZipFile, ValueError, TypeError, AttributeError, ImportError) as error:
        raise _stale(folder, manifest, f"no longer loads ({error})") from error
    if not np.allclose(now, list(manifest.probes.values()), rtol=0, atol=manifest.tolerance):
        raise _stale(folder, manifest, "no longer gives the predictions that it was saved with")
    return model


def _stale(folder: Path, manifest: Manifest, fault: str) -> InputError:
    then, now = manifest.description.versions, library_versions()
    changes = [
        f"{name} {then[name]} is now {now[name]}"
        for name in then
        if then[name] != now.get(name, then[name])
    ]
    command = shlex.join(
        ["qspr", "train", str(folder / TRAINING), "--overrides", str(folder / REFIT)]
    )
    cause = f": {', '.join(changes)}" if changes else ""
    return InputError(
        f"The model in {folder} {fault}{cause}. Refit it from its own table:\n  {command}"
    )


def _refit_overrides(description: Description) -> dict[str, Any]:
    recipe, layout = description.recipe, description.layout
    overrides: dict[str, Any] = {
        "name": description.name,
        "seed": recipe.seed,
        "dataset.target": description.target,
        "dataset.unit": description.unit,
        "dataset.structure": list(layout.structure),
        "dataset.features": list(layout.features),
        "featurizer": "+".join(part.option for part in description.featurizers),
        "selector": "+".join(part.option for part in recipe.selectors) or "none",
        "model": recipe.model.option,
        "preprocess": recipe.preprocess.model_dump(),
    }
    for part in (*description.featurizers, *recipe.selectors, recipe.model):
        overrides |= {f"+{part.group}.{part.option}.{k}": value for k, value in part.params.items()}
    return overrides
