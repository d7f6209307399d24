"""Copolymers and mixtures: structures with fractions, in any order."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import isnan

from rdkit.Chem.Descriptors import MolWt

from qspr.chem.molecules import parse_molecule, read_smiles
from qspr.chem.polymers import parse_polymer, with_stars
from qspr.chem.structure import Structure
from qspr.errors import RowProblem

SUM_TOLERANCE = 0.025
"""How far rounding may take a sum of fractions from its total."""


def parse_mixture(texts: Sequence[str], fractions: Sequence[float], by_weight: bool) -> Structure:
    for number, (text, fraction) in enumerate(zip(texts, fractions, strict=True), 1):
        if text and isnan(fraction):
            raise RowProblem(f"component {number} has no fraction")
    given = [0.0 if isnan(fraction) else fraction for fraction in fractions]
    total_of(given)
    weights: dict[Structure, float] = defaultdict(float)
    for number, (text, fraction) in enumerate(zip(texts, given, strict=True), 1):
        try:
            if fraction:
                component, mass = _component(text)
                weights[component] += fraction * (1 if by_weight else mass)
        except RowProblem as problem:
            raise RowProblem(f"component {number}: {problem}") from None
    total = sum(weights.values())
    shares = sorted((one, round(weight / total, 9)) for one, weight in weights.items())
    return Structure(
        key=" + ".join(f"{share:.9g} {one.key}" for one, share in shares),
        family=" + ".join(sorted(f"{one.family} {share:.4f}" for one, share in shares)),
        traits=frozenset().union(*(one.traits for one in weights)),
        size=sum(one.size * share for one, share in shares),
        components=tuple((one.key, share) for one, share in shares),
    )


def total_of(fractions: Sequence[float]) -> int:
    """1 or 100: whichever they sum to."""
    if min(fractions) < 0:
        raise RowProblem("a fraction is negative")
    for total in (1, 100):
        if abs(sum(fractions) / total - 1) <= SUM_TOLERANCE:
            return total
    raise RowProblem(f"its fractions sum to {sum(fractions):.4g}, not to 1 or 100")


@lru_cache(maxsize=4096)
def _component(text: str) -> tuple[Structure, float]:
    """A mole is of the unit as typed: `*CC*` weighs 28, though its canonical form is `*C*`."""
    text = with_stars(text)
    return (parse_polymer if "*" in text else parse_molecule)(text), MolWt(read_smiles(text))
