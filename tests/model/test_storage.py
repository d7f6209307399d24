import json
import shlex

import numpy as np
import pandas as pd
import pytest
import skops.io

import qspr
from qspr.featurizers.rdkit_2d import RDKitDescriptors
from qspr.paths import options
from support import QUICK, peroxides, refusal, run, synthetic


@pytest.mark.parametrize("model", [name for name in options("model") if name != "mean"])
def test_every_model_learns_and_survives_saving(workspace, model):
    overrides = [f"model={model}", "validation=holdout", "report=false", "workers=1"]
    study = qspr.train(synthetic(100), "y", overrides)
    new = synthetic(40, seed=1)
    predicted = qspr.load_model(study.name).predict(new).prediction
    assert np.corrcoef(predicted, new.y)[0, 1] > 0.85


def test_numbers_outside_the_training_range_or_missing_are_flagged(workspace):
    model = qspr.train(synthetic(), "y", QUICK).model
    rows = pd.DataFrame({"X0": [0, 9, None, "lots"], "x1": 0, "x2": 0, "x3": 0}, index=[*"abcd"])
    result = model.predict(rows)
    assert result.in_domain.to_dict() == {"a": True, "b": False, "c": False, "d": False}
    assert result.problem.tolist() == [
        "",
        "",
        "",
        "column 'X0' holds 'lots', which is not a number",
    ]
    with pytest.raises(qspr.InputError, match="Unknown column 'x3'"):
        model.predict(rows.drop(columns="x3"))


def test_drifting_descriptors_stop_the_model_and_the_offered_refit_works(workspace, monkeypatch):
    study = qspr.sweep(peroxides(), "sadt_c", [*QUICK, "featurizer=rdkit"], name="sadt")
    before = study.model.predict("CCOO").prediction[0]
    original = RDKitDescriptors.describe
    monkeypatch.setattr(RDKitDescriptors, "describe", lambda *given: 2 * np.array(original(*given)))
    monkeypatch.setattr(RDKitDescriptors, "revision", 99)
    message = refusal("predict", "sadt", "--smiles", "CCOO")
    assert "no longer gives the predictions" in message
    assert run(*shlex.split(message.splitlines()[-1])[1:], "workers=1", "report=false").status == 0
    assert qspr.load_model("sadt").predict("CCOO").prediction[0] == pytest.approx(before)


def test_a_model_directory_cannot_choose_what_code_runs(workspace):
    folder = qspr.train(synthetic(), "y", QUICK).out / "model"
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["description"]["featurizers"][0].update(target="sys.exit")
    (folder / "manifest.json").write_text(json.dumps(manifest))
    assert len(qspr.load_model(folder).predict(synthetic())) == 60
    skops.io.dump({"pipeline": shlex.quote}, folder / "weights.skops")
    with pytest.raises(qspr.InputError, match=r"shlex\.quote, which qspr will not load"):
        qspr.load_model(folder)


def test_too_few_rows_give_no_interval_and_say_so(workspace):
    study = qspr.sweep(synthetic(15), "y", QUICK)
    assert study.model.predict(synthetic(3)).lower.isna().all()
    assert study.scores["nested"]["coverage"] is None
    assert "needs at least 19 rows" in repr(study)


def test_many_rows_on_workers_get_the_predictions_of_few(workspace):
    model = qspr.train(peroxides(), "sadt_c", ["report=false", "validation=holdout"]).model
    smiles = [*peroxides().smiles, "C1CC", "C" * 300] * 9
    many = model.predict(smiles, workers=2)
    pd.testing.assert_frame_equal(
        many[-67:].reset_index(drop=True), model.predict(smiles[:67], workers=1)
    )
    assert model.predict([]).empty
