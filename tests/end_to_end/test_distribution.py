"""The project as others get it: a clone with DVC, and a wheel."""

import json
import shutil
import sys
from zipfile import ZipFile

import pytest

from processes import shell
from support import QUICK, ROOT


@pytest.fixture
def clone(tmp_path):
    """What a clone would hold if the working tree were committed."""
    folder = tmp_path / "clone"
    for name in shell(ROOT, "git", "ls-files", "-co", "--exclude-standard").splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        shell(folder, "git", *command)
    return folder


def test_dvc_pulls_reports_and_runs_experiments(clone):
    shell(clone, "dvc", "pull")
    assert "up to date" in shell(clone, "dvc", "status", "sweep@peroxide_sadt")
    assert "nested.rmse" in shell(clone, "dvc", "metrics", "show")
    shell(clone, "dvc", "plots", "show")
    assert "parity.csv" in (clone / "dvc_plots/index.html").read_text()

    changes = ["-S", "model=ridge", "-S", "search.trials=2", "-S", "+report=false"]
    log = shell(
        clone, "dvc", "exp", "run", "sweep@peroxide_sadt", *changes, QSPR_CACHE_DIR=clone / "empty"
    )
    assert "Reading RDKitDescriptors from descriptors/peroxide_sadt.parquet" in log
    summary = json.loads((clone / "outputs/peroxide_sadt/1/summary.json").read_text())
    metrics = json.loads((clone / "experiments/peroxide_sadt/metrics.json").read_text())
    assert (summary["trials"], summary["params"]["model"]) == (2, "ridge")
    assert metrics["test"]["rmse"] == round(summary["scores"]["test"]["rmse"], 4)


def test_a_wheel_runs_the_demo_from_an_empty_directory(clone, tmp_path, workspace):
    shell(clone, sys.executable, "-m", "hatchling", "build", "-t", "wheel")
    site = tmp_path / "site"
    ZipFile(next(clone.glob("dist/*.whl"))).extractall(site)
    shutil.rmtree(clone)
    python = [sys.executable, "-P"]
    where = shell(
        workspace, *python, "-c", "import qspr; print(qspr.__file__)", PYTHONPATH=str(site)
    )
    assert where.startswith(str(site))
    demo = ["-m", "qspr", "sweep", "experiment=peroxide_sadt", *QUICK, "report=true"]
    assert "Honest score" in shell(workspace, *python, *demo, PYTHONPATH=str(site))
