"""The energy that it takes to split a bond into two radicals."""

import numpy as np
from rdkit import Chem
from scipy.constants import Avogadro, kilo, value

from qspr.chem.conformers import with_hydrogens
from qspr.chem.named_bonds import matching_bonds
from qspr.chem.quantum.ladder import QuantumRung
from qspr.errors import RowProblem

_KJ_PER_MOL = value("Hartree energy") * Avogadro / kilo


def dissociation_energy(molecule: Chem.Mol, smarts: str, rung: QuantumRung) -> float:
    """In kJ/mol, of the weakest matching bond. NaN if there is none, or any one is unknown."""
    split = [_energy_apart(molecule, *bond, rung) for bond in matching_bonds(molecule, smarts)]
    return float(np.min(split or np.nan) - rung.calculation(molecule).energy) * _KJ_PER_MOL


def _energy_apart(molecule: Chem.Mol, first: int, second: int, rung: QuantumRung) -> float:
    """Each radical climbs the ladder as a molecule, so those that recur are computed once."""
    bond = molecule.GetBondBetweenAtoms(first, second)
    is_salt = len(Chem.GetMolFrags(molecule)) > 1
    if is_salt or bond.IsInRing() or bond.GetBondType() != Chem.BondType.SINGLE:
        return np.nan
    split = Chem.RWMol(molecule)
    split.RemoveBond(first, second)
    for end in map(split.GetAtomWithIdx, (first, second)):
        end.SetNoImplicit(True)
        end.SetNumRadicalElectrons(end.GetNumRadicalElectrons() + 1)
    try:
        radicals = map(with_hydrogens, Chem.GetMolFrags(split, asMols=True))
        return sum(rung.calculation(radical).energy for radical in radicals)
    except (RowProblem, Chem.MolSanitizeException):
        return np.nan
