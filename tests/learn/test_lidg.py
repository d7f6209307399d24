import numpy as np
import pandas as pd
import pytest

from qspr.errors import InputError
from qspr.learn import DescriptorGenerator

RANDOM = np.random.default_rng(0)


def test_relations_are_found_and_the_simpler_expression_survives():
    a, b, c = RANDOM.uniform(1, 5, (3, 60))
    near = c + 1e-6 * RANDOM.normal(size=60)
    frame = pd.DataFrame({"a": a, "b": b, "c": c, "sum": 2 * a - b + 1, "ab": a * b, "near": near})
    generator = DescriptorGenerator(order=2).fit(frame)
    found = {relation["removed"]: relation for relation in generator.relations_}
    assert found["sum"]["coefficients"] == pytest.approx({"a": 2, "b": -1})
    assert found["sum"]["intercept"] == pytest.approx(1)
    assert found["a*b"]["coefficients"] == pytest.approx({"ab": 1})
    assert [found[name]["exact"] for name in ("sum", "near")] == [True, False]
    products = pd.DataFrame(generator.transform(frame), columns=generator.get_feature_names_out())
    np.testing.assert_allclose(products["a*c"], a * c)
    assert np.linalg.matrix_rank(products) == products.shape[1]


def test_more_columns_than_rows_remove_nothing_but_a_true_relation_still_does():
    frame = pd.DataFrame(RANDOM.uniform(1, 5, (20, 12))).add_prefix("x")
    assert len(DescriptorGenerator().fit(frame).powers_) == 12 + 78
    wide = pd.DataFrame(RANDOM.normal(size=(20, 50))).add_prefix("x")
    generator = DescriptorGenerator(order=1).fit(wide.assign(last=wide.x40 - wide.x45))
    assert [relation["removed"] for relation in generator.relations_] == ["last"]


def test_too_many_products_are_refused():
    with pytest.raises(InputError, match="the limit is"):
        DescriptorGenerator(order=5).fit(RANDOM.normal(size=(20, 100)))
