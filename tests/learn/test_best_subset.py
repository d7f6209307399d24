import _thread
import threading
import time
from itertools import combinations

import numpy as np
import pytest

from qspr.errors import InputError
from qspr.learn import BestSubsetRegressor


def q2_by_refitting(X, y, columns):
    """None where the columns are dependent, with all rows or without any one."""
    design = np.column_stack([np.ones(len(y)), X[:, columns]])
    design /= np.linalg.norm(design, axis=0)
    errors = []
    for row in range(len(y)):
        others = np.arange(len(y)) != row
        weights, _, rank, _ = np.linalg.lstsq(design[others], y[others], rcond=1e-11)
        if rank < design.shape[1]:
            return None
        errors.append(y[row] - design[row] @ weights)
    return 1 - np.mean(np.square(errors)) / y.var()


def brute_force(X, y, size, top):
    scores = (q2_by_refitting(X, y, list(one)) for one in combinations(range(X.shape[1]), size))
    return sorted((q2 for q2 in scores if q2 is not None), reverse=True)[:top]


@pytest.mark.parametrize("seed", range(4))
def test_the_ranking_is_that_of_brute_force(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(18, 11)) + random.normal(size=(18, 1))
    X[:, 3] = -2 * X[:, 1]
    X[:, 5] = np.arange(18) == 4  # gives row 4 a leverage of 1
    X[:, 7] = X[:, 6] + (np.arange(18) == 9)  # and this row 9, but only beside column 6
    y = X[:, [1, 6, 8]] @ [1, 2, -1] + 5 * X[:, 5] + random.normal(size=18) * (0.1 + seed)
    ranking = BestSubsetRegressor(n_terms=6, top=4).fit(X, y).ranking_
    for size, models in ranking.groupby("terms"):
        np.testing.assert_allclose(models.q2, brute_force(X, y, size, 4), atol=1e-9)
        refitted = [q2_by_refitting(X, y, columns) for columns in models["columns"]]
        np.testing.assert_allclose(models.q2, refitted, atol=1e-9)
    assert ranking.terms.max() == 6


def test_badly_conditioned_columns_are_ranked_exactly():
    x = np.linspace(1, 1.6, 25)
    X = x[:, None] ** np.arange(1, 10)
    y = np.sin(9 * x) + np.random.default_rng(0).normal(size=25) * 1e-3
    assert np.linalg.cond((X - X.mean(0)) / X.std(0)) > 1e9
    ranking = BestSubsetRegressor(n_terms=5, top=3).fit(X, y).ranking_
    np.testing.assert_allclose(ranking.query("terms == 5").q2, brute_force(X, y, 5, 3), atol=1e-7)


def test_threads_change_nothing():
    X = np.random.default_rng(0).normal(size=(50, 71))
    one, four = (BestSubsetRegressor(5, n_jobs=n).fit(X[:, 1:], X[:, 0]) for n in (1, 4))
    assert one.ranking_["columns"].tolist() == four.ranking_["columns"].tolist()


def test_too_large_a_search_is_refused_and_screening_finds_the_terms():
    X = np.random.default_rng(0).normal(size=(80, 3000))
    y = X[:, [5, 50, 500, 2500]] @ [4, -3, 2, 1]
    with pytest.raises(InputError, match=r"hours.*screen=\d+.*not exhaustive"):
        BestSubsetRegressor(4).fit(X, y)
    screened = BestSubsetRegressor(4, screen=20).fit(X, y)
    assert np.flatnonzero(screened.support_).tolist() == [5, 50, 500, 2500]
    assert not screened.exhaustive_


def test_ctrl_c_stops_a_search_and_its_threads():
    X = np.random.default_rng(0).normal(size=(400, 301))
    BestSubsetRegressor(4).fit(X[:, 1:20], X[:, 0])  # compiles
    threads = set(threading.enumerate())
    threading.Timer(1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        BestSubsetRegressor(8, max_subsets=1e30).fit(X[:, 1:], X[:, 0])
    time.sleep(0.1)
    assert not [one for one in set(threading.enumerate()) - threads if "Pool" in one.name]
