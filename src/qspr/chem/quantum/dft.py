"""Kohn-Sham DFT with density fitting, through PySCF. Radicals are unrestricted."""

import warnings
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
from qspr.errors import InputError, RowProblem

_GRID_LEVEL = 1  # the coarsest that is accurate enough
_FITTING_BASIS = "def2-universal-jfit"
_KRYPTON = 36


@dataclass(frozen=True)
class Dft(Engine):
    functional: str = "B3LYP"
    basis: str = "6-31G"

    library = "pyscf"
    atom_energies: ClassVar = {
        "ElecElecRepEn": "one-centre electron-electron repulsion energy",
        "CoreElecAttrEn": "one-centre core-electron attraction energy",
    }

    def __str__(self) -> str:
        return f"{self.functional}/{self.basis}"

    def calculate(self, molecule: Chem.Mol, positions: np.ndarray, careful: bool) -> Calculation:
        solved = self._solve(molecule, positions, careful, tolerance=1e-7)
        system, overlap, density = solved.mol, solved.get_ovlp(), solved.make_rdm1()
        by_spin = np.array(density if density.ndim == 3 else [density / 2] * 2)
        centre = np.average(system.atom_coords(), axis=0, weights=system.atom_mass_list())
        return Calculation(
            positions,
            solved.e_tot,
            *frontier(np.asarray(solved.mo_energy), np.asarray(solved.mo_occ) > 0),
            dipole=solved.dip_moment(unit="AU", origin=centre, verbose=0),
            charges=solved.mulliken_pop(verbose=0)[1],
            bond_orders=_mayer_bond_orders(system, by_spin @ overlap),
            atom_energies=np.transpose(
                [_one_centre_energies(system, by_spin, atom) for atom in range(system.natm)]
            ),
        )

    def surface(self, molecule: Chem.Mol, careful: bool) -> Surface:
        density = None

        def energy_and_gradient(positions: np.ndarray) -> tuple[float, np.ndarray]:
            nonlocal density
            solved = self._solve(molecule, positions, careful, tolerance=1e-9, guess=density)
            density = solved.make_rdm1()
            # On a coarse grid, the gradient matches the energy only if the grid moves with it.
            gradient = solved.nuc_grad_method().run(grid_response=True).de
            return solved.e_tot, gradient / BOHR

        return energy_and_gradient

    def _solve(
        self,
        molecule: Chem.Mol,
        positions: np.ndarray,
        careful: bool,
        tolerance: float,
        guess: np.ndarray | None = None,
    ) -> Any:
        from pyscf import dft

        try:
            dft.libxc.parse_xc(self.functional)
        except (KeyError, ValueError):
            raise InputError(f"PySCF knows no functional '{self.functional}'.") from None
        solver = dft.KS(self._system(molecule, positions), xc=self.functional)
        solver = solver.density_fit(auxbasis=_FITTING_BASIS)
        solver.set(conv_tol=tolerance, conv_check=False, chkfile=None)
        solver.grids.level = _GRID_LEVEL
        if careful:
            solver = solver.newton()
        solver.kernel(dm0=guess)
        if not solver.converged:
            raise CalculationFailed("DFT failed: the SCF did not converge")
        return solver

    def _system(self, molecule: Chem.Mol, positions: np.ndarray) -> Any:
        from pyscf import gto
        from pyscf.lib.exceptions import BasisNotFoundError

        numbers = atomic_numbers(molecule).tolist()
        try:
            with warnings.catch_warnings(action="ignore"):  # they suggest other packages
                return gto.M(
                    atom=list(zip(numbers, positions, strict=True)),
                    basis=self.basis,
                    ecp={number: self.basis for number in numbers if number > _KRYPTON},
                    charge=Chem.GetFormalCharge(molecule),
                    spin=unpaired_electrons(molecule),
                    verbose=0,
                )
        except BasisNotFoundError as error:
            raise RowProblem(" ".join(str(error).split())) from error


def _mayer_bond_orders(system: Any, populations: np.ndarray) -> np.ndarray:
    """From each spin's product of density and overlap (Mayer, Chem. Phys. Lett. 1983)."""
    by_orbital = 2 * np.einsum("sij,sji->ij", populations, populations)
    starts = system.aoslice_by_atom()[:, 2]
    orders = np.add.reduceat(np.add.reduceat(by_orbital, starts, axis=0), starts, axis=1)
    np.fill_diagonal(orders, 0)
    return np.asarray(orders)


def _one_centre_energies(system: Any, by_spin: np.ndarray, atom: int) -> tuple[float, float]:
    """Repulsion and attraction within the atom's own orbitals, with Hartree-Fock exchange."""
    first_shell, last_shell, first, last = system.aoslice_by_atom()[atom]
    shells, own = (first_shell, last_shell), by_spin[:, first:last, first:last]
    total = own.sum(axis=0)
    integrals = system.intor("int2e", shls_slice=shells * 4)
    coulomb = np.einsum("ij,kl,ijkl", total, total, integrals)
    exchange = np.einsum("sik,sjl,ijkl", own, own, integrals)
    with system.with_rinv_at_nucleus(atom):
        inverse_distance = system.intor("int1e_rinv", shls_slice=shells * 2)
    return (coulomb - exchange) / 2, -system.atom_charge(atom) * np.sum(total * inverse_distance)
