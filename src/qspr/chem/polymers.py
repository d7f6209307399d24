"""Repeat units, typed as SMILES with two `*`, and the chain segments that are built from them."""

from functools import lru_cache, reduce
from itertools import pairwise, product

from rdkit import Chem

from qspr.chem.molecules import MAX_ATOMS, canonical, read_smiles, traits
from qspr.chem.structure import Structure
from qspr.errors import RowProblem

_BACKBONE_ATOMS = 20  # what moves together at the glass transition: ten units of a vinyl polymer
_SINGLE = Chem.BondType.SINGLE
_CIS, _TRANS = Chem.BondStereo.STEREOCIS, Chem.BondStereo.STEREOTRANS
_GEOMETRY = {
    Chem.BondStereo.STEREOZ: _CIS,
    Chem.BondStereo.STEREOE: _TRANS,
    _CIS: _CIS,
    _TRANS: _TRANS,
}


def with_stars(text: str) -> str:
    """Schrödinger's tools mark a unit's head and tail as cerium and thorium."""
    if text.count("[Ce]") == text.count("[Th]") == 1:
        return text.replace("[Ce]", "*").replace("[Th]", "*")
    return text


def read_unit(text: str) -> Chem.Mol:
    unit = read_smiles(with_stars(text))
    stars = _stars(unit)
    if len(stars) != 2:
        raise RowProblem(f"a repeat unit needs two *, and this has {len(stars)}")
    if any(star.GetDegree() != 1 for star in stars) or not backbone(unit)[1:-1]:
        raise RowProblem("each * needs one bond, and a chain of atoms must join the two")
    if len({star.GetBonds()[0].GetBondType() for star in stars}) > 1:
        raise RowProblem("the two * have different bonds, so the units cannot join")
    for atom in unit.GetAtoms():
        atom.SetAtomMapNum(0)
    for star in stars:
        star.SetIsotope(0)
    return unit


@lru_cache(maxsize=4096)
def parse_polymer(text: str) -> Structure:
    unit = shortest_unit(read_unit(text))
    flat = Chem.MolFromSmiles(canonical(unit, stereo=False))
    key = canonical(unit)
    family = key if canonical(flat) == key else canonical(shortest_unit(flat))
    return Structure(key, family, traits(unit), unit.GetNumHeavyAtoms())


