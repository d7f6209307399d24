"""MMFF94 and UFF. Positions are in Å, and energies in kcal/mol."""

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdForceFieldHelpers as helpers
from rdkit.ForceField.rdForceField import ForceField

from qspr.errors import RowProblem

FORCE_FIELDS = ("mmff", "uff")


def placed(molecule: Chem.Mol, positions: np.ndarray) -> Chem.Mol:
    """A copy whose only conformer has these positions."""
    copy, conformer = Chem.Mol(molecule), Chem.Conformer(molecule.GetNumAtoms())
    conformer.SetPositions(np.array(positions, float))
    copy.RemoveAllConformers()
    copy.AddConformer(conformer)
    return copy


def force_field_at(molecule: Chem.Mol, positions: np.ndarray, name: str) -> ForceField:
    """The named force field, or UFF where MMFF lacks parameters."""
    structure = placed(molecule, positions)
    # MMFF's typing rewrites aromaticity, which UFF must not see.
    if name == "mmff" and helpers.MMFFHasAllMoleculeParams(Chem.Mol(molecule)):
        field = helpers.MMFFGetMoleculeForceField(
            structure,
            helpers.MMFFGetMoleculeProperties(structure),
            ignoreInterfragInteractions=False,
        )
    elif helpers.UFFHasAllMoleculeParams(structure):
        field = helpers.UFFGetMoleculeForceField(structure, ignoreInterfragInteractions=False)
    else:
        raise RowProblem("the force field has no parameters for one of its atoms")
    field.structure = structure  # the field points into its conformer, which must stay alive
    return field


def energy_and_gradient(flat_positions: np.ndarray, field: ForceField) -> tuple[float, np.ndarray]:
    positions = flat_positions.tolist()
    # In this order: the gradient reuses the distances that the energy computed.
    return field.CalcEnergy(positions), np.array(field.CalcGrad(positions))
