"""A cluster, a shared server and shared storage, all real and all on loopback."""

import contextlib
import json
import os
import re
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mlflow
import pandas as pd
import pytest
from distributed import Client

import qspr
from processes import free_port, kill, program, running, server, shell, wait_for_port, wait_until
from support import QUICK, peroxides, refusal, synthetic

S3 = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
}
S3["AWS_EC2_METADATA_DISABLED"] = "true"


def test_a_cluster_that_loses_a_worker_gives_the_local_result(
    workspace, tmp_path_factory, monkeypatch
):
    overrides = ["featurizer=rdkit+xtb", "model=svr,ridge", "search.trials=8", "report=false"]
    table = peroxides().sort_values("smiles", key=lambda smiles: smiles.str.len())[:24]
    address = f"tcp://127.0.0.1:{(port := free_port())}"
    quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with contextlib.ExitStack() as stack:
        stack.enter_context(running("dask", "scheduler", *quiet, "--port", port))
        wait_for_port(port)
        workers = []
        for home in (tmp_path_factory.mktemp("node") for _ in range(2)):
            command = ["dask", "worker", address, *quiet, "--nthreads", 1, "--no-nanny"]
            own = {"QSPR_CACHE_DIR": home}
            workers.append(stack.enter_context(running(*command, cwd=home, variables=own)))
        client = stack.enter_context(Client(address, set_as_default=False))
        client.wait_for_workers(2)

        def kill_one_midway():
            wait_until(lambda: any(Path("outputs").glob("*/*/.fits.sqlite")))
            kill(workers[0])

        monkeypatch.setenv("QSPR_CACHE_DIR", str(workspace / "first"))
        with ThreadPoolExecutor() as threads:
            killing = threads.submit(kill_one_midway)
            spread = qspr.sweep(table, "sadt_c", [*overrides, f"cluster='{address}'"], name="far")
            killing.result()
        assert len(client.nthreads()) == 1
    monkeypatch.setenv("QSPR_CACHE_DIR", str(workspace / "second"))
    local = qspr.sweep(table, "sadt_c", [*overrides, "workers=1"], name="near")
    pd.testing.assert_frame_equal(spread.predictions, local.predictions)


@pytest.fixture
def postgres():
    pytest.importorskip("psycopg2", reason="needs qspr[services]")
    programs = Path(program("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).parent
    user, port = "postgres" if os.getuid() == 0 else None, free_port()  # it refuses to be root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        with running(
            programs / "initdb", "-A", "trust", "-U", "lab", "-N", "db", cwd=folder, user=user
        ) as made:
            assert made.wait() == 0
        serve = [
            programs / "postgres",
            "-D",
            "db",
            "-h",
            "127.0.0.1",
            "-p",
            port,
            "-k",
            folder,
            "-F",
        ]
        with running(*serve, cwd=folder, user=user):
            wait_for_port(port)
            yield f"postgresql+psycopg2://lab@127.0.0.1:{port}/postgres"


def test_colleagues_share_a_server_on_postgresql(postgres, tmp_path, monkeypatch):
    store = ["--backend-store-uri", postgres, "--artifacts-destination", tmp_path / "artifacts"]
    lean = {"cwd": tmp_path, "variables": {"MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false"}}
    with server("mlflow", "server", *store, "--host", "127.0.0.1", "--workers", 1, **lean) as ask:
        monkeypatch.setenv("MLFLOW_TRACKING_URI", ask.url)
        for name in ("ada", "bo"):
            (tmp_path / name).mkdir()
        monkeypatch.chdir(tmp_path / "ada")
        expected = qspr.sweep(synthetic(), "y", QUICK, name="shared").model.predict(synthetic())
        monkeypatch.chdir(tmp_path / "bo")
        assert qspr.load_model("shared").predict(synthetic()).equals(expected)
        assert qspr.train(synthetic(), "y", QUICK, name="shared").model_uri == "models:/shared/2"
    assert not list(tmp_path.glob("*/mlflow.db"))
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    assert "MLflow does not answer" in refusal("runs")


@pytest.fixture
def storage(tmp_path):
    """An S3 bucket where the means for one are installed, and otherwise a folder."""
    try:
        import boto3
        import dvc_s3  # noqa: F401
        import moto  # noqa: F401
    except ImportError:
        yield [["add", "--default", "storage", tmp_path / "storage"]]
        pytest.skip("passed with a folder; S3 needs qspr[services]")
    with server("moto.server", "--host", "127.0.0.1") as ask:
        keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
        boto3.client("s3", "us-east-1", endpoint_url=ask.url, **keys).create_bucket(Bucket="lab")
        yield [
            ["add", "--default", "storage", "s3://lab/dvc"],
            ["modify", "storage", "endpointurl", ask.url],
        ]


def test_a_workspace_versions_a_table_and_shares_it(storage, tmp_path):
    shell(tmp_path, "qspr", "init", "lab")
    lab, clone = tmp_path / "lab", tmp_path / "clone"
    for command in storage:
        shell(lab, "dvc", "remote", *command)
    routine = re.search(r"```sh\n(.*?)```", (lab / "README.md").read_text(), re.DOTALL)[1]
    routine = f"set -e\n{routine.strip()} {' '.join(QUICK)}"
    table = peroxides().rename(columns={"sadt_c": "y"})
    for version in (table, table.assign(y=table.y.replace(120.4, 102.4))):
        version.to_csv(lab / "data/table.csv", index=False)
        shell(lab, "bash", "-c", routine)
        shell(lab, "dvc", "push", **S3)
    client = mlflow.MlflowClient(f"sqlite:///{lab}/mlflow.db")
    second, first = (one.data for one in client.search_runs(["1"], "tags.version LIKE '%'"))
    assert first.tags["data_hash"] != second.tags["data_hash"]
    assert first.metrics["nested.rmse"] != second.metrics["nested.rmse"]

    shell(tmp_path, "git", "clone", lab, clone)
    shell(clone, "git", "checkout", first.tags["mlflow.source.git.commit"], "data", "descriptors")
    shell(clone, "dvc", "pull", **S3)
    cache = tmp_path / "cache"
    log = shell(clone, "bash", "-c", routine.splitlines()[-1], QSPR_CACHE_DIR=cache)
    assert log.count("from descriptors/table.parquet") == 3 and not cache.exists()
    summary = json.loads((clone / "outputs/table-y/1/summary.json").read_text())
    assert summary["scores"]["nested"]["rmse"] == pytest.approx(first.metrics["nested.rmse"])
