"""The hydrogen-depleted graph that all families share. Each property is computed on first use."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from rdkit import Chem

from qspr.chem.topology.weights import (
    CARBON,
    HYDROGEN,
    MASS,
    NITROGEN,
    OUTER_ELECTRONS,
    OXYGEN,
    PERIOD,
    RELATIVE,
)

AROMATIC = 1.5
LONGEST_LAG = 10
_LONGEST_PATH = 11  # bonds: one more closes a 12-membered ring
_MOST_PATHS = 20_000_000  # C60 has 250,000; only clusters of highly coordinated atoms have more


class Paths(NamedTuple):
    """Arrays indexed by the number of bonds. All NaN where there are too many paths to follow."""

    from_atoms: np.ndarray
    counts: np.ndarray
    bond_orders: np.ndarray
    """Sums over paths of the product of bond orders."""
    connectivity: np.ndarray
    """Sums over paths of Πδ^−½, in rows for the simple, valence and solvation degrees δ."""
    cycles: np.ndarray


class Graph:
    """`n` heavy atoms and `m` bonds. Bond k joins the atoms `first[k]` and `second[k]`."""

    def __init__(self, molecule: Chem.Mol) -> None:
        if molecule.GetNumHeavyAtoms() < molecule.GetNumAtoms():
            molecule = Chem.RemoveAllHs(molecule, sanitize=False)
            molecule.UpdatePropertyCache(strict=False)
            Chem.GetSymmSSSR(molecule)
        self.molecule = molecule
        self.n = molecule.GetNumAtoms()
        atoms = map(molecule.GetAtomWithIdx, range(self.n))
        table = [(a.GetAtomicNum(), a.GetTotalNumHs(), a.GetFormalCharge()) for a in atoms]
        self.elements, self.hydrogens, self.charges = np.array(table, int).reshape(-1, 3).T.copy()
        self.bond_matrix = self._conventional_orders() if self.n else np.zeros((0, 0))
        self.adjacency = (self.bond_matrix > 0).astype(float)
        self.degrees = self.adjacency.sum(axis=1)
        # Each bond from both of its ends, sorted by the atom that it leaves.
        self.origins, self.neighbours = np.array(self.bond_matrix.nonzero())
        self.starts = self.origins.searchsorted(np.arange(self.n + 1))
        self.step_orders = self.bond_matrix[self.origins, self.neighbours]
        forward = self.origins < self.neighbours
        self.first, self.second = self.origins[forward], self.neighbours[forward]
        self.orders = self.step_orders[forward]
        self.m = len(self.orders)

    def _conventional_orders(self) -> np.ndarray:
        """Dragon's orders: nitro is N(=O)=O, and an exocyclic double bond spoils aromaticity."""
        orders = _bond_orders(self.molecule)
        spoilers = (orders == AROMATIC).any(axis=1) & (orders == 2).any(axis=1)
        if spoilers.any():
            kekule = Chem.Mol(self.molecule)
            Chem.Kekulize(kekule, clearAromaticFlags=True)
            aromatic, orders = orders == AROMATIC, _bond_orders(kekule)
            for ring in map(np.array, self.rings):
                following = np.roll(ring, 1)
                if aromatic[ring, following].all() and not spoilers[ring].any():
                    orders[ring, following] = orders[following, ring] = AROMATIC
        for atom in np.flatnonzero((self.charges == 1) & (self.elements == NITROGEN)):
            oxygens = np.flatnonzero((orders[atom] > 0) & (self.elements == OXYGEN))
            oxides = oxygens[self.charges[oxygens] == -1]
            if len(oxides) == 1 and (orders[atom, oxygens] == 2).any():
                orders[atom, oxides] = orders[oxides, atom] = 2
                self.charges[atom] = self.charges[oxides] = 0
        return orders

    @cached_property
    def rings(self) -> tuple[tuple[int, ...], ...]:
        """The smallest rings, each as its atoms in order."""
        return tuple(self.molecule.GetRingInfo().AtomRings())

    @cached_property
    def benzene_rings(self) -> list[tuple[int, ...]]:
        aromatic = (self.elements == CARBON) & (self.bonds_by_order[1] > 0)
        carbons = set(np.flatnonzero(aromatic).tolist())
        return [ring for ring in self.rings if len(ring) == 6 and carbons.issuperset(ring)]

    @cached_property
    def ring_matrix(self) -> np.ndarray:
        """How many of the smallest rings each bond lies in."""
        counts = np.zeros((self.n, self.n))
        for ring in self.rings:
            for k, atom in enumerate(ring):
                counts[atom, ring[k - 1]] += 1
        return counts + counts.T

    @cached_property
    def in_ring(self) -> np.ndarray:
        return np.asarray(self.ring_matrix.any(axis=1))

    @cached_property
    def cyclomatic(self) -> int:
        """The number of independent rings."""
        return self.m - self.n + len(Chem.GetMolFrags(self.molecule))

    @cached_property
    def bonds_by_order(self) -> np.ndarray:
        """Each atom's numbers of single, aromatic, double and triple bonds, in rows."""
        return (self.bond_matrix == np.array([1, AROMATIC, 2, 3])[:, None, None]).sum(axis=2)

    @cached_property
    def hybridisation(self) -> np.ndarray:
        """The x of spˣ, from an atom's own bonds."""
        _, aromatic, double, triple = self.bonds_by_order
        return np.maximum(3 - (aromatic > 0) - double - 2 * triple, 1)

    @cached_property
    def coordination(self) -> np.ndarray:
        """Each atom's number of neighbours, with hydrogens."""
        return self.starts[1:] - self.starts[:-1] + self.hydrogens

    @cached_property
    def composition(self) -> np.ndarray:
        """The number of atoms by atomic number, with hydrogen."""
        counts = np.bincount(self.elements, minlength=len(PERIOD))
        counts[HYDROGEN] = self.hydrogens.sum()
        return counts

    @cached_property
    def all_atoms(self) -> int:
        return self.n + int(self.composition[HYDROGEN])

    @cached_property
    def mass(self) -> float:
        return MASS[self.elements].sum() + MASS[HYDROGEN] * self.composition[HYDROGEN]

    @cached_property
    def is_nitrogen_or_oxygen(self) -> np.ndarray:
        return (self.elements == NITROGEN) | (self.elements == OXYGEN)

    @cached_property
    def donor_hydrogens(self) -> int:
        return int(self.hydrogens @ self.is_nitrogen_or_oxygen)

    @cached_property
    def pharmacophores(self) -> np.ndarray:
        """Rows for Schneider's donors, acceptors, positive, negative and lipophilic atoms."""
        elements, hydrogens, charges = self.elements, self.hydrogens, self.charges
        carbon, nitrogen, oxygen, sulfur = elements == np.array([[6], [7], [8], [16]])
        has_hydrogen = hydrogens > 0
        hydroxyl, oxo = oxygen & has_hydrogen, oxygen & (self.bonds_by_order[2] > 0)
        carbons, hydroxyls, oxos = np.array([carbon, hydroxyl, oxo]) @ self.adjacency
        only_carbons = carbons == self.degrees
        heavy_halogen = (elements == 17) | (elements == 35) | (elements == 53)
        return np.array(
            [
                self.is_nitrogen_or_oxygen & has_hydrogen,
                oxygen | nitrogen & ~has_hydrogen,
                (charges > 0) | nitrogen & (hydrogens == 2),
                (charges < 0) | (hydroxyls * oxos > 0) & ~nitrogen,
                heavy_halogen | only_carbons & (carbon | sulfur & (carbons == 2)),
            ]
        )

    @cached_property
    def bonding_electrons(self) -> np.ndarray:
        """Valence electrons that are not in bonds to hydrogen."""
        return OUTER_ELECTRONS[self.elements] - self.hydrogens

    @cached_property
    def valence_degrees(self) -> np.ndarray:
        """Kier and Hall's δᵛ."""
        core = self.elements - OUTER_ELECTRONS[self.elements]
        return self.bonding_electrons / np.maximum(core - 1, 1)

    @cached_property
    def intrinsic_states(self) -> np.ndarray:
        """An atom without neighbours counts as terminal."""
        electrons = (2 / PERIOD[self.elements]) ** 2 * self.bonding_electrons
        return (electrons + 1) / np.maximum(self.degrees, 1)

    @cached_property
    def weights(self) -> np.ndarray:
        """A row for each of `WEIGHTS`."""
        return np.concatenate([RELATIVE[:, self.elements], self.intrinsic_states[None]])

    def shortest_paths(self, lengths: np.ndarray) -> np.ndarray:
        """A matrix for each row of step lengths to `neighbours`. 0 between a salt's parts."""
        from qspr.chem.topology.kernels import shortest_paths

        distances = np.full((len(lengths), self.n, self.n), np.inf)
        queue, queued = np.zeros(self.n + 1, int), np.zeros(self.n, bool)
        lengths = np.ascontiguousarray(lengths)
        shortest_paths(self.starts, self.neighbours, lengths, distances, queue, queued)
        distances[distances == np.inf] = 0
        return distances

    @cached_property
    def distances(self) -> np.ndarray:
        return self.shortest_paths(np.ones((1, 2 * self.m)))[0]

    @cached_property
    def whole_distances(self) -> np.ndarray:
        return self.distances.astype(int)

    @cached_property
    def distance_sums(self) -> np.ndarray:
        return self.distances.sum(axis=1)

    @cached_property
    def eccentricities(self) -> np.ndarray:
        return self.whole_distances.max(axis=1)

    @cached_property
    def reciprocal_distances(self) -> np.ndarray:
        return reciprocal(self.distances)

    @cached_property
    def shells(self) -> np.ndarray:
        """`shells[k]` is 1 for the pairs of atoms that are k bonds apart, up to `LONGEST_LAG`."""
        shells = (self.distances == np.arange(LONGEST_LAG + 1.0)[:, None, None]).astype(float)
        shells[0] = np.eye(self.n)
        return shells

    @cached_property
    def walks(self) -> np.ndarray:
        """`walks[k]` is the number of walks of k bonds from each atom, up to `LONGEST_LAG`."""
        walks = np.ones((LONGEST_LAG + 1, self.n))
        for length in range(LONGEST_LAG):
            walks[length + 1] = self.adjacency.dot(walks[length])
        return walks

    @cached_property
    def paths(self) -> Paths:
        from qspr.chem.topology.kernels import walk_paths

        simple, valence = np.sqrt(reciprocal(np.array([self.degrees, self.valence_degrees])))
        # Solvation indices leave fluorine out, as they do hydrogen.
        kept = self.elements != 9
        solvation = kept * PERIOD[self.elements] / 2 * np.sqrt(reciprocal(self.adjacency @ kept))
        of_atoms = np.array([np.ones(self.n), simple, valence, solvation]).T
        factors = np.ascontiguousarray(np.concatenate([of_atoms[self.neighbours], of_atoms]))
        factors[: 2 * self.m, 0] = self.step_orders
        size = _LONGEST_PATH + 1
        products, sums = np.zeros((2, size, 4))
        counts, closures = np.zeros((size, self.n)), np.zeros(size)
        stack = (*np.zeros((2, size), int), np.zeros(self.n, bool))
        results = (products, sums, counts, closures)
        if not walk_paths(self.starts, self.neighbours, factors, *results, *stack, _MOST_PATHS):
            sums[:] = counts[:] = closures[:] = np.nan
        sums[0] = 2 * of_atoms.sum(axis=0)
        cycles = np.append(0, closures / (2 * np.arange(1, size + 1)))
        return Paths(counts, counts.sum(axis=1) / 2, sums[:, 0] / 2, sums[:, 1:].T / 2, cycles)

    def over_bonds(self, values: np.ndarray) -> np.ndarray:
        """The products of the two atoms' values, for each bond."""
        return values.take(self.first, axis=-1) * values.take(self.second, axis=-1)

    def randic(self, values: np.ndarray) -> np.ndarray:
        """Σ over bonds of (xᵢ·xⱼ)^−½, for each row of atomic values x."""
        return (1 / np.sqrt(self.over_bonds(values))).sum(axis=-1)

    def matches(self, pattern: Chem.Mol) -> tuple[tuple[int, ...], ...]:
        return tuple(self.molecule.GetSubstructMatches(pattern, _EVERY_MATCH))


_EVERY_MATCH = Chem.SubstructMatchParameters()
_EVERY_MATCH.maxMatches = _EVERY_MATCH.maxRecursiveMatches = 1_000_000


def reciprocal(values: np.ndarray) -> np.ndarray:
    """1/x, and 0 where there is nothing to divide by."""
    return 1 / np.where(values, values, np.inf)


def _bond_orders(molecule: Chem.Mol) -> np.ndarray:
    orders = Chem.GetAdjacencyMatrix(molecule, useBO=True, force=True)
    return np.maximum(orders, orders.T)  # a dative bond is entered at one end only
