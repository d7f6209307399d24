"""GFN2-xTB (Bannwarth, Ehlert and Grimme, J. Chem. Theory Comput. 2019), through tblite."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from rdkit import Chem

from qspr.chem.quantum.engine import (
    BOHR,
    Calculation,
    CalculationFailed,
    Engine,
    Surface,
    atomic_numbers,
    frontier,
    unpaired_electrons,
)
from qspr.errors import RowProblem

_RADON = 86


@dataclass(frozen=True)
class Xtb(Engine):
    library = "tblite"
    atom_energies: ClassVar = {"AtomEn": "share of the total energy"}

    def __str__(self) -> str:
        return "GFN2-xTB"

    def calculate(self, molecule: Chem.Mol, positions: np.ndarray, careful: bool) -> Calculation:
        result = _solve(molecule, positions, careful)
        return Calculation(
            positions,
            float(result["energy"]),
            *frontier(result["orbital-energies"], result["orbital-occupations"] > 0.25),
            dipole=result["dipole"],
            charges=result["charges"],
            # For a radical, tblite gives a total and a spin matrix, but in the wrong shape.
            bond_orders=result["bond-orders"].reshape(-1, len(positions), len(positions))[0],
            atom_energies=result["energies"][None],
        )

    def surface(self, molecule: Chem.Mol, careful: bool) -> Surface:
        result = None

        def energy_and_gradient(positions: np.ndarray) -> tuple[float, np.ndarray]:
            nonlocal result
            result = _solve(molecule, positions, careful, guess=result)
            return float(result["energy"]), result["gradient"] / BOHR

        return energy_and_gradient


def _solve(molecule: Chem.Mol, positions: np.ndarray, careful: bool, guess: Any = None) -> Any:
    from tblite.exceptions import TBLiteRuntimeError
    from tblite.interface import Calculator

    numbers, unpaired = atomic_numbers(molecule), unpaired_electrons(molecule)
    if numbers.max() > _RADON:
        raise RowProblem("GFN2-xTB has no parameters for elements beyond radon")
    try:
        calculator = Calculator(
            "GFN2-xTB", numbers, positions / BOHR, Chem.GetFormalCharge(molecule), unpaired
        )
        calculator.set("verbosity", 0)
        if careful:
            calculator.set("mixer-damping", 0.1)
            calculator.set("max-iter", 500)
        return calculator.singlepoint(guess)
    except TBLiteRuntimeError as error:
        raise CalculationFailed(f"xTB failed: {error}") from error
