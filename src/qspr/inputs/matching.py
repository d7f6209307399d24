"""Finding a trained model's input columns in another table."""

import re

import pandas as pd

from qspr.console import say
from qspr.data.table import Table
from qspr.errors import InputError, listed
from qspr.inputs.detect import find_structure, holds_smiles
from qspr.inputs.fractions import find_mixture
from qspr.inputs.layout import Layout, read_inputs

_SMILES_LIKE = re.compile(r"(\[[^]]+\]|Cl|Br|[BCNOPSFIcnos\d()=#*@/\\.%-])+")
_USUAL = ("smiles", "formula")


def layout_in(table: Table, trained: Layout) -> Layout:
    """Structures may come under another header than in training, if only one column has them."""
    if trained.kind == "mixture":  # any number of components, by mole or by weight
        structure, fractions = find_mixture(table, table.headers)
        structure = structure or _structure(table, trained)
        return trained.model_copy(update={"structure": structure, "fractions": fractions})
    if all(map(table.find, trained.structure)):
        return trained
    return trained.model_copy(update={"structure": _structure(table, trained)})


def _structure(table: Table, trained: Layout) -> tuple[str, ...]:
    if usual := table.find(_USUAL[trained.kind == "binary"]):
        return (usual,)
    headers = [header for header in table.headers if header not in trained.features]
    if len(headers) == 1:
        found = tuple(headers)
    elif trained.kind == "binary":
        found = find_structure(table, headers)
    else:
        found = tuple(header for header in headers if holds_smiles(table, header))
    if not found or (len(found) > 1 and trained.kind != "binary"):
        raise InputError(
            f"{table.source}: cannot tell which of {listed(found or headers)} holds the "
            f"structures. Name the columns as in training: {listed(trained.columns)}."
        )
    if _is_data(found[0], trained):
        raise InputError(f"{table.source} has no header. Add a first line that names the column.")
    say(f"Reading the structures of {table.source} from {listed(found)}.")
    return found


def _is_data(header: str, trained: Layout) -> bool:
    """A structure, or what looks like a mistyped one."""
    probe = Table.from_frame(pd.DataFrame({"cell": [header]}))
    parses = not read_inputs(probe, Layout(kind=trained.kind, structure=("cell",))).problems[0]
    return parses or bool(trained.kind != "binary" and _SMILES_LIKE.fullmatch(header))
