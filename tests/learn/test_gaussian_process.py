import numpy as np
import pytest
from scipy import optimize, stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct, Matern, WhiteKernel

from qspr.learn import GaussianProcess, GprXgboost, evidence
from qspr.learn.kernels import Geometry, Kernel, Points
from qspr.learn.warp import unwarp, warp

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(700, 3))
Y = np.sin(2 * X[:, 0]) + X[:, 1] + 0.1 * RANDOM.normal(size=700)
COUNTS = RANDOM.poisson(1, (30, 8)) * 1.5


@pytest.mark.parametrize("smoothness", [0.5, 1.5, 2.5])
def test_means_deviations_and_leave_one_out_are_scikit_learns(smoothness):
    ours = GaussianProcess(smoothness, warp=False).fit(X[:600], Y[:600])
    kernel = ours.weights_[0] * Matern(ours.lengths_[0], nu=smoothness)
    kernel += ours.weights_[1] * DotProduct(0, "fixed") + WhiteKernel(ours.noise_)
    points, standard = X / np.sqrt(3), (Y - ours.y_mean_) / ours.y_scale_
    theirs = GaussianProcessRegressor(kernel, optimizer=None).fit(points[:600], standard[:600])
    mean, std = ours.y_scale_ * np.array(theirs.predict(points[600:], return_std=True))
    np.testing.assert_allclose(ours.predict(X[600:], True), [mean + ours.y_mean_, std], atol=1e-5)
    without_first = theirs.fit(points[1:600], standard[1:600]).predict(points[:1])[0]
    held_out = ours.leave_one_out(X[:600], Y[:600])[0]
    assert held_out == pytest.approx(ours.y_mean_ + ours.y_scale_ * without_first, abs=1e-5)


def test_the_min_max_kernel_by_brute_force():
    points = Points([], COUNTS)
    low, high = (one(COUNTS[:, None], COUNTS).sum(axis=2) for one in (np.minimum, np.maximum))
    np.testing.assert_allclose(Geometry.between(points, points).fixed[0], low / high)


def test_the_likelihoods_gradient():
    points = Points([X[:30]], COUNTS)
    geometry = Geometry.between(points, points)

    def loss(values):
        noise, length, *weights = np.exp(values[1:])
        kernel = Kernel(1.5, np.array([length]), np.array(weights))
        return evidence._loss(evidence.Tuned(kernel, noise, values[0]), geometry, Y[:30])

    at = np.array([0.7, -2, 0.5, 0, -1, -1, -4])
    numeric = optimize.approx_fprime(at, lambda values: loss(values)[0], 1e-7)
    np.testing.assert_allclose(loss(at)[1], numeric, rtol=1e-3)


def test_the_warp_is_yeo_johnsons_and_its_inverse_stays_finite():
    np.testing.assert_allclose(warp(Y, 0.4), stats.yeojohnson(Y, 0.4))
    ends = np.array([Y.min(), Y.max()])
    np.testing.assert_allclose(unwarp(warp(Y, 0.4), 0.4, ends)[0], Y)
    assert unwarp(np.array([50.0]), 0.25, ends)[0] < 300


def test_the_approximation_beats_an_exact_fit_to_as_many_rows():
    approximate = GaussianProcess(exact_rows=200, random_state=0).fit(X[:600], Y[:600])
    standing_in = np.random.default_rng(0).permutation(600)[:100]
    few = GaussianProcess().fit(X[standing_in], Y[standing_in])
    assert approximate.score(X[600:], Y[600:]) > few.score(X[600:], Y[600:]) > 0.8


def test_trees_guide_the_process_among_idle_columns():
    wide = np.hstack([X, RANDOM.normal(size=(700, 150))])
    guided, plain = (GprXgboost(guide=g, random_state=0).fit(wide[:300], Y[:300]) for g in (0.6, 0))
    assert guided.score(wide[300:], Y[300:]) > plain.score(wide[300:], Y[300:]) + 0.05


def test_a_blend_leans_to_whichever_part_suits_the_target():
    smooth, stepped = (GprXgboost("blend", random_state=0).fit(X, y) for y in (Y, np.sign(X[:, 0])))
    assert smooth.weights_[1] < 0.3 < 0.6 < stepped.weights_[1]
    assert (
        GprXgboost("residual", random_state=0).fit(X[:600], Y[:600]).score(X[600:], Y[600:]) > 0.95
    )
