"""What the featurizers that need a 3D structure share."""

from dataclasses import dataclass, field

from qspr.chem import named_bonds
from qspr.chem.quantum.ladder import GEOMETRIES
from qspr.errors import InputError, unknown
from qspr.featurizers.base import MolecularFeaturizer


@dataclass(frozen=True, kw_only=True)
class SpatialFeaturizer(MolecularFeaturizer):
    geometry: str = "xtb"
    seed: int = 0
    bonds: dict[str, str] = field(default_factory=dict)
    """Bonds of special interest, by label and SMARTS."""

    def __post_init__(self) -> None:
        if self.geometry not in GEOMETRIES:
            raise unknown("geometry", str(self.geometry), GEOMETRIES)
        if not isinstance(self.seed, int) or self.seed < 0:
            raise InputError(f"The conformers' seed must be a whole number, not {self.seed}.")
        named_bonds.check_patterns(self.bonds)

    @property
    def usual_time_limit(self) -> float:
        return {"xtb": 30 * 60, "dft": 24 * 60 * 60}.get(self.geometry, 120)
