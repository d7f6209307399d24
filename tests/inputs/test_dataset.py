import numpy as np
import pytest

from qspr.chem.molecules import parse_molecule
from qspr.data.table import Table
from qspr.errors import InputError, RowProblem
from qspr.inputs.dataset import load_dataset
from qspr.settings import DatasetSettings
from support import peroxides, synthetic


def dataset_of(frame, target, **settings):
    return load_dataset(Table.from_frame(frame), DatasetSettings(target=target, **settings))


def test_structures_are_found_by_content_and_numbers_beside_them_are_left_out():
    frame = peroxides().rename(columns={"smiles": "drawing"}).assign(computed=1.5, grade="B")
    layout = dataset_of(frame, "SADT_C").inputs.layout
    assert (layout.kind, layout.structure, layout.features) == ("molecule", ("drawing",), ())
    assert dataset_of(frame, "sadt_c", features=["computed"]).inputs.layout.features == (
        "computed",
    )


def test_row_numbers_identifiers_and_the_target_in_another_unit_are_not_features():
    frame = synthetic(columns=2).rename(columns={"y": "Tg (K)"})
    frame = frame.assign(counter=range(1, 61), sample_id=range(900, 300, -10), lab="north")
    frame["Tg (°C)"] = frame["Tg (K)"] - 273.15
    dataset = dataset_of(frame, "Tg (K)")
    assert dataset.inputs.layout.features == ("x0", "x1")
    assert (dataset.unit, dataset.inputs.labels[0]) == ("K", "900")


def test_unusable_rows_are_skipped_with_their_reasons():
    frame = peroxides().astype(str)
    frame.loc[0, "smiles"], frame.loc[1, "sadt_c"], frame.loc[2, "sadt_c"] = "C1CC", ">200", ""
    frame.loc[64, "name"] = "Total"
    assert dataset_of(frame, "sadt_c").skipped == [
        "row 1: not valid SMILES",
        "row 2: column 'sadt_c' holds '>200', which is not a number",
        "row 3: no 'sadt_c'",
        "row 65: 'Total' sums up other rows, and is no measurement",
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda t: t.assign(sadt_c=t.sadt_c.where(t.index >= 7)), "7 of 65 rows cannot be used"),
        (lambda t: t.assign(sadt_c=np.nan), "no row can be used"),
        (lambda t: t.assign(sadt_c=4), "is constant"),
        (lambda t: t.head(9), "too few"),
        (lambda t: t.assign(solvent_smiles="O"), "several columns hold structures"),
        (lambda t: t.assign(split="trian"), "row 1: column 'split' holds 'trian'"),
        (lambda t: t.drop(columns="smiles"), "no structures and no numeric columns"),
        (lambda t: t.rename(columns={"sadt_c": "sadt"}), "Did you mean 'sadt'"),
    ],
)
def test_a_table_that_cannot_be_learned_from_says_why(change, cause):
    with pytest.raises(InputError, match=cause):
        dataset_of(change(peroxides()), "sadt_c")


def test_the_target_cannot_be_a_feature():
    with pytest.raises(InputError, match="cannot also be a feature"):
        dataset_of(synthetic(), "y", features=["x0", "Y"])


def test_spellings_share_a_key_and_stereoisomers_a_family():
    assert parse_molecule("OCC") == parse_molecule("[CH3:1]CO")
    left, right = parse_molecule("C[C@H](N)O"), parse_molecule("C[C@@H](N)O")
    assert left.key != right.key
    assert left.family == right.family


@pytest.mark.parametrize("text", ["CC O", "CCO…", "C(C)(C)(C)(C)C", "C" * 1001, "*CC"])
def test_doubtful_smiles_are_never_read_as_something_else(text):
    with pytest.raises(RowProblem):
        parse_molecule(text)
