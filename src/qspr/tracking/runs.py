"""A study in MLflow: an experiment per name, a parent run per sweep, a child run per trial."""

import re
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from mlflow import MlflowClient
from mlflow.entities import Metric, Param, Run, RunTag

from qspr.errors import InputError, unknown
from qspr.tracking.local import ARTIFACTS, is_local, store_lock

_TARGET, _PARENT = "qspr.target", "mlflow.parentRunId"


def open_experiment(client: MlflowClient, name: str, target: str) -> str:
    """The id of the study's experiment, created if need be. One name means one target."""
    with store_lock():
        experiment = client.get_experiment_by_name(name)
        if experiment is None:
            location = (Path(ARTIFACTS).resolve() / name).as_uri() if is_local() else None
            tags = {_TARGET: target, "mlflow.experimentKind": "custom_model_development"}
            return str(client.create_experiment(name, location, tags))
    if (taken := experiment.tags.get(_TARGET, target)).casefold() != target.casefold():
        raise InputError(f"The study '{name}' predicts '{taken}', not '{target}'. Use --name.")
    if experiment.lifecycle_stage == "deleted":
        client.restore_experiment(experiment.experiment_id)
    return str(experiment.experiment_id)


class StudyRun:
    """A sweep's parent run. As a context, it ends as finished, failed or killed."""

    def __init__(self, client: MlflowClient, experiment: str, title: str, resume: str | None):
        self.client, self.experiment = client, experiment
        earlier = _search(client, experiment, f"attributes.run_id = '{resume}'") if resume else []
        run = earlier[0] if earlier else client.create_run(experiment, run_name=title)
        self.id: str = run.info.run_id
        client.update_run(self.id, "RUNNING")
        self._logged = set()
        for child in _search(client, experiment, f"tags.`{_PARENT}` = '{self.id}'"):
            if child.info.status in ("RUNNING", "KILLED"):  # cut off while it was being written
                client.set_terminated(child.info.run_id, "KILLED")
                client.delete_run(child.info.run_id)
            else:
                self._logged.add(child.info.run_name)

    def __enter__(self) -> "StudyRun":
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        failure = "KILLED" if kind is KeyboardInterrupt else "FAILED"
        self.client.set_terminated(self.id, failure if kind else "FINISHED")

    def log(
        self,
        params: Mapping[str, Any] = {},
        metrics: Mapping[str, Any] = {},
        tags: Mapping[str, Any] = {},
    ) -> None:
        _log(self.client, self.id, params, metrics, tags)

    def log_child(
        self,
        title: str,
        started: float,
        params: Mapping[str, Any],
        metrics: Mapping[str, Any],
        tags: Mapping[str, str],
        failed: bool = False,
    ) -> None:
        if title in self._logged:
            return
        child = self.client.create_run(
            self.experiment, int(1000 * started), {_PARENT: self.id, **tags}, title
        )
        _log(self.client, child.info.run_id, params, metrics, {})
        self.client.set_terminated(child.info.run_id, "FAILED" if failed else "FINISHED")

    def log_files(self, paths: list[Path]) -> None:
        for path in paths:
            self.client.log_artifact(self.id, str(path))


def mark_killed(client: MlflowClient, run: str) -> None:
    """End a run whose process is gone, and whichever of its children it was writing."""
    experiments = [one.experiment_id for one in client.search_experiments()]
    for which in (f"attributes.run_id = '{run}'", f"tags.`{_PARENT}` = '{run}'"):
        for one in client.search_runs(experiments, f"{which} AND attributes.status = 'RUNNING'"):
            client.set_terminated(one.info.run_id, "KILLED")


def git_tags() -> dict[str, str]:
    """The workspace's commit, if it has one."""
    try:
        commit = subprocess.run(["git", "rev-parse", "HEAD"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return {}
    return {"mlflow.source.git.commit": commit.stdout.decode().strip()}


def finished_sweeps(client: MlflowClient, name: str | None) -> pd.DataFrame:
    """One row per finished sweep, with its tags and metrics as columns."""
    studies = {one.name: one for one in client.search_experiments() if _TARGET in one.tags}
    if name and name not in studies:
        raise unknown("study", name, studies)
    return pd.DataFrame(
        {"study": study, **run.data.tags, **run.data.metrics}
        for study in ([name] if name else sorted(studies))
        for run in _search(client, studies[study].experiment_id, "tags.version LIKE '%'")
    )


def _search(client: MlflowClient, experiment: str, condition: str) -> list[Run]:
    return list(client.search_runs([experiment], condition, max_results=50_000))


def _log(
    client: MlflowClient,
    run: str,
    params: Mapping[str, Any],
    metrics: Mapping[str, Any],
    tags: Mapping[str, Any],
) -> None:
    now = int(1000 * time.time())
    numbers = {key: value for key, value in _flat(metrics) if isinstance(value, int | float)}
    client.log_batch(
        run,
        metrics=[Metric(key, value, now, 0) for key, value in numbers.items()],
        params=[Param(key, str(value)[:6000]) for key, value in _flat(params)],
        tags=[RunTag(key, str(value)[:5000]) for key, value in _flat(tags)],
    )


def _flat(tree: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Dotted keys, of only the characters that MLflow takes: one bad key loses a batch."""
    flat = pd.json_normalize(dict(tree)).astype(object).to_dict("records")[0] if tree else {}
    return [(re.sub(r"[^\w. -]", "_", key), value) for key, value in flat.items()]
