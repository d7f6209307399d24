"""Registering models, moving the champion, and finding a model by its name."""

from pathlib import Path

import mlflow
from mlflow import MlflowClient
from mlflow.exceptions import MlflowException

from qspr.errors import InputError, unknown
from qspr.tracking.local import store_lock
from qspr.tracking.references import CHAMPION
from qspr.tracking.runs import StudyRun
from qspr.tracking.store import connect, tracking_uri


def add_pyfunc_flavour(folder: Path, versions: dict[str, str]) -> None:
    """Make a model directory one that MLflow loads and serves, through `qspr.serving`."""
    pins = [f"{name}=={version}" for name, version in versions.items() if name != "python"]
    (folder / "requirements.txt").write_text("".join(f"{pin.split('+')[0]}\n" for pin in pins))
    model = mlflow.models.Model()
    mlflow.pyfunc.add_to_model(model, loader_module="qspr.serving")
    model.save(folder / "MLmodel")


def register(run: StudyRun, name: str, folder: Path, contest: str, rmse: float) -> tuple[int, bool]:
    """The new version's number, and whether it is the champion.

    `rmse` is cross-validated on training rows. It is compared with the champion's if they are of
    one `contest`. The alias moves last, when the model is whole.
    """
    client = run.client
    client.log_artifacts(run.id, str(folder), "model")
    source = f"{client.get_run(run.id).info.artifact_uri}/model"
    with store_lock():
        if name not in _registered(client):
            client.create_registered_model(name)
        tags = {"contest": contest, "search_rmse": repr(rmse)}
        resumed = client.search_model_versions(f"run_id = '{run.id}'")
        new = resumed[0] if resumed else client.create_model_version(name, source, run.id, tags)
        holder = client.get_registered_model(name).aliases.get(CHAMPION)
        held = client.get_model_version(name, holder).tags if holder else {}
        wins = held.get("contest") != contest or rmse <= float(held["search_rmse"])
        if wins:
            client.set_registered_model_alias(name, CHAMPION, new.version)
    return int(new.version), wins


def champions(client: MlflowClient) -> dict[str, str]:
    return {one.name: str(one.aliases.get(CHAMPION)) for one in client.search_registered_models()}


def model_location(name: str, version: str | None, alias: str) -> str:
    client = connect()
    try:
        version = version or client.get_model_version_by_alias(name, alias).version
        return str(client.get_model_version_download_uri(name, version))
    except MlflowException as error:
        if name not in (names := _registered(client)):
            raise unknown("model", name, names) from error
        raise InputError(f"Cannot find that version of '{name}': {error.message}") from error


def download(location: str) -> Path:
    return Path(mlflow.artifacts.download_artifacts(location, tracking_uri=tracking_uri()))


def _registered(client: MlflowClient) -> list[str]:
    return [model.name for model in client.search_registered_models(max_results=1000)]
