"""Symmetric functions of two elements' properties (Kanda, Fujii and Oguchi 2019)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from qspr.chem.binaries import read_element
from qspr.data.read import read_table
from qspr.data.sources import bundled_file
from qspr.errors import InputError, RowProblem
from qspr.featurizers.base import Featurizer
from qspr.inputs.layout import not_a_number

Properties = dict[str, dict[str, float]]


@dataclass(frozen=True, kw_only=True)
class Elements(Featurizer):
    """For a property r: `(r+)` is r_A + r_B, `(r-)` is |r_A − r_B|, and `(r+)^-1` is 1/(r+).

    `table` is a file with a column of symbols and a column for each property, or its content as
    property: element: value. None is the paper's table.
    """

    kinds = ("binary",)
    safe = True
    table: str | Properties | None = None
    properties: list[str] | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.table, dict):
            file = Path(self.table) if self.table else bundled_file("elements.csv")
            object.__setattr__(self, "table", _read_properties(file, self.properties))

    @property
    def _values(self) -> Properties:
        assert isinstance(self.table, dict)
        return self.table

    def settled(self, kind: str) -> dict[str, Any]:
        return {"table": self._values}

    def meanings(self) -> dict[str, str]:
        forms = {"({}+)": "sum", "({}-)": "absolute difference", "({}+)^-1": "inverse of the sum"}
        return {
            form.format(name): f"{words} of the two elements' {name}"
            for form, words in forms.items()
            for name in self._values
        }

    def compute(self, structure: str) -> np.ndarray:
        a, b = (self._of(element) for element in structure.split())
        return np.concatenate([a + b, abs(a - b), 1 / (a + b)])

    def _of(self, element: str) -> np.ndarray:
        for name, values in self._values.items():
            if element not in values:
                raise RowProblem(f"the element table has no {name} for {element}")
        return np.array([values[element] for values in self._values.values()])


def _read_properties(file: Path, wanted: list[str] | None) -> Properties:
    table = read_table(file, expected=["element", "symbol"])
    symbols = table.find("symbol") or table.find("element") or table.headers[0]
    elements = []
    for row, cell in enumerate(table.text(symbols)):
        try:
            elements.append(read_element(cell))
        except RowProblem as problem:
            raise InputError(f"{table.where(row)}: {problem}.") from None
        if elements.count(elements[-1]) > 1:
            raise InputError(f"{table.where(row)}: {cell} is listed twice.")

    properties = {}
    for header in map(
        table.column, [wanted] if isinstance(wanted, str) else wanted or table.headers
    ):
        values, unreadable = table.numbers(header)
        if np.isnan(values).all() and not wanted:
            continue  # symbols or names
        for row in np.flatnonzero(unreadable).tolist():
            raise InputError(f"{table.where(row)}: {not_a_number(table, header, row)}.")
        pairs = zip(elements, values.tolist(), strict=True)
        properties[header] = {element: value for element, value in pairs if np.isfinite(value)}
    return properties
