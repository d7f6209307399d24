"""Geometry optimisation: BFGS, told by a force field which motions are stiff."""

import numpy as np
from rdkit import Chem
from scipy.optimize import approx_fprime, minimize

from qspr.chem.force_fields import energy_and_gradient, force_field_at, placed
from qspr.chem.quantum.engine import BOHR, CalculationFailed, Surface

_LARGEST_FORCE = 4.5e-4 / BOHR  # hartree/Å; Gaussian's default
_SOFTEST = 0.005  # hartree/Å²; keeps steps along torsions short
_HARTREE_IN_KCAL = 627.5
_ROUNDS, _STEPS = 8, 40  # the Hessian turns with the torsions, so each round builds it anew


def optimise(molecule: Chem.Mol, positions: np.ndarray, surface: Surface) -> np.ndarray:
    """The positions of the nearest minimum."""

    def objective(flat: np.ndarray) -> tuple[float, np.ndarray]:
        energy, gradient = surface(flat.reshape(-1, 3))
        return energy, gradient.ravel()

    for _ in range(_ROUNDS):
        options = {
            "hess_inv0": _inverse_hessian(molecule, positions),
            "gtol": _LARGEST_FORCE,
            "maxiter": _STEPS,
        }
        found = minimize(objective, positions.ravel(), jac=True, method="BFGS", options=options)
        positions = found.x.reshape(-1, 3)
        _check_intact(molecule, positions)
        if np.abs(found.jac).max() <= _LARGEST_FORCE:
            return positions
    raise CalculationFailed("the geometry did not converge")


def _inverse_hessian(molecule: Chem.Mol, positions: np.ndarray) -> np.ndarray:
    field = force_field_at(molecule, positions, "mmff")
    hessian = approx_fprime(
        positions.ravel(), lambda flat: energy_and_gradient(flat, field)[1], 1e-4
    )
    hessian /= _HARTREE_IN_KCAL
    stiffness, modes = np.linalg.eigh((hessian + hessian.T) / 2)
    inverse = modes / (np.abs(stiffness) + _SOFTEST) @ modes.T
    return np.asarray(inverse + inverse.T) / 2


def _check_intact(molecule: Chem.Mol, positions: np.ndarray) -> None:
    table = Chem.GetPeriodicTable()
    radii = np.array([table.GetRcovalent(atom.GetAtomicNum()) for atom in molecule.GetAtoms()])
    stretch = Chem.Get3DDistanceMatrix(placed(molecule, positions), force=True)
    stretch /= np.add.outer(radii, radii)
    bonded = Chem.GetAdjacencyMatrix(molecule).astype(bool)
    if (stretch[bonded] > 1.3).any():
        raise CalculationFailed("the molecule fell apart during optimisation")
