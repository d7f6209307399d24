"""The study of Kanda, Fujii and Oguchi, against the figures that they print."""

import re

import numpy as np
import pandas as pd
import pytest

import qspr
from qspr.learn import BestSubsetRegressor, DescriptorGenerator
from support import QUICK, bundled, synthetic

SPACES = {
    "DS1": (DescriptorGenerator(2), 86),
    "DS2": (DescriptorGenerator(4, ["(r+)", "(r-)"]), 24),
    "DS3": (DescriptorGenerator(4, ["(EN+)", "(EN-)"]), 24),
}


@pytest.mark.parametrize("space", SPACES)
def test_the_papers_models_come_out_in_its_order(space):
    generator, width = SPACES[space]
    basics = qspr.featurize(None, ["experiment=octet_binaries"]).filter(like="(")
    X = pd.DataFrame(generator.fit_transform(basics), columns=generator.get_feature_names_out())
    ours = BestSubsetRegressor(5, top=3).fit(X, bundled("octet_binaries.csv").delta_e_ev).ranking_
    theirs = bundled("octet_best_models.csv").query("space == @space")
    assert X.shape[1] == width
    assert [{frozenset(term.split("*")) for term in terms} for terms in ours.descriptors] == [
        {frozenset(term.strip().split("*")) for term in terms.split(";")}
        for terms in theirs.descriptors
    ]
    np.testing.assert_allclose(ours[["r2", "q2"]], theirs[["r2", "q2"]], atol=1e-5)


def test_the_study_reports_the_papers_formulas_beside_their_nested_scores(workspace):
    fewer = ["model.n_terms=2,3", "validation.inner_folds=2", "workers=1"]
    study = qspr.sweep(None, None, ["experiment=octet_binaries", *fewer])
    nested = study.summary["comparisons"]["DS1, n_terms=3"]["nested"]
    assert nested["r2"] == pytest.approx(0.875, abs=5e-4)
    best = pd.read_csv(study.out / "tables/formulas.csv").set_index(["Space", "Terms", "Rank"])
    first, second = best.loc["DS1", 3, 1], best.loc["DS2", 2, 1]
    assert (round(first.AIC, 1), round(second.AIC, 1)) == (-92.4, -65.0)
    assert (round(second.MAE, 3), round(second.MaxAE, 3)) == (0.118, 0.460)
    printed = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]):.2f}", second.Formula)
    assert printed == "6.87/(r_A+r_B)³ − 5.02·|r_A−r_B|/(r_A+r_B)³ − 0.18"
    assert "of 82 training signs right" in study.report.read_text()


@pytest.mark.parametrize("model", ["linear", "ridge", "pls", "best_subset"])
def test_the_equation_gives_the_models_predictions_in_original_units(workspace, model):
    frame = (synthetic() * [1000, 0.01, 1, 1, 7] + 50).rename(columns={"x0": "50%_{a}"})
    study = qspr.train(frame, "y", [*QUICK, f"model={model}"])
    equation = study.summary["equation"]
    weights = pd.Series(equation["coefficients"])
    by_hand = equation["intercept"] + frame[weights.index] @ weights
    np.testing.assert_allclose(by_hand, study.model.predict(frame).prediction)
    assert equation["text"] in repr(study)
    assert r"\text{50\%\_\{a\}}" in equation["latex"]
