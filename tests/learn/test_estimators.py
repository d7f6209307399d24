import numpy as np
import pytest
import torch
from sklearn import svm
from sklearn.cross_decomposition import PLSRegression
from sklearn.utils.estimator_checks import check_estimator

from qspr import learn
from qspr.learn.intervals import half_width
from support import synthetic

FRAME = synthetic(120)
X, Y = FRAME.drop(columns="y").to_numpy(), FRAME.y.to_numpy()
CHEAP = {
    "GeneticSelector": {"population": 6, "generations": 2},
    "NeuralNetwork": {"max_epochs": 60, "learning_rate": 0.03},
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", learn.__all__)
def test_estimators_keep_scikit_learns_contract(name):
    results = check_estimator(getattr(learn, name)(**CHEAP.get(name, {})), on_fail=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_svr_and_pls_agree_with_scikit_learn():
    pairs = [
        (learn.SVR(C=3, epsilon=0.1, gamma=0.2), svm.SVR(C=3, epsilon=0.1, gamma=0.2)),
        (learn.PLS(2), PLSRegression(2, scale=False)),
        (learn.PLS(50), PLSRegression(4, scale=False)),
    ]
    for ours, theirs in pairs:
        np.testing.assert_allclose(
            ours.fit(X, Y).predict(X + 1), theirs.fit(X, Y).predict(X + 1), atol=1e-2
        )


def test_the_network_learns_a_curve_stops_early_and_repeats_itself():
    def fitted():
        network = learn.NeuralNetwork(learning_rate=0.02, max_epochs=5000, random_state=0)
        return network.fit(X[:100, :2], abs(Y[:100]))

    network = fitted()
    assert network.score(X[100:, :2], abs(Y[100:])) > 0.95
    assert network.n_epochs_ < 5000
    assert network.device_ == ("cuda" if torch.cuda.is_available() else "cpu")
    np.testing.assert_array_equal(network.predict(X[:, :2]), fitted().predict(X[:, :2]))


def test_preprocessing_drops_what_is_useless_and_fills_the_rest():
    a, b = X[:, 0], X[:, 1]
    columns = {
        "kept": a,
        "twin": -2 * a + 0.01 * b,
        "constant": np.full(120, 0.1),
        "nearly constant": np.r_[1, np.zeros(119)],
        "mostly missing": np.where(a > 0, b, np.nan),
        "one overflow": np.r_[1e51, b[1:]],
    }
    data = np.column_stack(list(columns.values()))
    cleaning = learn.Preprocessor().fit(data)
    assert cleaning.get_feature_names_out(list(columns)).tolist() == ["kept", "one overflow"]
    np.testing.assert_allclose(cleaning.transform(data).std(axis=0), 1)
    assert abs(cleaning.transform(np.full((1, 6), np.inf))).max() < 0.3


def test_conformal_intervals_cover_95_percent_of_heavy_tailed_errors():
    errors = np.random.default_rng(0).standard_t(2, (4000, 40))
    covered = [abs(row[0]) <= half_width(row[1:]) for row in errors]
    assert np.mean(covered) == pytest.approx(0.95, abs=0.01)
    assert half_width(np.arange(19)) == 18
    assert np.isnan(half_width(np.arange(18)))
