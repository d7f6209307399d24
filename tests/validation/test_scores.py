import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from qspr.validation.criteria import golbraikh_tropsha
from qspr.validation.metrics import Scored, bootstrap_intervals, scores
from qspr.validation.verdict import judge

RANDOM = np.random.default_rng(0)
TRAIN, Y = RANDOM.normal(300, 30, 80), RANDOM.normal(310, 20, 50)
P = 0.8 * Y + 70 + RANDOM.normal(0, 8, 50)
ROWS = Scored(Y, P, np.full(50, TRAIN.mean()), np.full(50, TRAIN.var()))


def test_metrics_match_their_definitions():
    press = ((Y - P) ** 2).sum()
    expected = {
        "rmse": metrics.root_mean_squared_error(Y, P),
        "mae": metrics.mean_absolute_error(Y, P),
        "r2": metrics.r2_score(Y, P),
        "mre": metrics.mean_absolute_percentage_error(Y, P),
        "q2_f1": 1 - press / ((Y - TRAIN.mean()) ** 2).sum(),
        "q2_f2": 1 - press / ((Y - Y.mean()) ** 2).sum(),
        "q2_f3": 1 - (press / 50) / (((TRAIN - TRAIN.mean()) ** 2).sum() / 80),
        "ccc": 2 * np.cov(Y, P, ddof=0)[0, 1] / (Y.var() + P.var() + (Y.mean() - P.mean()) ** 2),
        "n": 50,
    }
    assert scores(ROWS) == pytest.approx(expected)


def test_bootstrap_intervals_match_scipys():
    theirs = stats.bootstrap([abs(Y - P)], np.mean, method="percentile", rng=0).confidence_interval
    assert bootstrap_intervals(ROWS, np.arange(50), 0)["mae"] == pytest.approx(theirs, rel=0.03)


def test_one_row_has_no_r2():
    one = Scored(*np.array([[1.0], [2.0], [0.0], [1.0]]))
    assert (scores(one)["rmse"], scores(one)["r2"]) == (1, None)


@pytest.mark.parametrize(
    ("r2", "floor", "rows", "test_r2", "word"),
    [
        (0.9, 0.8, 50, 0.8, "good"),
        (0.9, 0.3, 50, 0.8, "fair"),
        (0.9, 0.8, 15, 0.8, "fair"),
        (0.6, 0.5, 50, 0.8, "fair"),
        (0.9, 0.8, 50, 0.1, "poor"),
    ],
)
def test_the_verdict_follows_the_worse_honest_score(r2, floor, rows, test_r2, word):
    given = {
        "nested": {"r2": r2, "n": rows, "ci95": {"r2": [floor, 1]}},
        "test": {"r2": test_r2, "n": 10, "ci95": {"r2": [-1, 1]}},
        "train": {"r2": 1.0},
    }
    assert judge(given).word == word


def test_golbraikh_tropsha_passes_good_predictions_and_fails_scaled_ones():
    measured = np.linspace(1, 9, 40)
    predicted = measured + np.random.default_rng(0).normal(0, 0.3, 40)
    assert all(one.met for one in golbraikh_tropsha(measured, predicted, 0.9))
    _, r2, _, slope, _ = golbraikh_tropsha(measured, 2 * measured, 0.9)
    assert (r2.value, r2.met, slope.value, slope.met) == (pytest.approx(1), True, 0.5, False)
