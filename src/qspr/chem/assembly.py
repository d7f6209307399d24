"""A starting structure for a large molecule: rigid pieces, each turned to avoid those before it."""

from collections import deque
from collections.abc import Callable

import numpy as np
from rdkit import Chem

_TURNS = np.radians(np.arange(0, 360, 10))
_HEAVY_RADIUS, _HYDROGEN_RADIUS = 1.9, 1.3  # Å, for scoring clashes

Piece = dict[int, np.ndarray]
"""Positions by atom index, of a piece's own atoms and of their neighbours across the cuts."""


def assemble(molecule: Chem.Mol, embed: Callable[[Chem.Mol], np.ndarray]) -> np.ndarray:
    """Positions for a connected molecule with hydrogens. `embed` gives those of one piece."""
    if not (cuts := [bond.GetIdx() for bond in molecule.GetBonds() if _turns_freely(bond)]):
        return embed(molecule)
    pieces = _pieces(molecule, cuts, embed)
    heavy = np.array([atom.GetAtomicNum() > 1 for atom in molecule.GetAtoms()])
    radii = np.where(heavy, _HEAVY_RADIUS, _HYDROGEN_RADIUS)
    positions = np.full((molecule.GetNumAtoms(), 3), np.nan)
    positions[list(pieces[0])] = list(pieces[0].values())
    # Breadth first, so that side groups claim their room before the chain grows past them.
    growing = deque([pieces[0]])
    while growing:
        parent = growing.popleft()
        for head in parent:
            child = pieces[head]
            if np.isnan(positions[list(child)]).any():
                (tail,) = (parent.keys() & child.keys()) - {head}
                _attach(child, tail, head, positions, radii)
                growing.append(child)
    return positions


def _turns_freely(bond: Chem.Bond) -> bool:
    """Not so in rings, amides, esters and dienes, nor next to a double bond with a geometry."""
    ends = bond.GetBeginAtom(), bond.GetEndAtom()
    return (
        bond.GetBondType() == Chem.BondType.SINGLE
        and not bond.IsInRing()
        and all(atom.GetDegree() > 1 for atom in ends)
        and (not bond.GetIsConjugated() or any(atom.GetIsAromatic() for atom in ends))
        and not any(near.GetStereo() for atom in ends for near in atom.GetBonds())
    )


def _pieces(
    molecule: Chem.Mol, cuts: list[int], embed: Callable[[Chem.Mol], np.ndarray]
) -> dict[int, Piece]:
    """The piece that owns each atom. It is embedded with hydrogens in place of its neighbours."""
    table, count = Chem.GetPeriodicTable(), molecule.GetNumAtoms()
    radii = [table.GetRcovalent(atom.GetAtomicNum()) for atom in molecule.GetAtoms()]
    cut, stands_for = Chem.FragmentOnBonds(molecule, cuts), list(range(count))
    for cap in list(cut.GetAtoms())[count:]:
        stands_for.append(cap.GetIsotope())  # RDKit labels a cap with the index that it replaces
        cap.SetAtomicNum(1)
        cap.SetIsotope(0)
    members: list[tuple[int, ...]] = []
    fragments = Chem.GetMolFrags(cut, asMols=True, fragsMolAtomMapping=members)
    pieces: dict[int, Piece] = {}
    for fragment, atoms in zip(fragments, members, strict=True):
        piece = dict(zip((stands_for[atom] for atom in atoms), embed(fragment), strict=True))
        for atom in atoms:
            if atom < count:
                pieces[atom] = piece
                continue
            inner, outer = cut.GetAtomWithIdx(atom).GetNeighbors()[0].GetIdx(), stands_for[atom]
            direction = _unit(piece[outer] - piece[inner])
            piece[outer] = piece[inner] + direction * (radii[inner] + radii[outer])
    return pieces


def _attach(piece: Piece, tail: int, head: int, positions: np.ndarray, radii: np.ndarray) -> None:
    """Fill in the piece's positions, at the least crowded torsion about the bond tail-head."""
    from scipy.spatial.distance import cdist
    from scipy.spatial.transform import Rotation

    new = [atom for atom in piece if atom not in (tail, head)]
    old = np.flatnonzero(np.isfinite(positions[:, 0]))
    axis = _unit(positions[head] - positions[tail])
    aligned, _ = Rotation.align_vectors(axis, piece[head] - piece[tail])
    turns = (Rotation.from_rotvec(np.outer(_TURNS, axis)) * aligned).as_matrix()
    arms = np.array([piece[atom] - piece[head] for atom in new])
    choices = positions[head] + np.einsum("tij,aj->tai", turns, arms)
    distances = cdist(choices.reshape(-1, 3), positions[old]).reshape(len(turns), len(new), -1)
    closeness = np.add.outer(radii[new], radii[old]) / distances
    # The long-range term points the piece away from the rest, which leaves room for later ones.
    positions[new] = choices[(closeness**6 + closeness).sum(axis=(1, 2)).argmin()]


def _unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)
