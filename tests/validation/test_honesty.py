"""What must hold for every model and selector. New ones are found by their YAML."""

import numpy as np
import pandas as pd
import pytest

import qspr
from qspr.paths import options
from support import synthetic

PARTS = [[f"model={name}"] for name in options("model")]
PARTS += [[f"selector={name}", "model=linear"] for name in options("selector") if name != "none"]
PARTS = [part + ["selector.generations=10"] * ("genetic" in part[0]) for part in PARTS]
BRIEF = ["search.trials=2", "validation.inner_folds=3", "report=false", "workers=1"]
COLUMNS = ["prediction", "lower", "upper", "in_domain", "nearest"]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part[0])
def test_scrambling_the_test_targets_changes_no_prediction(workspace, part):
    frame = synthetic(50, 8).assign(split=["train"] * 38 + ["test"] * 12)
    scrambled = frame.copy()
    scrambled.loc[38:, "y"] = 100 * np.random.default_rng(0).permutation(frame.y[38:])
    first, second = (
        qspr.sweep(table, "y", [*part, *BRIEF, "validation=holdout"])
        for table in (frame, scrambled)
    )
    pd.testing.assert_frame_equal(first.predictions[COLUMNS], second.predictions[COLUMNS])
    assert first.scores["test"]["rmse"] < second.scores["test"]["rmse"]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part[0])
def test_pure_noise_is_called_poor(workspace, part):
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(60, 201))).add_prefix("x")
    study = qspr.sweep(noise, "x200", [*part, *BRIEF, "validation.folds=3"])
    assert study.scores["nested"]["r2"] < 0.1
    assert study.verdict == "poor"


def test_a_rows_own_target_has_no_say_in_its_nested_prediction(workspace):
    frame = synthetic()
    changed = frame.assign(y=frame.y.where(frame.index != 7, 1000))
    overrides = ["model=ridge,svr", "search.trials=6", "report=false", "workers=1"]
    first, second = (qspr.sweep(table, "y", overrides).predictions for table in (frame, changed))
    assert first.loc[7, COLUMNS].tolist() == second.loc[7, COLUMNS].tolist()
    assert not first.prediction.equals(second.prediction)