def shortest_unit(unit: Chem.Mol) -> Chem.Mol:
    """The same unit for every spelling of a polymer: wherever it starts, and however often."""
    chain = joined(unit, 3)
    path = backbone(chain)[1:-1]
    bonds = [chain.GetBondBetweenAtoms(*pair) for pair in pairwise(path)]
    period = len(path) // 3
    cuts = [i for i in range(period - 1, 2 * period - 1) if not bonds[i].IsInRing()]
    cuts = [i for i in cuts if bonds[i].GetBondType() == _SINGLE] or cuts
    # End caps on plain carbon add no functional group that the polymer lacks.
    best = min(_oddness(bonds[i]) for i in cuts)
    cuts = [i for i in cuts if _oddness(bonds[i]) == best]

    ions = [part for part in canonical(unit).split(".") if "*" not in part]

    def between(start: int, length: int) -> Chem.Mol:
        # The atoms just outside become the stars, so that they still hold the stereochemistry.
        cut, inside = Chem.RWMol(chain), (path[start + 1], path[start + length])
        for outside, neighbour in zip((path[start], path[start + length + 1]), inside, strict=True):
            for other in chain.GetAtomWithIdx(outside).GetNeighbors():
                if other.GetIdx() != neighbour:
                    cut.RemoveBond(outside, other.GetIdx())
            cut.ReplaceAtom(outside, Chem.Atom(0))
        pieces = zip(Chem.GetMolFrags(cut, True, False), Chem.GetMolFrags(cut), strict=True)
        middle = next(piece for piece, atoms in pieces if path[start + 1] in atoms)
        kept = ions[: len(ions) * length // period]
        return Chem.MolFromSmiles(".".join([Chem.MolToSmiles(middle), *kept]))

    whole = canonical(between(cuts[0], period))
    lengths = [n for n in range(1, period) if period % n == 0 and cuts[0] + n in cuts]
    length = next(
        (n for n in lengths if _spelling(joined(between(cuts[0], n), period // n)) == whole),
        period,
    )
    return min((between(i, length) for i in cuts if i < cuts[0] + length), key=canonical)


def build_chain(unit: Chem.Mol, units: int | None) -> Chem.Mol:
    """Head to tail, capped with hydrogen. None: about twenty backbone atoms, in two units or more.

    Each atom's property `unit` says which unit it is in.
    """
    count = units or max(2, round(_BACKBONE_ATOMS / (len(backbone(unit)) - 2)))
    if units is None:
        count = max(1, min(count, MAX_ATOMS // unit.GetNumHeavyAtoms()))
    if (atoms := count * unit.GetNumHeavyAtoms()) > MAX_ATOMS:
        raise RowProblem(f"{count} units have {atoms} heavy atoms; the limit is {MAX_ATOMS}")
    chain = Chem.RWMol(joined(unit, count))
    for star in _stars(chain):
        bond = star.GetBonds()[0]
        end = bond.GetOtherAtom(star)
        end.SetNumExplicitHs(end.GetNumExplicitHs() + int(bond.GetBondTypeAsDouble()) - 1)
        bond.SetBondType(_SINGLE)
        star.SetAtomicNum(1)
    options = Chem.RemoveHsParameters()
    options.removeDefiningBondStereo = True
    capped = Chem.RemoveHs(chain, options)
    Chem.SetDoubleBondNeighborDirections(capped)
    Chem.AssignStereochemistry(capped, cleanIt=True, force=True)
    return capped


def joined(unit: Chem.Mol, count: int) -> Chem.Mol:
    """RDKit's molzip would do, but it turns cis into trans beside a junction."""
    size, (head, tail) = unit.GetNumAtoms(), (star.GetIdx() for star in _stars(unit))
    first, last = (star.GetNeighbors()[0].GetIdx() for star in _stars(unit))
    chain = Chem.RWMol(reduce(Chem.CombineMols, [unit] * count))
    for atom in chain.GetAtoms():
        atom.SetIntProp("unit", atom.GetIdx() // size)
    standing_for: dict[int, int] = {}
    for start in range(0, (count - 1) * size, size):
        ends = {start + tail: start + last, start + size + head: start + size + first}
        standing_for |= dict(zip(ends, reversed(ends.values()), strict=True))
        for star, end in ends.items():
            # The new bond comes last among the atom's, and chirality is relative to their order.
            others = [bond.GetOtherAtomIdx(end) for bond in chain.GetAtomWithIdx(end).GetBonds()]
            if others[::-1].index(star) % 2:
                chain.GetAtomWithIdx(end).InvertChirality()
            chain.RemoveBond(star, end)
        chain.AddBond(*ends.values(), unit.GetBondBetweenAtoms(tail, last).GetBondType())
    for bond, start in product(unit.GetBonds(), range(0, count * size, size)):
        copy = chain.GetBondBetweenAtoms(
            start + bond.GetBeginAtomIdx(), start + bond.GetEndAtomIdx()
        )
        if copy:
            copy.SetBondDir(Chem.BondDir.NONE)
        if copy and bond.GetStereo() in _GEOMETRY:
            copy.SetStereoAtoms(
                *(standing_for.get(start + i, start + i) for i in bond.GetStereoAtoms())
            )
            copy.SetStereo(_GEOMETRY[bond.GetStereo()])
    for star in sorted(standing_for, reverse=True):
        chain.RemoveAtom(star)
    Chem.SanitizeMol(chain)
    Chem.SetDoubleBondNeighborDirections(chain)
    return chain.GetMol()


def _spelling(molecule: Chem.Mol) -> str:
    return canonical(Chem.MolFromSmiles(Chem.MolToSmiles(molecule)))


def _oddness(bond: Chem.Bond) -> tuple[int, int]:
    ends = bond.GetBeginAtom(), bond.GetEndAtom()
    return sum(end.GetAtomicNum() != 6 for end in ends), sum(
        end.GetTotalDegree() < 4 for end in ends
    )


def _stars(molecule: Chem.Mol) -> list[Chem.Atom]:
    return [atom for atom in molecule.GetAtoms() if atom.GetAtomicNum() == 0]


def backbone(unit: Chem.Mol) -> tuple[int, ...]:
    return tuple(Chem.GetShortestPath(unit, *(star.GetIdx() for star in _stars(unit))))
