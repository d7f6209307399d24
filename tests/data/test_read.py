import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from qspr.data.read import read_table
from qspr.data.table import Table, split_unit
from qspr.data.write import beside, write_table
from qspr.errors import InputError
from support import FILES, peroxides

CLEAN = "name,smiles,T (°C)\néther,CCOCC,-1.5\nNA,NO,1250.25\n"


def table_of(tmp_path, content):
    file = tmp_path / "table.csv"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(file)


def numbers(*cells):
    return Table.from_frame(pd.DataFrame({"x": cells})).numbers("x")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("-", "−"),
        CLEAN.replace("smiles", " SMILES "),
        CLEAN.replace("1250.25", '"1,250.25"'),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Results, March\n\n" + CLEAN + "\n,,\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(tmp_path, content):
    table = table_of(tmp_path, content)
    assert table.text("name") == ["éther", "NA"]
    assert table.text(table.column("smiles")) == ["CCOCC", "NO"]
    assert table.numbers("T (°C)").values.tolist() == [-1.5, 1250.25]


def test_the_french_export_holds_the_bundled_values():
    table = read_table(FILES / "lab_export.csv")
    assert table.numbers("SADT (°C)").values.tolist() == peroxides().sadt_c.tolist()
    assert table.where(0).endswith("row 4")


def test_excel_and_parquet(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"read me": ["first"]}).to_excel(book, sheet_name="Notes")
        peroxides().to_excel(book, sheet_name="Data", startrow=2, index=False)
    peroxides().to_parquet(tmp_path / "table.parquet")
    for table in (
        read_table(tmp_path / "book.xlsx", "data"),
        read_table(tmp_path / "table.parquet"),
    ):
        assert table.numbers("sadt_c").values.tolist() == peroxides().sadt_c.tolist()
    with pytest.raises(InputError, match="Did you mean 'Data'"):
        read_table(tmp_path / "book.xlsx", "Dta")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("a,b,a\n1,2,3\n", "two columns are named 'a'"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "row 4: 3 cells under a header of 2"),
        ('a,b\n"1,2\n3,4\n', "Cannot read"),
        (b"\x89PNG\0\0\0\x0dIHDR\x81\x8d", "not a table"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        table_of(tmp_path, content)


def test_a_comma_that_could_mean_two_things_is_never_guessed():
    with pytest.raises(InputError, match=r"row 2, column 'x': '1,234' could be 1234 or 1\.234"):
        numbers("12", "1,234")
    assert numbers("1,234", "0,5").values.tolist() == [1.234, 0.5]
    assert numbers("1,234", "2,000.5").values.tolist() == [1234, 2000.5]


def test_text_is_unreadable_and_a_gap_is_not():
    column = numbers(">200", "105 °C", "1e999", "", "n/a")
    assert np.isnan(column.values).all()
    assert column.unreadable.tolist() == [True, True, True, False, False]


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=5))
def test_printed_floats_read_back_exactly(values):
    assert numbers(*map(repr, values)).values.tolist() == values


def test_units_come_from_headers():
    assert split_unit("Tg (K)") == ("Tg", "K")
    assert split_unit("density [g/mL]") == ("density", "g/mL")
    assert split_unit("log(S)") == ("log(S)", "")


def test_formulas_are_written_as_text_and_negative_numbers_as_numbers(tmp_path):
    write_table(pd.DataFrame({"=a": ["=1+1", "@x", "-3.5", "-2+3"]}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text().split() == ["'=a", "'=1+1", "'@x", "-3.5", "'-2+3"]


def test_a_users_column_of_our_name_is_kept():
    own = pd.DataFrame({"lower": [1], "lower_input": [2]})
    joined = beside(own, pd.DataFrame({"lower": [3]}))
    assert joined.iloc[0].to_dict() == {"lower_input_input": 1, "lower_input": 2, "lower": 3}
