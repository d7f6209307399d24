import numpy as np
import pytest

from qspr.learn.effects import accumulated_local_effects, permutation_importance, shap_values
from qspr.learn.factors import Factors

X = np.random.default_rng(0).uniform(-1, 1, (400, 4))
NO_PARTS = np.empty(0, int)
FACTORS = Factors.of(X, np.ones(4), NO_PARTS)


def function(rows):
    return 3 * rows[:, 0] + rows[:, 1] ** 2 + rows[:, 0] * rows[:, 2]


def test_ale_finds_a_known_curve():
    edges, effects = accumulated_local_effects(function, X, FACTORS, 1)
    np.testing.assert_allclose(effects, edges**2 - np.mean(X[:, 1] ** 2), atol=0.01)


def test_importance_is_the_rise_in_rmse():
    rises = permutation_importance(lambda rows: 3 * rows[:, 0], X, 3 * X[:, 0], FACTORS, 0)
    np.testing.assert_allclose(rises, [3 * np.sqrt(2 * X[:, 0].var()), 0, 0, 0], rtol=0.05)


def test_shap_values_sum_to_the_prediction_and_are_exact_for_a_line():
    values, base = shap_values(function, X[:10], X, FACTORS.only([0, 1]), 0)
    np.testing.assert_allclose(base + values.sum(axis=1), function(X[:10]))
    values, _ = shap_values(lambda rows: rows @ [3, -1, 0, 2], X[:10], X[10:14], FACTORS, 0)
    np.testing.assert_allclose(
        values[:, :4], (X[:10] - X[10:14].mean(axis=0)) * [3, -1, 0, 2], atol=1e-9
    )


def test_a_rising_part_shrinks_the_others_in_proportion():
    rows = np.array([[20.0, 60, 20, 7], [100, 0, 0, 7], [50, 25, 25, 9]])
    factors = Factors.of(rows, np.ones(4), np.arange(3)).only([0])
    moved = factors.moved(rows, np.full((3, 1), 60.0))
    np.testing.assert_allclose(moved[[0, 2]], [[60, 30, 10, 7], [60, 20, 20, 9]])
    assert moved[1, :3].sum() == pytest.approx(100)


def test_copies_of_a_descriptor_move_with_it():
    wide = np.hstack([X * scale for scale in range(1, 11)])
    factors = Factors.of(wide, np.ones(40), NO_PARTS)
    assert factors.columns == [0, 1, 2, 3]
    np.testing.assert_allclose(factors.moved(wide, X[::-1]), wide[::-1], atol=1e-12)
