"""SDF and SMILES files, as rows under a header."""

from rdkit import Chem, rdBase

from qspr.data.numbers import is_number
from qspr.data.table import folded

Rows = list[list[str]]


def sdf_rows(text: str) -> Rows:
    """`smiles` and `name`, then each data field. A record that does not parse keeps its row."""
    fields: dict[str, None] = {}
    records: list[dict[str, str]] = []
    with rdBase.BlockLogs():
        for block in "\n".join(text.splitlines()).split("$$$$"):
            if block.strip():
                block = block.partition("\n")[2] if records else block
                records.append(_record(block))
                fields |= dict.fromkeys(records[-1])
    return [list(fields), *([record.get(field, "") for field in fields] for record in records)]


def _record(block: str) -> dict[str, str]:
    molfile, _, data = block.partition("M  END")
    molecule = Chem.MolFromMolBlock(f"{molfile}M  END\n")
    # The fields are read beside an empty structure, so that they survive a broken one.
    supplier = Chem.SDMolSupplier()
    supplier.SetData(f"{Chem.MolToMolBlock(Chem.Mol()).rstrip()}{data}\n$$$$\n")
    holder = supplier[0] or Chem.Mol()
    fields = {name: holder.GetProp(name) for name in holder.GetPropNames()}
    own = {
        "smiles": Chem.MolToSmiles(molecule) if molecule else "(unreadable molfile)",
        "name": molfile.partition("\n")[0].strip(),
    }
    return own | {f"{name}_input" if folded(name) in own else name: fields[name] for name in fields}


def smiles_rows(text: str) -> Rows:
    """Without a header, a line is a SMILES, a `name`, and a `value` if all end in a number."""
    lines = text.splitlines()
    words = [line.split("\t") if "\t" in line else line.split() for line in lines]
    filled = [line for line in words if line]
    if not filled or folded(filled[0][0]) == "smiles":
        return words
    if all(len(line) > 1 and is_number(line[-1]) for line in filled):
        rows = ([line[0], " ".join(line[1:-1]), line[-1]] if line else [] for line in words)
        return [["smiles", "name", "value"], *rows]
    return [["smiles", "name"], *([*line[:1], " ".join(line[1:])] for line in words)]
