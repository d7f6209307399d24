"""Named numbers from a calculation. The statistics over atoms and bonds follow CODESSA's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np
from rdkit import Chem
from scipy.constants import c, value

from qspr.chem.quantum.engine import Calculation

_ELECTRONVOLTS = value("Hartree energy in eV")
_DEBYES = value("atomic unit of electric dipole mom.") * c / 1e-21

_OF_MOLECULE = {
    "HOMO": "energy of the highest occupied orbital (eV)",
    "LUMO": "energy of the lowest unoccupied orbital (eV)",
    "gap": "LUMO minus HOMO (eV)",
    "hardness": "chemical hardness, half the gap (eV)",
    "electronegativity": "minus the mean of HOMO and LUMO (eV)",
    "dipole": "dipole moment (D)",
    "qpmax": "most positive atomic charge (e)",
    "qnmax": "most negative atomic charge (e)",
    "Qpos": "sum of the positive atomic charges (e)",
    "total_energy": "total energy (hartree)",
}
EXTENSIVE = ("Qpos", "total_energy")

_OF_ATOMS = {"Charge": "charge (e)", "Val": "valence (sum of bond orders)"}
_OF_BONDS = {"BondOrd": "bond order", "BondLen": "length (Å)"}
_STATISTICS = {"Min": "lowest", "Max": "highest", "Avg": "mean"}


class _Sample(NamedTuple):
    """One quantity over the atoms or bonds that have these elements. No elements: over all."""

    quantity: str
    elements: tuple[str, ...]
    meaning: str

    def name(self, statistic: str) -> str:
        return "_".join([statistic + self.quantity, *self.elements])


def meanings(elements: Sequence[str], atom_energies: Mapping[str, str]) -> dict[str, str]:
    return _OF_MOLECULE | {
        sample.name(statistic): f"{word} {sample.meaning}"
        for sample in _samples(elements, atom_energies)
        for statistic, word in _STATISTICS.items()
    }


def descriptors(
    molecule: Chem.Mol,
    found: Calculation,
    elements: Sequence[str],
    atom_energies: Mapping[str, str],
) -> dict[str, float]:
    """Those of `meanings` that the molecule has."""
    homo, lumo = found.homo * _ELECTRONVOLTS, found.lumo * _ELECTRONVOLTS
    values = {
        "HOMO": homo,
        "LUMO": lumo,
        "gap": lumo - homo,
        "hardness": (lumo - homo) / 2,
        "electronegativity": -(homo + lumo) / 2,
        "dipole": float(np.linalg.norm(found.dipole)) * _DEBYES,
        "qpmax": found.charges.max(),
        "qnmax": found.charges.min(),
        "Qpos": found.charges.clip(0).sum(),
        "total_energy": found.energy,
    }
    atoms = [(atom.GetSymbol(),) for atom in molecule.GetAtoms()]
    first, second = np.nonzero(np.triu(Chem.GetAdjacencyMatrix(molecule)))
    bonds = [atoms[i] + atoms[j] for i, j in zip(first, second, strict=True)]
    lengths = np.linalg.norm(found.positions[first] - found.positions[second], axis=1)
    energies = zip(atom_energies, found.atom_energies * _ELECTRONVOLTS, strict=True)
    quantities: dict[str, tuple[Sequence[tuple[str, ...]], np.ndarray]] = {
        "Charge": (atoms, found.charges),
        "Val": (atoms, found.bond_orders.sum(axis=1)),
        "BondOrd": (bonds, found.bond_orders[first, second]),
        "BondLen": (bonds, lengths),
        **{name: (atoms, row) for name, row in energies},
    }
    for sample in _samples(elements, atom_energies):
        owners, numbers = quantities[sample.quantity]
        if chosen := [x for own, x in zip(owners, numbers, strict=True) if _has(own, sample)]:
            summary = min(chosen), max(chosen), float(np.mean(chosen))
            values.update(zip(map(sample.name, _STATISTICS), summary, strict=True))
    return values


def _has(symbols: tuple[str, ...], sample: _Sample) -> bool:
    return all(symbols.count(symbol) >= sample.elements.count(symbol) for symbol in sample.elements)


def _samples(elements: Sequence[str], atom_energies: Mapping[str, str]) -> Iterator[_Sample]:
    singles = [(), *((element,) for element in elements)]
    of_atoms = _OF_ATOMS | {name: f"{text} (eV)" for name, text in atom_energies.items()}
    for (quantity, text), group in product(of_atoms.items(), singles):
        if group or quantity != "Charge":  # over all atoms, those are qpmax and qnmax
            yield _Sample(quantity, group, f"{text} of {''.join(group) or 'all'} atoms")
    pairs = combinations_with_replacement(elements, 2)
    for (quantity, text), group in product(_OF_BONDS.items(), [*singles, *pairs]):
        which = f"bonds to {group[0]}" if len(group) == 1 else f"{'-'.join(group) or 'all'} bonds"
        yield _Sample(quantity, group, f"{text} of {which}")
