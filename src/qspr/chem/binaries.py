"""Compounds of two elements in equal parts, from a formula or from two symbols."""

import re

from rdkit import Chem

from qspr.chem.structure import Structure
from qspr.errors import RowProblem

_SYMBOLS = {Chem.GetPeriodicTable().GetElementSymbol(number) for number in range(1, 119)}
_PART = r"([A-Z][a-z]?)(\d+(?:\.\d+)?)?"


def read_element(text: str) -> str:
    if text.capitalize() not in _SYMBOLS:
        raise RowProblem(f"unknown element '{text}'" if text else "no element")
    return text.capitalize()


def read_formula(text: str) -> list[str]:
    """`GaAs` as Ga and As, and `Si` as Si alone."""
    if not re.fullmatch(f"(?:{_PART} ?)+", text):
        raise RowProblem(f"'{text}' is not a formula such as GaAs" if text else "no formula")
    parts = re.findall(_PART, text)
    elements = [read_element(symbol) for symbol, _ in parts]
    if len(elements) > 2:
        raise RowProblem(f"'{text}' is not binary: it has {len(elements)} parts")
    if len({float(count or 1) for _, count in parts}) > 1:
        raise RowProblem(f"'{text}' is not a binary compound of equal parts")
    return elements


def parse_binary(*cells: str) -> Structure:
    """An element alone, such as Si, is its compound with itself."""
    elements = read_formula(*cells) if len(cells) == 1 else [*map(read_element, cells)]
    key = f"{min(elements)} {max(elements)}"
    return Structure(key=key, family=key, traits=frozenset(elements), size=2)
