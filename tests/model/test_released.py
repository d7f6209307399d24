"""Models that a release saved must open in every later one. Never replace these folders."""

import numpy as np
import pandas as pd
import pytest

import qspr
from support import FILES


@pytest.mark.parametrize("kind", ["molecule", "polymer", "mixture", "binary", "numeric"])
def test_a_model_of_format_1_still_gives_its_predictions(kind):
    folder = FILES / "models" / "format-1" / kind
    expected = pd.read_csv(folder / "expected.csv")
    found = qspr.load_model(folder).predict(folder / "expected.csv")
    numbers = ["prediction", "lower", "upper"]
    np.testing.assert_allclose(found[numbers], expected[numbers], rtol=1e-4, atol=1e-4)
    assert found.nearest.tolist() == expected.nearest.tolist()
