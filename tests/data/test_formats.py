"""Every format gives the table that the CSV gives."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from rdkit import Chem

from qspr.data import limits
from qspr.data.read import read_table
from qspr.data.table import Table
from qspr.data.write import write_table
from qspr.errors import InputError
from qspr.inputs.dataset import load_dataset
from qspr.settings import DatasetSettings
from support import peroxides, synthetic


def learned(table, target="sadt_c"):
    dataset = load_dataset(table, DatasetSettings(target=target))
    return dataset.inputs.take(dataset.used).keys, dataset.y[dataset.used].tolist()


def write_sdf(path, rows):
    with Chem.SDWriter(str(path)) as writer:
        for name, smiles, value in rows.itertuples(index=False):
            molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
            for field, text in {"_Name": name, "sadt_c": str(value), "SMILES": "stale"}.items():
                molecule.SetProp(field, text)
            writer.write(molecule)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_sdf(tmp_path, newline):
    rows = peroxides().assign(name=lambda frame: frame.name.where(frame.index > 1, ""))
    write_sdf(file := tmp_path / "lab.SDF", rows)
    file.write_text(file.read_text(), newline=newline)
    assert learned(read_table(file)) == learned(Table.from_frame(rows))


def test_a_broken_sdf_record_keeps_its_row_and_its_fields(tmp_path):
    write_sdf(file := tmp_path / "lab.sdf", peroxides()[:3])
    file.write_text(file.read_text().replace(" O   0", " Zz  0", 1))
    cells = read_table(file).cells
    assert cells.loc[1, ["smiles", "sadt_c"]].tolist() == ["(unreadable molfile)", "120.4"]
    assert len(cells) == 3


@pytest.mark.parametrize(
    ("header", "target"), [("", "value"), ("SMILES\tname\tsadt_c\n", "sadt_c")]
)
def test_smiles_files(tmp_path, header, target):
    mark = "\t" if header else " "
    lines = (mark.join([s, name, str(y)]) for name, s, y in peroxides().itertuples(index=False))
    (file := tmp_path / "lab.smi").write_text(header + "\n".join(lines) + "\n\n")
    assert learned(read_table(file), target) == learned(Table.from_frame(peroxides()))
    file.write_text("CCO ethyl alcohol\nNO\n")
    assert read_table(file).cells.to_numpy().tolist() == [["CCO", "ethyl alcohol"], ["NO", ""]]


def test_the_sheet_with_the_table_is_found_and_two_are_ambiguous(tmp_path):
    def workbook(*names):
        with pd.ExcelWriter(tmp_path / "lab.xlsx") as book:
            pd.DataFrame({"Notes": ["from the lab book"]}).to_excel(book, sheet_name="Cover")
            for name in names:
                peroxides().to_excel(book, sheet_name=name, index=False, startrow=2, startcol=1)
        return tmp_path / "lab.xlsx"

    assert learned(read_table(workbook("May"))) == learned(Table.from_frame(peroxides()))
    with pytest.raises(InputError, match=r"May, June\. Choose one with --sheet"):
        read_table(workbook("May", "June"))


def test_excel_output_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    write_table(
        pd.DataFrame({"=a": ["=1+1", "007", "-5.2"], "b": [-1, np.nan, 2]}), tmp_path / "o.xlsx"
    )
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx").active
    assert list(sheet.values) == [("=a", "b"), ("=1+1", -1), ("007", None), (-5.2, 2)]
    assert {cell.data_type for cell in sheet["A"]} == {"s", "n"}


def test_input_past_a_limit_is_refused(tmp_path):
    (file := tmp_path / "big.csv").write_text("a,b\n" + "1,2\n" * (limits.MAX_ROWS + 1))
    with pytest.raises(InputError, match="1,000,001 rows, and the limit is 1,000,000"):
        read_table(file)
    file.write_text(",".join(f"x{i}" for i in range(limits.MAX_COLUMNS + 1)))
    with pytest.raises(InputError, match="20,001 columns"):
        read_table(file)
    with pytest.raises(InputError, match="100,001 rows to learn from"):
        learned(Table.from_frame(synthetic(limits.MAX_TRAINING_ROWS + 1, 2)), "y")


def test_duplicates_that_disagree_are_listed():
    again = pd.DataFrame({"smiles": ["OOC(C)(C)C", peroxides().smiles[1]], "sadt_c": [90, 79.0]})
    table = Table.from_frame(pd.concat([peroxides(), again]))
    (line,) = load_dataset(table, DatasetSettings(target="sadt_c")).disagreements()
    assert line.endswith(": 120.4 in row 1, 90 in row 66")
