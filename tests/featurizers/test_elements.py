import pandas as pd
import pytest

import qspr
from support import bundled


def test_either_order_and_either_spelling_give_the_same_descriptors():
    formulas = qspr.featurize(pd.DataFrame({"compound": ["GaAs", "AsGa", "BN", "Si"]}))
    pairs = qspr.featurize(
        pd.DataFrame({"A": ["As", "ga", "N", "Si"], "B": ["Ga", "As", "B", "Si"]})
    )
    pd.testing.assert_frame_equal(formulas.filter(like="("), pairs.filter(like="("))
    r = bundled("elements.csv").set_index("element").r
    expected = [r.Ga + r.As, abs(r.Ga - r.As), 1 / (r.Ga + r.As)]
    assert formulas.loc[1, ["(r+)", "(r-)", "(r+)^-1"]].tolist() == pytest.approx(expected)


def test_a_bad_formula_costs_its_row_only():
    formulas = ["GaAs", "NaCl", "KBr", "ZnS", "XxO", "CaTiO3", "FeO", "Al2O3"]
    assert qspr.featurize(pd.DataFrame({"formula": formulas})).problem[3:].tolist() == [
        "",
        "unknown element 'Xx'",
        "'CaTiO3' is not binary: it has 3 parts",
        "the element table has no r for Fe",
        "'Al2O3' is not a binary compound of equal parts",
    ]


def test_a_model_keeps_the_users_element_table(workspace):
    own = bundled("elements.csv")[["element", "r"]].rename(columns={"r": "size"})
    own.to_csv("own.csv", sep=";", decimal=",", index=False)
    overrides = ["featurizer.table=own.csv", "model=linear", "report=false", "workers=1"]
    study = qspr.train(bundled("octet_binaries.csv"), "delta_e_ev", overrides)
    (workspace / "own.csv").unlink()
    assert "size_A" in study.summary["equation"]["text"]
    predicted = qspr.load_model(study.name).predict(["GaAs", "AsGa", "FeO"])
    assert predicted.prediction[0] == predicted.prediction[1]
    assert predicted.problem[2] == "the element table has no size for Fe"
