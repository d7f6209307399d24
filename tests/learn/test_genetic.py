import numpy as np
import pytest
from sklearn import svm
from sklearn.cross_decomposition import PLSRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import qspr
from qspr.learn import PLS, SVR, GeneticSelector
from support import synthetic

FOLDS = KFold(5, shuffle=True, random_state=0)


def problem(rows, columns):
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, columns)) + 0.5 * random.normal(size=(rows, 1))
    y = X[:, :4] @ [3, -2, 2, 1] + random.normal(size=rows)
    return X * np.logspace(-2, 2, columns), (y - y.mean()) / y.std()


@pytest.mark.parametrize("shape", [(52, 300), (60, 40), (400, 30), (23, 5)])
def test_the_pls_fitness_is_scikit_learns_after_many_inherited_updates(shape):
    X, y = problem(*shape)
    selector = GeneticSelector(population=30, generations=60, random_state=0).fit(X, y)
    scores = [
        r2_score(y, cross_val_predict(PLSRegression(count), selector.transform(X), y, cv=FOLDS))
        for count in range(1, min(10, selector.support_.sum()) + 1)
    ]
    assert selector.fitness_ == pytest.approx(max(scores), abs=1e-8)
    assert scores[selector.tuned_["n_components"] - 1] == pytest.approx(max(scores), abs=1e-8)
    assert selector.support_[:2].all()
    assert np.all(np.diff(selector.history_[:, 0]) >= 0)
    assert selector.n_evaluations_ <= min(2 ** shape[1], 30 * 61)


@pytest.mark.parametrize("shape", [(52, 100), (80, 12)])
def test_the_svr_fitness_is_scikit_learns(shape):
    X, y = problem(*shape)
    selector = GeneticSelector("svr", population=20, generations=20, random_state=0).fit(X, y)
    C, epsilon, width = selector.tuned_.values()
    machine = svm.SVR(C=C, epsilon=epsilon, gamma=1 / (2 * selector.support_.sum() * width**2))
    model = make_pipeline(StandardScaler(), machine)
    expected = r2_score(y, cross_val_predict(model, selector.transform(X), y, cv=FOLDS))
    assert selector.fitness_ == pytest.approx(expected, abs=2e-3)


def test_the_seed_decides_the_subset():
    X, y = problem(40, 80)
    first, same, other = (
        GeneticSelector(generations=5, random_state=s).fit(X, y) for s in (1, 1, 2)
    )
    assert first.support_.tolist() == same.support_.tolist() != other.support_.tolist()


def test_fast_tuning_learns_a_curve_that_the_defaults_miss():
    X = np.random.default_rng(0).normal(size=(150, 2))
    y = np.sin(3 * X[:, 0])
    tuned, plain = (m.fit(X[:100], y[:100]) for m in (SVR(None, None, None, random_state=0), SVR()))
    assert tuned.score(X[100:], y[100:]) > 0.8 > plain.score(X[100:], y[100:])


def test_vip_of_one_component_follows_the_covariances():
    X, y = problem(50, 6)
    covariances = abs((X - X.mean(axis=0)).T @ y)
    expected = covariances / np.sqrt(np.mean(covariances**2))
    np.testing.assert_allclose(PLS(1).fit(X, y).vip_, expected)
    assert np.mean(PLS(4).fit(X, y).vip_ ** 2) == pytest.approx(1)


# SVR is tuned afresh on the chosen columns, and its fast tuning settles on a constant for noise.
@pytest.mark.parametrize(("model", "flattered"), [("pls", 0.4), ("svr", -0.1)])
def test_selecting_once_flatters_noise_and_the_controls_show_it(workspace, model, flattered):
    noise = synthetic(40, 150, noise=1000)
    settings = [f"model={model}", "selector=genetic", "selector.generations=25", "workers=1"]
    study = qspr.sweep(noise, "y", [*settings, "validation.scrambles=2"])
    assert study.summary["trials"] == 1
    assert study.summary["selected_once"]["r2"] > max(flattered, study.scores["nested"]["r2"])
    assert study.scores["nested"]["r2"] < 0.1
    assert max(study.summary["y_scrambling"]["scrambled"]) < 0.3
    assert {"genetic.svg", "scrambling.svg"} <= {f.name for f in study.out.glob("figures/*")}
