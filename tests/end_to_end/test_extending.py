"""The featurizer and the regressor of docs/architecture.md, in a user's own workspace."""

import re
from pathlib import Path

import pytest

import qspr
from support import ROOT, peroxides


def test_a_workspace_adds_a_featurizer_and_a_regressor(workspace):
    page = (ROOT / "docs" / "architecture.md").read_text()
    files = re.findall(r"```\w+\n# (\S+\.(?:py|yaml))\n(.*?)```", page, re.DOTALL)
    assert len(files) == 3
    for name, content in files:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content)
    overrides = ["featurizer=oxygen", "model=neighbours", "search.trials=3", "validation=holdout"]
    study = qspr.sweep(peroxides(), "sadt_c", [*overrides, "report=false", "workers=2"])
    assert study.summary["winner"] == "neighbours on oxygen"
    same_counts = qspr.load_model(study.name).predict(["CCOOCC", "CC(C)OOC"]).prediction
    assert same_counts[0] == pytest.approx(same_counts[1])
