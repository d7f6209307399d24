"""What a polymer's main chain is made of, and how much hangs from it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from rdkit import Chem

from qspr.chem.polymers import backbone, joined
from qspr.featurizers.base import Featurizer

_ATOMS = {
    "aromatic": ("aromatic", "a"),
    "ring": ("in a ring", "[R]"),
    "CH2": ("CH2 or the like", "[H2]"),
    "bare": ("outside rings and unsubstituted", "[D2R0]"),
    "branched": ("outside rings, with one side group", "[D3R0]"),
    "crowded": ("with two side groups", "[D4]"),
    "N": ("nitrogen", "[#7]"),
    "O": ("oxygen", "[#8]"),
    "Si": ("silicon", "[#14]"),
    "S": ("sulfur", "[#16]"),
}
_MEANINGS = {
    **{
        f"backbone_{name}": f"share of backbone atoms: {text}" for name, (text, _) in _ATOMS.items()
    },
    "backbone_share": "share of the heavy atoms that lie on the backbone",
    "backbone_rotors": "share of backbone bonds that can turn",
    "backbone_free_rotors": "share of backbone bonds that can turn and are not conjugated",
    "backbone_rotors/atom": "backbone bonds that can turn, per heavy atom",
    "side_rotors/atom": "side-chain bonds that can turn, per heavy atom",
    "rotors/atom": "bonds that can turn, per heavy atom",
    "side_length": "bonds from the backbone to the furthest atom",
    "side_depth": "mean number of bonds from an atom to the backbone",
    **{
        f"side_shell{k}": f"atoms {k} bonds from the backbone, per backbone atom" for k in (1, 2, 3)
    },
    "near_rings": "ring atoms within two bonds of the backbone, per backbone atom",
    "far_tails": "share of atoms outside rings and three or more bonds from the backbone",
}
_ROTOR = "[!D1]-&!@[!D1]"


@dataclass(frozen=True, kw_only=True)
class Backbone(Featurizer):
    """The backbone is the shortest path through a unit. A small molecule has none."""

    kinds = ("polymer", "mixture")
    safe = True

    def meanings(self) -> dict[str, str]:
        return _MEANINGS

    def compute(self, structure: str) -> list[float]:
        if "*" not in structure:
            return [np.nan] * len(_MEANINGS)
        # The middle one of three units has the neighbours that it has in a long chain.
        chain = joined(Chem.MolFromSmiles(structure), 3)
        path = list(backbone(chain)[1:-1])
        count = len(path) // 3
        own = [
            one
            for one in chain.GetAtoms()
            if one.GetIntProp("unit") == 1 and one.GetAtomicNum() > 1
        ]
        atoms, in_ring = [one.GetIdx() for one in own], np.array([one.IsInRing() for one in own])
        distances = Chem.GetDistanceMatrix(chain)[np.ix_(atoms, path)].min(axis=1)
        depth = distances[distances < chain.GetNumAtoms()]  # not of counter-ions
        rotors = {frozenset(pair) for pair in _matches(chain, _ROTOR)}
        steps = pairwise(path[count : 2 * count + 1])
        turning = [chain.GetBondBetweenAtoms(*step) for step in steps if frozenset(step) in rotors]
        all_turning = sum(len(pair.intersection(atoms)) for pair in rotors) / 2
        middle = {(atom,) for atom in path[count : 2 * count]}
        return [
            *(len(middle & _matches(chain, smarts)) / count for _, smarts in _ATOMS.values()),
            count / len(atoms),
            len(turning) / count,
            sum(not bond.GetIsConjugated() for bond in turning) / count,
            *np.divide([len(turning), all_turning - len(turning), all_turning], len(atoms)),
            depth.max(),
            depth.mean(),
            *(np.sum(depth == shell) / count for shell in (1, 2, 3)),
            np.sum(in_ring & (distances <= 2)) / count,
            np.mean(~in_ring & (distances >= 3)),
        ]


def _matches(chain: Chem.Mol, smarts: str) -> set[tuple[int, ...]]:
    return set(chain.GetSubstructMatches(Chem.MolFromSmarts(smarts), maxMatches=10_000))
