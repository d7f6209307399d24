"""Columns and cells that look like something that they are not."""

import numpy as np
import pandas as pd
import pytest

import qspr
from qspr.data.read import read_table
from qspr.data.table import Table
from qspr.errors import InputError
from qspr.inputs.dataset import load_dataset
from qspr.inputs.layout import Layout
from qspr.inputs.matching import layout_in
from qspr.settings import DatasetSettings
from support import QUICK, synthetic


def layout_of(frame, target="y"):
    return load_dataset(Table.from_frame(frame), DatasetSettings(target=target)).inputs.layout


def numbers(cells, beside=""):
    return (
        Table.from_frame(pd.DataFrame({"y": cells, "other": beside})).numbers("y").values.tolist()
    )


@pytest.mark.parametrize(
    ("cells", "beside"),
    [
        (["1.331", "1.343"], "3,4"),
        (["1.52", "1,234"], ""),
        (["850", "1.250"], ""),
        (["1,234"], "1.5"),
    ],
)
def test_a_mark_is_never_taken_for_thousands_on_a_hint(cells, beside):
    with pytest.raises(InputError, match="could be"):
        numbers(cells, beside)


def test_marks_that_are_settled(tmp_path):
    assert numbers(["1,234", "2,345.5"]) == [1234, 2345.5]
    assert numbers(["1,234"], "2,5") == numbers(["1.234"], "see 3,4") == [1.234]
    pd.DataFrame({"y": [1.331], "ref": ["3,4"]}).to_excel(tmp_path / "n.xlsx", index=False)
    assert read_table(tmp_path / "n.xlsx").numbers("y").values.tolist() == [1.331]


@pytest.mark.parametrize(
    "labels",
    [
        {"Formulation": [f"F{n}" for n in range(60)]},
        {"matrix": ["PS", "PC", "PP"] * 20},
        {"dried": ["Y", "N"] * 30, "cured": ["N", "N", "Y"] * 20},
        {"Exp. No.": np.arange(60)[::-1], "Std order": np.arange(60)[::-1]},
    ],
)
def test_labels_are_neither_compounds_nor_features(labels):
    layout = layout_of(synthetic().assign(**labels))
    assert (layout.kind, layout.features) == ("numeric", ("x0", "x1", "x2", "x3"))


def test_natural_rubber_and_dashes_belong_to_their_composition():
    rubber, filler = np.linspace(10, 60, 60), np.array([0, 0, 0, 20] * 15)
    parts = {"NR": rubber, "SBR": 100 - rubber - filler, "BR": np.where(filler, "20", "-")}
    assert layout_of(pd.DataFrame(parts).assign(y=synthetic().y)).composition == ("NR", "SBR", "BR")


def test_only_the_target_in_another_unit_is_left_out():
    y, other = synthetic().y, synthetic().x3
    frame = pd.DataFrame({"Tg(K)": y + 273, "Tg(°C)": y, "Tg (matrix)": other})
    assert layout_of(frame, "Tg(K)").features == ("Tg (matrix)",)


@pytest.mark.parametrize("kind", ["molecule", "mixture"])
def test_a_table_to_predict_is_never_read_by_guesswork(kind):
    def found(**columns):
        trained = Layout(kind=kind, structure=("smiles_1",))
        return layout_in(Table.from_frame(pd.DataFrame(columns)), trained).structure

    assert found(structure=["CCO"], a=["Y"], b=["N"]) == ("structure",)
    with pytest.raises(InputError, match="which of solvent_smiles, solute"):
        found(solvent_smiles=["CCO"], solute=["CCCN"])
    for first_line in ("O", "C1CC"):
        with pytest.raises(InputError, match="has no header"):
            found(**{first_line: ["CCO"]})


def test_a_column_with_many_blanks_is_still_learned_from(workspace):
    frame = synthetic().assign(x0=lambda rows: rows.x0.where(rows.index % 3 > 0))
    low, high = (
        qspr.train(frame, "y", QUICK).model.predict(frame[:2].assign(x0=[-1, 1], x1=0)).prediction
    )
    assert high - low > 3


def test_a_leaky_champion_gives_way_to_its_correction(workspace):
    frame = synthetic(noise=1).assign(calculated=lambda rows: rows.y)
    qspr.train(frame, "y", QUICK)
    assert qspr.train(frame, "y", QUICK, ignore=["calculated"]).summary["champion"]


def test_groups_must_be_whole_and_are_reported_across_an_own_split(workspace):
    frame = synthetic().assign(batch=[*"abcdef"] * 10, split=["train"] * 50 + ["test"] * 10)
    assert len(qspr.train(frame, "y", QUICK, group="batch").summary["in_train_and_test"]) == 10
    with pytest.raises(InputError, match="row 2: 'batch' is empty"):
        qspr.train(frame.assign(batch=["a", ""] * 30), "y", QUICK, group="batch")
