"""Bonds that the user names by a SMARTS pattern, and their geometry."""

from collections.abc import Mapping

import numpy as np
from rdkit import Chem, rdBase
from rdkit.Chem import rdMolTransforms

from qspr.errors import InputError


def check_patterns(bonds: Mapping[str, str]) -> None:
    for label, smarts in bonds.items():
        with rdBase.BlockLogs():
            pattern = Chem.MolFromSmarts(smarts) if isinstance(smarts, str) else None
        if pattern is None or (pattern.GetNumAtoms(), pattern.GetNumBonds()) != (2, 1):
            raise InputError(
                f"The bond '{label}' needs a SMARTS pattern of two bonded atoms, "
                f"such as '[OX2][OX2]', not '{smarts}'."
            )


def matching_bonds(molecule: Chem.Mol, smarts: str) -> list[tuple[int, int]]:
    pattern = Chem.MolFromSmarts(smarts)
    return list(molecule.GetSubstructMatches(pattern, maxMatches=2 * molecule.GetNumBonds() + 1))


def geometry_meanings(bonds: Mapping[str, str]) -> dict[str, str]:
    meanings = {
        "length": "mean length of the {} bonds (Å)",
        "angle1": "mean angle at the wider end of the {} bonds (degrees)",
        "angle2": "mean angle at the narrower end of the {} bonds (degrees)",
    }
    return {
        f"{name}[{label}]": meaning.format(label)
        for label in bonds
        for name, meaning in meanings.items()
    }


def bond_geometry(structure: Chem.Mol, bonds: Mapping[str, str]) -> dict[str, float]:
    """For a molecule with hydrogens and a conformer. NaN where a bond or an angle is absent."""
    values: list[float] = []
    for smarts in bonds.values():
        rows = [_measure(structure, *bond) for bond in matching_bonds(structure, smarts)]
        values.extend(np.mean(rows or [[np.nan] * 3], axis=0))
    return dict(zip(geometry_meanings(bonds), values, strict=True))


def _measure(structure: Chem.Mol, first: int, second: int) -> list[float]:
    angles = np.array([_angle(structure, first, second), _angle(structure, second, first)])
    length = rdMolTransforms.GetBondLength(structure.GetConformer(), first, second)
    return [length, *-np.sort(-angles)]  # the wider first, and a missing one last


def _angle(structure: Chem.Mol, end: int, other: int) -> float:
    """The mean angle between the bond and the other bonds at one end."""
    angles = [
        rdMolTransforms.GetAngleDeg(structure.GetConformer(), neighbour.GetIdx(), end, other)
        for neighbour in structure.GetAtomWithIdx(end).GetNeighbors()
        if neighbour.GetIdx() != other
    ]
    return float(np.mean(angles or np.nan))
