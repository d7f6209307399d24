import numpy as np
import pandas as pd
import pytest

import qspr
from support import FILES, shared

UNITS = {"*CC(*)c1ccccc1": 373, "*CC(*)C(=O)OCCCC": 219, "*CC(*)(C)C(=O)OC": 378, "*CC(*)C#N": 370}


def synthetic_copolymers():
    random, rows = np.random.default_rng(0), []
    for share in random.uniform(0.05, 0.95, 60).round(2):
        a, b = random.choice(list(UNITS), 2, replace=False)
        rows.append([a, share, b, 1 - share, 1 / (share / UNITS[a] + (1 - share) / UNITS[b])])
    return pd.DataFrame(rows, columns=["smiles_1", "w_1", "smiles_2", "w_2", "Synthetic Tg (K)"])


def test_mixtures_are_predicted_explained_and_suggested(workspace):
    overrides = ["featurizer=rdkit_quick", "validation=holdout", "workers=1"]
    study = qspr.train(synthetic_copolymers(), "Synthetic Tg (K)", overrides)
    assert study.summary["baselines"]["Fox"]["test"]["rmse"] < 0.01
    importance = pd.read_csv(study.out / "tables/importance.csv")
    assert importance.Input[0] == "*CC(*)C(=O)OCCCC"

    awkward = study.model.predict(FILES / "mixtures.csv")
    assert np.ptp(awkward.prediction[:3]) < 1e-6 > np.ptp(awkward.prediction[3:5])
    assert "sum to 0.6" in awkward.problem[5]

    found = qspr.suggest(study.model, 300, bounds={"c1ccccc1C(*)C*": (0.2, 1)})
    assert found.reached.all() and np.allclose(found.w_1 + found.w_2, 1)
    assert ((found.smiles_1 + found.smiles_2).str.contains("c1ccccc1")).all()
    true = 1 / (found.w_1 / found.smiles_1.map(UNITS) + found.w_2 / found.smiles_2.map(UNITS))
    assert np.allclose(true, 300, atol=3)


@pytest.mark.parametrize(("splitter", "most"), [("random", 4.5), ("group", 6)])
def test_measured_copolymers(workspace, splitter, most):
    overrides = [f"validation.splitter={splitter}", "report=false"]
    scores = qspr.train(shared("reference/copolymers.csv"), "tg_K", overrides).scores["nested"]
    assert scores["rmse"] <= most and 0.92 <= scores["coverage"] <= 0.98
