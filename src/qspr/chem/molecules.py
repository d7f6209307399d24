"""Molecules from SMILES. Salts, charges and stereochemistry are kept as typed."""

from rdkit import Chem, rdBase

from qspr.chem.structure import Structure
from qspr.errors import RowProblem

MAX_ATOMS = 1000
_MAX_CHARACTERS = 20 * MAX_ATOMS


def read_smiles(text: str) -> Chem.Mol:
    if not text:
        raise RowProblem("no structure")
    if len(text) > _MAX_CHARACTERS:
        raise RowProblem(f"the SMILES is longer than the limit of {_MAX_CHARACTERS} characters")
    options = Chem.SmilesParserParams()
    options.parseName = False  # or `CC O` would be ethane, named O
    options.sanitize = False
    with rdBase.BlockLogs():
        # RDKit drops characters outside ASCII from the ends of a SMILES without a word.
        molecule = Chem.MolFromSmiles(text, options) if text.isascii() else None
        if molecule is None:
            raise RowProblem("not valid SMILES")
        if (atoms := molecule.GetNumHeavyAtoms()) > MAX_ATOMS:
            raise RowProblem(f"{atoms} heavy atoms; the limit is {MAX_ATOMS}")
        options.sanitize = True
        sanitized = Chem.MolFromSmiles(text, options)
        if sanitized is None:
            faults = [fault.Message() for fault in Chem.DetectChemistryProblems(molecule)]
            raise RowProblem(f"impossible structure: {'; '.join(faults)}")
    return sanitized


def parse_molecule(text: str) -> Structure:
    molecule = read_smiles(text)
    if any(atom.GetAtomicNum() == 0 for atom in molecule.GetAtoms()):
        raise RowProblem("has a *, but the table is one of whole molecules")
    return Structure(
        key=canonical(molecule),
        family=canonical(molecule, stereo=False),
        traits=traits(molecule),
        size=molecule.GetNumHeavyAtoms(),
    )


def canonical(molecule: Chem.Mol, *, stereo: bool = True) -> str:
    molecule = Chem.Mol(molecule)
    for atom in molecule.GetAtoms():
        atom.SetAtomMapNum(0)
    return str(Chem.MolToSmiles(molecule, isomericSmiles=stereo))


def traits(molecule: Chem.Mol) -> frozenset[str]:
    atoms = list(molecule.GetAtoms())
    oddities = {
        "several parts": len(Chem.GetMolFrags(molecule)) > 1,
        "charged": Chem.GetFormalCharge(molecule) != 0,
        "radical": any(atom.GetNumRadicalElectrons() for atom in atoms),
    }
    elements = {atom.GetSymbol() for atom in atoms}
    return frozenset(elements | {name for name, present in oddities.items() if present})
