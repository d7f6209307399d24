import pytest

import qspr
from support import QUICK, synthetic


def test_the_champion_goes_by_training_rows_on_the_same_table(workspace):
    # The test rows follow another rule, under which the mean does better than the true model.
    frame = synthetic().assign(split=["train"] * 45 + ["test"] * 15)
    frame.loc[45:, "y"] *= -1

    def train(table, model):
        return qspr.train(table, "y", [*QUICK, f"model={model}"], name="study")

    def champion():
        return qspr.load_model("study").description.recipe.model.option

    first, worse = train(frame, "tree"), train(frame, "mean")
    assert worse.scores["test"]["rmse"] < first.scores["test"]["rmse"]
    assert (champion(), worse.model_uri) == ("tree", "models:/study/2")
    train(frame, "linear")
    assert champion() == "linear"
    corrected = train(frame.assign(y=frame.y + 1), "mean")
    assert (champion(), corrected.out.name) == ("mean", "4")


def test_one_name_means_one_target(workspace):
    qspr.train(synthetic(), "y", QUICK, name="study")
    with pytest.raises(qspr.InputError, match="predicts 'y', not 'x0'"):
        qspr.train(synthetic(), "x0", QUICK, name="study")
    with pytest.raises(qspr.InputError, match="Use up to 100 letters"):
        qspr.train(synthetic(), "y", QUICK, name="../elsewhere")


def test_an_earlier_studys_folder_is_never_overwritten(workspace):
    summary = qspr.train(synthetic(), "y", QUICK, out="mine").out / "summary.json"
    before = summary.read_bytes()
    with pytest.raises(qspr.InputError, match="holds other results"):
        qspr.train(synthetic(), "y", [*QUICK, "seed=1"], out="mine")
    assert summary.read_bytes() == before
