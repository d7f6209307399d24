"""The report: one HTML page that needs no other file and no network."""

import warnings
from base64 import b64encode
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from qspr.chem.structure import Structure
from qspr.data.write import write_table
from qspr.report import plots
from qspr.report.blocks import Listing, Plot
from qspr.report.findings import Findings
from qspr.report.sections import referee, sections
from qspr.report.wording import describe_recipe, number, ratio
from qspr.validation.verdict import HONEST

_WORST_ROWS, _LEADERS = 8, 10
_DRAWABLE = ("molecule", "polymer", "mixture")


def write_report(findings: Findings, out: Path) -> None:
    """Write report.html, with its figures under figures/ and its tables under tables/."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("qspr.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, ratio=ratio)
    (out / "figures").mkdir(exist_ok=True)
    with matplotlib.rc_context(plots.STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        parts, closing = list(sections(findings)), list(referee.sections(findings))
        blocks = [block for section in parts + closing for block in section.blocks]
        drawn = _figures(findings) | {b.name: b.figure for b in blocks if isinstance(b, Plot)}
        figures = {
            name: _saved(one, out / "figures" / f"{name}.svg") for name, one in drawn.items()
        }
    for listing in (block for block in blocks if isinstance(block, Listing)):
        write_table(listing.frame, out / "tables" / f"{listing.name}.csv")
    trials = findings.outcome.trials
    complete = sorted((one for one in trials if one.state == "complete"), key=lambda one: one.rmse)
    page = environment.get_template("report.html").render(
        findings.summary(),
        about=findings.model.description,
        source=Path(findings.dataset.table.source).name,
        credit=findings.settings.dataset.credit,
        today=date.today().isoformat(),
        honest={kind: label for kind, label in HONEST.items() if kind in findings.scores},
        figures=figures,
        sections=parts,
        closing=closing,
        label_of_study=findings.label,
        worst=_worst_rows(findings),
        all_trials=trials,
        leaders=[
            one
            for at, one in enumerate(complete)
            if at < _LEADERS or one is findings.outcome.winner
        ],
        describe_recipe=describe_recipe,
    )
    (out / "report.html").write_text(page, "utf-8")


def _figures(findings: Findings) -> dict[str, Figure]:
    points, dataset, quantity = findings.parity(), findings.dataset, findings.quantity
    figures = {
        "parity": plots.parity(points, quantity),
        "residuals": plots.residuals(points, quantity, dataset.unit),
    }
    if len(findings.outcome.trials) > 1:
        figures["history"] = plots.history(findings.outcome.trials, dataset.unit)
    return figures


def _worst_rows(findings: Findings) -> list[dict[str, Any]]:
    points, table, inputs = findings.parity(), findings.dataset.table, findings.dataset.inputs
    worst = (points["measured"] - points["prediction"]).abs().nlargest(_WORST_ROWS).index
    identifier, drawable = inputs.layout.identifier, inputs.layout.kind in _DRAWABLE
    return [
        points.loc[row].to_dict()
        | {
            "row": table.cells.index[row],
            "name": table.cells[identifier].iloc[row] if identifier else "",
            "structure": inputs.labels[row] if inputs.layout.structure else "",
            "drawing": _drawing(inputs.structures[row]) if drawable else None,
        }
        for row in worst
    ]


def _drawing(structure: Structure | None) -> str:
    smiles = ".".join(key for key, _ in structure.parts) if structure else ""
    drawer = rdMolDraw2D.MolDraw2DSVG(220, 130)
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, Chem.MolFromSmiles(smiles))
    drawer.FinishDrawing()
    return _embedded(drawer.GetDrawingText().encode())


def _saved(figure: Figure, file: Path) -> str:
    figure.savefig(file, metadata={"Date": None})
    return _embedded(file.read_bytes())


def _embedded(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
