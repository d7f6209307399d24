"""Keeping only the rows that have a substructure."""

import numpy as np

from qspr.chem.similarity import matches
from qspr.data.table import Table
from qspr.errors import InputError
from qspr.inputs.layout import Layout, read_inputs


def with_substructure(table: Table, layout: Layout, smarts: str | None) -> Table:
    """Rows that cannot be read stay, so that they are reported."""
    if not smarts:
        return table
    if layout.kind not in ("molecule", "polymer"):
        raise InputError("dataset.substructure needs a column of SMILES.")
    keys = read_inputs(table, layout).keys
    found = matches(keys, smarts)
    if not any(found):
        raise InputError(f"{table.source}: no structure matches '{smarts}'.")
    return table.take(np.flatnonzero(np.array(found) | (np.array(keys) == "")))
