"""One low-energy 3D structure for a molecule, which depends on the molecule and the seed alone."""

import numpy as np
from rdkit import Chem
from rdkit.Chem import rdDistGeom

from qspr.chem.assembly import assemble
from qspr.chem.force_fields import energy_and_gradient, force_field_at
from qspr.chem.molecules import canonical
from qspr.errors import RowProblem

_LARGE = 40  # heavy atoms, above which distance geometry is slow and starts to fail
_STEPS_SMALL, _STEPS_LARGE = 2000, 300
_GAP = 3.0  # Å between the parts of a salt before they relax


def with_hydrogens(molecule: Chem.Mol) -> Chem.Mol:
    """Every atom explicit, in an order that does not depend on how the SMILES was typed."""
    return Chem.AddHs(Chem.MolFromSmiles(canonical(Chem.RemoveHs(molecule))))


def lowest_conformer(molecule: Chem.Mol, force_field: str, seed: int, tries: int) -> np.ndarray:
    """Positions in Å: the best of `tries` relaxed conformers. A large molecule gets one try."""
    if molecule.GetNumAtoms() == 1:
        return np.zeros((1, 3))
    random = np.random.default_rng(seed)
    if _is_large(molecule):
        return _relax_large(molecule, _start(molecule, random), force_field)
    fields = [force_field_at(molecule, _start(molecule, random), force_field) for _ in range(tries)]
    for field in fields:
        field.Minimize(maxIts=_STEPS_SMALL)
    return np.reshape(min(fields, key=lambda field: field.CalcEnergy()).Positions(), (-1, 3))


def _is_large(molecule: Chem.Mol) -> bool:
    return bool(molecule.GetNumHeavyAtoms() > _LARGE)


def _start(molecule: Chem.Mol, random: np.random.Generator) -> np.ndarray:
    """The parts side by side, because RDKit would put them on top of each other."""
    members: list[tuple[int, ...]] = []
    parts = Chem.GetMolFrags(molecule, asMols=True, fragsMolAtomMapping=members)
    positions, edge = np.empty((molecule.GetNumAtoms(), 3)), None
    for part, atoms in zip(parts, members, strict=True):
        if _is_large(part):
            own = assemble(part, lambda piece: _embed(piece, random))
        else:
            own = _embed(part, random)
        if edge is not None:
            own += edge + np.array([_GAP, 0, 0]) - own[own[:, 0].argmin()]
        positions[list(atoms)], edge = own, own[own[:, 0].argmax()]
    return positions


def _embed(molecule: Chem.Mol, random: np.random.Generator) -> np.ndarray:
    """ETKDG (Riniker and Landrum, J. Chem. Inf. Model. 2015)."""
    options = rdDistGeom.ETKDGv3()
    options.randomSeed = int(random.integers(1, 2**31))
    for options.useRandomCoords in (False, True):
        if rdDistGeom.EmbedMolecule(molecule, options) >= 0:
            return np.array(molecule.GetConformer().GetPositions())
    raise RowProblem("found no 3D structure: its rings or stereochemistry may be impossible")


def _relax_large(molecule: Chem.Mol, positions: np.ndarray, force_field: str) -> np.ndarray:
    """RDKit's own minimiser keeps a full Hessian, which would cost more than the force field."""
    from scipy.optimize import minimize

    found = minimize(
        energy_and_gradient,
        positions.ravel(),
        args=(force_field_at(molecule, positions, force_field),),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _STEPS_LARGE},
    )
    return np.reshape(found.x, (-1, 3))
