"""What a quantum method is, and what it gives."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from typing import ClassVar, NamedTuple

import numpy as np
from rdkit import Chem
from scipy.constants import angstrom, value

from qspr.errors import InputError, RowProblem

BOHR = value("Bohr radius") / angstrom

Surface = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From positions in Å to the energy in hartree and its gradient in hartree/Å."""


class CalculationFailed(RowProblem):
    """A failure that a more careful second attempt may avoid."""


class Calculation(NamedTuple):
    """A converged calculation. Positions are in Å, and all else is in atomic units."""

    positions: np.ndarray
    energy: float
    homo: float
    lumo: float
    dipole: np.ndarray
    charges: np.ndarray
    bond_orders: np.ndarray
    atom_energies: np.ndarray
    """One row for each of the engine's `atom_energies`."""

    def flattened(self) -> np.ndarray:
        return np.concatenate([np.ravel(field) for field in self])

    @classmethod
    def from_flat(cls, values: np.ndarray, atoms: int) -> "Calculation":
        ends = np.cumsum([3 * atoms, 3, 3, atoms, atoms**2])
        positions, (energy, homo, lumo), dipole, charges, orders, energies = np.split(values, ends)
        return cls(
            positions.reshape(atoms, 3),
            energy,
            homo,
            lumo,
            dipole,
            charges,
            orders.reshape(atoms, atoms),
            energies.reshape(-1, atoms),
        )


@dataclass(frozen=True)
class Engine(ABC):
    """Its fields are its parameters. `careful` asks for slower and surer convergence."""

    library: ClassVar[str]
    atom_energies: ClassVar[dict[str, str]]
    """The name and meaning of each kind of energy that the method assigns to atoms."""

    @abstractmethod
    def calculate(
        self, molecule: Chem.Mol, positions: np.ndarray, careful: bool
    ) -> Calculation: ...

    @abstractmethod
    def surface(self, molecule: Chem.Mol, careful: bool) -> Surface: ...

    def version(self) -> str:
        try:
            return metadata.version(self.library)
        except metadata.PackageNotFoundError:
            raise InputError(
                f"Quantum descriptors need {self.library}, which is not installed. "
                'Run: pip install "qspr[quantum]"'
            ) from None


def atomic_numbers(molecule: Chem.Mol) -> np.ndarray:
    return np.array([atom.GetAtomicNum() for atom in molecule.GetAtoms()])


def unpaired_electrons(molecule: Chem.Mol) -> int:
    """As many as the structure shows, all parallel, and one more or less if parity demands it."""
    shown = sum(atom.GetNumRadicalElectrons() for atom in molecule.GetAtoms())
    electrons = atomic_numbers(molecule).sum() - Chem.GetFormalCharge(molecule)
    return int(abs(shown - (electrons - shown) % 2))


def frontier(energies: np.ndarray, occupied: np.ndarray) -> tuple[float, float]:
    """The HOMO and LUMO over both spins. NaN where the basis has no such orbital."""
    homo = max(energies[occupied], default=np.nan)
    return homo, min(energies[~occupied], default=np.nan)
