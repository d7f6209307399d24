"""The compared models one by one: beside published figures, as parity plots, and by test row."""

from collections.abc import Iterator
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from qspr.report import plots
from qspr.report.blocks import Block, Listing, Plot, Section
from qspr.report.findings import Findings
from qspr.report.wording import beside_published, ratio, with_unit

_MOST_PANELS, _MOST_TEST_ROWS = 12, 20


def sections(findings: Findings) -> Iterator[Section]:
    blocks: list[Block] = []
    if findings.settings.show.published:
        blocks.append(Listing("published", beside_published(findings.summary())))
    if 0 < len(findings.comparisons) < _MOST_PANELS and not findings.subset_searches:
        kind = next(iter(findings.plan.honest_folds()))
        predictions = {findings.label: findings.outcome.predictions[kind]["prediction"]}
        predictions |= {name: one.predictions[kind] for name, one in findings.comparisons.items()}
        caption = (
            f"Each model's predictions for the {len(predictions[findings.label])} {kind} rows."
        )
        blocks.append(Plot("parity-grid", _parity_grid(findings, predictions), caption))
        if kind == "test" and len(findings.plan.test) <= _MOST_TEST_ROWS:
            blocks.append(_errors(findings, predictions))
    if findings.settings.show.columns:
        blocks.append(_descriptors(findings, findings.settings.show.columns))
    if len(findings.plan.test) and findings.comparisons:
        caption = "The target in the training rows and in the test rows."
        blocks.append(Plot("distributions", _distributions(findings), caption))
    if blocks:
        yield Section("Comparisons", blocks)


def _parity_grid(findings: Findings, predictions: dict[str, pd.Series]) -> Figure:
    figure, panels = plots.panels(len(predictions), columns=4 if len(predictions) > 6 else 3)
    for axes, (label, values) in zip(panels, predictions.items(), strict=True):
        measured = findings.dataset.y[values.index]
        r2 = 1 - np.mean((measured - values) ** 2) / (measured.var() or np.nan)
        axes.scatter(measured, values, s=10, rasterized=len(values) > 400, **plots.look(0))
        axes.axline((measured.mean(),) * 2, slope=1, color="0.4", linewidth=0.8, zorder=0)
        axes.set_title(f"{fill(label, 30)}\nR² {ratio(r2)}", fontsize=8.5)
    figure.supxlabel(f"Measured {findings.quantity}", fontsize="medium")
    figure.supylabel(f"Predicted {findings.quantity}", fontsize="medium")
    return figure


def _named(findings: Findings, rows: np.ndarray) -> pd.DataFrame:
    table, inputs = findings.dataset.table, findings.dataset.inputs
    names = table.text(inputs.layout.identifier) if inputs.layout.identifier else inputs.labels
    return pd.DataFrame({"Test row": [names[row] for row in rows]}, rows)


def _errors(findings: Findings, predictions: dict[str, pd.Series]) -> Listing:
    rows = findings.plan.test
    measured = pd.Series(findings.dataset.y[rows], rows)
    errors = {label: values - measured for label, values in sorted(predictions.items())}
    table = pd.concat(
        [_named(findings, rows).assign(Measured=measured), pd.DataFrame(errors)], axis=1
    )
    return Listing(
        "test-errors", table, with_unit("Predicted minus measured", findings.dataset.unit)
    )


def _descriptors(findings: Findings, columns: dict[str, str]) -> Listing:
    rows = findings.plan.test if len(findings.plan.test) else findings.plan.train
    table = _named(findings, rows)
    for heading, name in columns.items():
        for features in findings.feature_sets.values():
            if name in features.names:
                table[heading] = features.values[rows, list(features.names).index(name)]
    return Listing("test-descriptors", table, shown=_MOST_TEST_ROWS, digits=4)


def _distributions(findings: Findings) -> Figure:
    figure, axes = plots.canvas(findings.quantity, "Rows", (plots.WIDE[0], 2.4))
    values = [findings.dataset.y[rows] for rows in (findings.plan.train, findings.plan.test)]
    axes.hist(values, 14, color=plots.PALETTE[:2], label=["training", "test"])
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.legend()
    return figure
