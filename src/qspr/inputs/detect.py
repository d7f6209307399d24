"""Working out a table's layout from its headers and cells."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd

from qspr.chem.binaries import read_element, read_formula
from qspr.chem.molecules import read_smiles
from qspr.chem.polymers import with_stars
from qspr.data.numbers import is_gap, is_number
from qspr.data.table import Table, folded
from qspr.errors import InputError, RowProblem, listed
from qspr.inputs.fractions import find_composition, find_mixture
from qspr.inputs.layout import Kind, Layout
from qspr.settings import DatasetSettings

_SAMPLE = 100
_SMILES_HEADER = re.compile(r"(?<![a-z])p?smiles?(?![a-z])")
_FORMULA_HEADER = re.compile(r"(?<![a-z])formula[es]?(?![a-z])")
_NAME_HEADER = re.compile(r"(?<![a-z])(name|id|label|code)$|^(compound|polymer|sample|material)$")
_COUNTER_HEADER = re.compile(
    r"(?<![a-z])(id|cid|idx)$|^unnamed: \d+$|^(no\.?|nr\.?|#|n°|index|cas|fold)$"
    r"|^(row|sl|serial|sample|entry|run|batch|lot|compound|exp(eriment)?)"
    r"[ _.]*(no\.?|nr|num|number|#)?$|^(std|standard|run)[ _.]*order$"
)


def detect_layout(table: Table, dataset: DatasetSettings, *, numbers_only: bool = False) -> Layout:
    """With `numbers_only`, structures count only where the settings name them."""
    roles = [dataset.target, dataset.split_column, dataset.group_column, *dataset.ignore]
    reserved = {table.column(name) for name in roles if name} | {table.find("split")}
    features = tuple(dict.fromkeys(map(table.column, dataset.features)))
    if dataset.target and table.column(dataset.target) in features:
        raise InputError(f"'{dataset.target}' is the target, so it cannot also be a feature.")
    free = [header for header in table.headers if header not in reserved and header not in features]

    structure = tuple(map(table.column, dataset.structure))
    components, fractions = find_mixture(table, free)
    if fractions and set(structure) in (set(), set(components)) and not numbers_only:
        structure = components
    else:
        fractions = ()
    if not structure and not numbers_only:
        structure = find_structure(table, free)
    if not structure and not features:
        features = tuple(header for header in free if _is_feature(table, header, dataset.target))
    if not structure and not features:
        raise InputError(
            f"{table.source}: no structures and no numeric columns to learn from among "
            f"{listed(table.headers)}. Name them with --structure or --features."
        )
    used = {*structure, *fractions, *features}
    others = [header for header in free if header not in used]
    composition, total = find_composition(table, features)
    return Layout(
        kind="mixture" if fractions else _kind(table, structure),
        structure=structure,
        fractions=fractions,
        composition=composition,
        total=total,
        features=features,
        identifier=_identifier(table, others),
    )


def find_structure(table: Table, headers: list[str]) -> tuple[str, ...]:
    """A telling header decides. Otherwise the cells do, binary compounds before SMILES."""
    if table.structures in headers:
        return (str(table.structures),)
    headers = [header for header in headers if not _mostly(table, header, is_number)]
    formulas = [header for header in headers if _holds_formulas(table, header)]
    found = [header for header in headers if _SMILES_HEADER.search(folded(header))]
    found = found or [header for header in formulas if _FORMULA_HEADER.search(folded(header))]
    elements = [header for header in headers if _mostly(table, header, read_element)]
    symbols = {cell.casefold() for header in elements for cell in _sample(table, header)}
    if len(elements) == 2 and not found and not symbols <= {"y", "n", "no", "f"}:  # flags
        return tuple(elements)
    found = found or formulas or [header for header in headers if holds_smiles(table, header)]
    if len(found) > 1:
        raise InputError(
            f"{table.source}: several columns hold structures ({listed(found)}). "
            "Choose one with --structure."
        )
    return tuple(found)


def _kind(table: Table, structure: tuple[str, ...]) -> Kind:
    if not structure:
        return "numeric"
    if len(structure) == 2 and all(_mostly(table, header, read_element) for header in structure):
        return "binary"
    if len(structure) > 1:
        raise InputError(
            f"--structure takes one column, or two of element symbols, not {listed(structure)}."
        )
    (header,) = structure
    if _mostly(table, header, lambda cell: "*" in with_stars(cell)):
        return "polymer"
    if _SMILES_HEADER.search(folded(header)):
        return "molecule"
    formulas = _FORMULA_HEADER.search(folded(header)) or _holds_formulas(table, header)
    return "binary" if formulas else "molecule"


def _holds_formulas(table: Table, header: str) -> bool:
    if _FORMULA_HEADER.search(folded(header)):
        return _mostly(table, header, read_formula)
    # PS, PC and PP are more often polymers than phosphorus compounds.
    cased = not all(map(str.isupper, _sample(table, header)))
    return cased and _mostly(table, header, lambda cell: len(read_formula(cell)) == 2)


def holds_smiles(table: Table, header: str) -> bool:
    # Labels such as B, C and N are valid SMILES too.
    varied = any(len(cell) > 2 for cell in _sample(table, header))
    return varied and _mostly(table, header, read_smiles)


def _mostly(table: Table, header: str, parse: Callable[[str], object]) -> bool:
    return _share(table, header, parse) > 0.5


def _share(table: Table, header: str, parse: Callable[[str], object]) -> float:
    cells, parsed = _sample(table, header), 0
    for cell in cells:
        try:
            parsed += bool(parse(cell))
        except RowProblem:
            continue
    return parsed / max(len(cells), 1)


def _sample(table: Table, header: str) -> list[str]:
    cells = [*filter(str.strip, table.cells[header].tolist())]
    return [cell.strip() for cell in cells[:: len(cells) // _SAMPLE + 1]]


def _is_feature(table: Table, header: str, target: str | None) -> bool:
    cells = [cell for cell in _sample(table, header) if not is_gap(cell)]
    if _is_counter(header) or 3 * sum(map(is_number, cells)) < max(len(cells), 1):
        return False  # with more numbers than that, the other cells are faults worth naming
    values = table.numbers(header).values
    if target and _stem(header) == _stem(target):
        both = pd.DataFrame({0: values, 1: table.numbers(table.column(target)).values})
        if abs(both.corr("spearman").loc[0, 1]) > 0.99:
            return False  # the target in another unit
    return not (values[0] in (0, 1) and np.all(np.diff(values) == 1))


def _is_counter(header: str) -> bool:
    return header not in ("NR", "NO") and bool(
        _COUNTER_HEADER.search(folded(header))
    )  # rubber, gas


def _stem(header: str) -> str:
    return re.split(r"[\s_(\[,/]", folded(header))[0]


def _identifier(table: Table, headers: list[str]) -> str | None:
    text = [header for header in headers if not _mostly(table, header, is_number)]
    ranked = (
        [header for header in headers if _NAME_HEADER.search(folded(header))]
        + [header for header in text if len(set(table.text(header))) == len(table)]
        + [header for header in headers if _is_counter(header)]
    )
    return ranked[0] if ranked else None
