"""The ladder of geometries: force field, xTB, DFT. Each rung is cached and starts from the last."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass

import numpy as np
import rdkit
from rdkit import Chem

from qspr.cache import Cache, Entry, digest
from qspr.chem.conformers import lowest_conformer
from qspr.chem.force_fields import FORCE_FIELDS
from qspr.chem.molecules import canonical
from qspr.chem.quantum.dft import Dft
from qspr.chem.quantum.engine import Calculation, CalculationFailed, Engine
from qspr.chem.quantum.optimiser import optimise
from qspr.chem.quantum.xtb import Xtb
from qspr.errors import RowProblem
from qspr.paths import cache_dir

GEOMETRIES = (*FORCE_FIELDS, "xtb", "dft")
_REVISION = 1  # raise this when a rung's results change
_NUDGE = 0.02  # Å; enough to leave a saddle point or a symmetric start


class Rung(ABC):
    """Its methods take a molecule as `with_hydrogens` gives it, whose SMILES fixes atom order."""

    @property
    @abstractmethod
    def key(self) -> str:
        """Covers the parameters and engine versions of this rung and of those below it."""

    @abstractmethod
    def _compute(self, molecule: Chem.Mol) -> np.ndarray:
        """The numbers to cache, beginning with the positions."""

    def positions(self, molecule: Chem.Mol) -> np.ndarray:
        return self._cached(molecule)[: 3 * molecule.GetNumAtoms()].reshape(-1, 3)

    def _cached(self, molecule: Chem.Mol) -> np.ndarray:
        cache, smiles = Cache(cache_dir() / f"ladder-{self.key}.sqlite"), canonical(molecule)
        if (entry := cache.read([smiles]).get(smiles)) is None:
            try:
                entry = Entry(self._compute(molecule))
            except RowProblem as problem:
                entry = Entry.failed(str(problem))
            cache.write({smiles: entry})
        if entry.problem:
            raise RowProblem(entry.problem)
        return entry.values


@dataclass(frozen=True)
class ForceFieldRung(Rung):
    force_field: str
    seed: int
    tries: int = 10

    @property
    def key(self) -> str:
        return f"{self.force_field}-{digest(asdict(self), rdkit.__version__, _REVISION)}"

    def _compute(self, molecule: Chem.Mol) -> np.ndarray:
        return lowest_conformer(molecule, self.force_field, self.seed, self.tries).ravel()


@dataclass(frozen=True)
class QuantumRung(Rung):
    engine: Engine
    below: Rung
    optimised: bool
    """False: a single point at the geometry of the rung below."""

    @property
    def key(self) -> str:
        own = asdict(self.engine), self.engine.version(), self.optimised
        return f"{type(self.engine).__name__.lower()}-{digest(own, self.below.key)}"

    def calculation(self, molecule: Chem.Mol) -> Calculation:
        return Calculation.from_flat(self._cached(molecule), molecule.GetNumAtoms())

    def _compute(self, molecule: Chem.Mol) -> np.ndarray:
        start = self.below.positions(molecule)
        try:
            return self._attempt(molecule, start, careful=False)
        except CalculationFailed:
            return self._attempt(molecule, start, careful=True)

    def _attempt(self, molecule: Chem.Mol, positions: np.ndarray, careful: bool) -> np.ndarray:
        if self.optimised and len(positions) > 1:
            if careful:
                positions = np.random.default_rng(0).normal(positions, _NUDGE)
            positions = optimise(molecule, positions, self.engine.surface(molecule, careful))
        return self.engine.calculate(molecule, positions, careful).flattened()


def geometry_rung(geometry: str, seed: int, dft: Dft | None = None) -> Rung:
    """The rung that gives one of GEOMETRIES."""
    if geometry in FORCE_FIELDS:
        return ForceFieldRung(geometry, seed)
    xtb = QuantumRung(Xtb(), ForceFieldRung("mmff", seed), optimised=True)
    return xtb if geometry == "xtb" else QuantumRung(dft or Dft(), xtb, optimised=True)


def climb(engine: Engine, geometry: str, seed: int) -> QuantumRung:
    """The rung that runs `engine` at a geometry: its own, or another's as a single point."""
    rung = geometry_rung(geometry, seed, engine if isinstance(engine, Dft) else None)
    if isinstance(rung, QuantumRung) and rung.engine == engine:
        return rung
    return QuantumRung(engine, rung, optimised=False)
