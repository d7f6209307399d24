import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import variance_inflation_factor

from qspr.learn import StepwiseSelector
from qspr.learn.least_squares import leverages


def problem(seed):
    """`proxy` enters first, and is needless once a and b are both in."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(5, 1, (60, 8)), columns=[*"abcdefgh"])
    X["proxy"] = X.a + X.b + 0.5 * random.normal(size=60)
    return X * np.logspace(-2, 3, 9), X.a + X.b + 0.3 * X.c + 0.3 * random.normal(size=60)


def fit(X, y, columns):
    return sm.OLS(y, sm.add_constant(X[list(columns)])).fit()


def stepwise_by_statsmodels(X, y, most):
    chosen = []
    while len(chosen) < most:
        p, name = min((fit(X, y, [*chosen, n]).pvalues[n], n) for n in X if n not in chosen)
        if p >= 0.05:
            break
        chosen.append(name)
        while (p_values := fit(X, y, chosen).pvalues[1:]).max() > 0.1:
            chosen.remove(p_values.idxmax())
    return chosen


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("most", [2, 6])
def test_the_steps_and_the_table_agree_with_statsmodels(seed, most):
    X, y = problem(seed)
    ours, chosen = StepwiseSelector(most).fit(X, y), stepwise_by_statsmodels(X, y, most)
    theirs = fit(X, y, chosen)
    assert list(ours.table_.index) == ["intercept", *chosen]
    expected = [theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues]
    np.testing.assert_allclose(ours.table_.iloc[:, :4].T, expected, rtol=1e-6)
    vif = [variance_inflation_factor(theirs.model.exog, i + 1) for i in range(len(chosen))]
    np.testing.assert_allclose(ours.table_.VIF[1:], vif)
    statistics = [theirs.rsquared**0.5, theirs.scale**0.5, theirs.fvalue]
    assert [ours.r_, ours.s_, ours.f_] == pytest.approx(statistics)


def test_a_term_that_became_needless_leaves():
    X, y = problem(0)
    assert list(StepwiseSelector(1).fit(X, y).get_feature_names_out()) == ["proxy"]
    assert "proxy" not in StepwiseSelector(6).fit(X, y).get_feature_names_out()


def test_leverages_agree_with_statsmodels():
    X, y = problem(0)
    expected = fit(X, y, X).get_influence().hat_matrix_diag
    np.testing.assert_allclose(leverages(X.to_numpy(), X.to_numpy()), expected)
