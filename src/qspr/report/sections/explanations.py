"""What drives the predictions: correlations, importance, SHAP, ALE and learning curves."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from qspr.data.table import split_unit
from qspr.report import plots
from qspr.report.blocks import Block, Listing, Plot, Section
from qspr.report.explanation import Explanation, judged_on_test
from qspr.report.findings import Findings
from qspr.report.wording import with_unit


def sections(findings: Findings) -> Iterator[Section]:
    if not (models := findings.explanations):
        return
    own, unit = models[findings.label], findings.dataset.unit
    rows = "test" if judged_on_test(findings.plan) else "training"
    blocks: list[Block] = [_how_factors_move(findings, own)]
    caption = (
        f"The rise in RMSE on the {rows} rows when an input is shuffled: median of 5 shuffles."
    )
    blocks += [Plot("importance", _importance(models, unit), caption), _listing(findings, own)]
    caption = "Accumulated local effects: how the prediction changes along each input."
    blocks.append(Plot("ale", _effects(models, own, unit), caption))
    if own.shap is not None:
        caption = f"SHAP values of {len(own.shap)} training rows. They sum to each prediction."
        blocks.append(Plot("shap", _shap(own.shap, own.values, unit), caption))
    caption = "Pearson's r among these inputs and the target, in the training rows."
    blocks.append(Plot("pearson", _pearson(findings, own), caption))
    caption = (
        f"Learning curves by {findings.plan.inner_count}-fold cross-validation. These folds chose "
        "the settings, so they are optimistic. A rising curve promises gains from more rows."
    )
    blocks.append(Plot("learning-curves", _curves(models), caption))
    yield Section("What drives the predictions", blocks)


def _how_factors_move(findings: Findings, own: Explanation) -> str:
    text = "These describe the model, and prove no cause."
    if findings.dataset.inputs.layout.composition or findings.dataset.inputs.layout.fractions:
        text += " Where a component is raised, the others shrink in proportion."
    if any(own.followers.values()):
        text += " Each descriptor moves together with those that correlate with it above 0.85."
    return text


def _listing(findings: Findings, own: Explanation) -> Listing:
    table = own.importance.rename("Importance").rename_axis("Input").reset_index()
    if any(own.followers.values()):
        table["Correlated"] = table["Input"].map(own.followers)
    if (meanings := table["Input"].map(findings.meanings())).notna().any():
        table["Meaning"] = meanings.fillna("")
    return Listing("importance", table)


def _short(names: pd.Index) -> list[str]:
    return [name if len(name) <= 26 else f"{name[:25]}…" for name in names]


def _importance(models: dict[str, Explanation], unit: str) -> Figure:
    figure, panels = plots.panels(len(models), min(len(models), 3), share="x")
    for position, (axes, (label, one)) in enumerate(zip(panels, models.items(), strict=True)):
        places = -np.arange(len(one.importance))
        axes.barh(places, one.importance, color=plots.PALETTE[position % 8])
        axes.set_yticks(places, _short(one.importance.index))
        axes.set(xlabel=with_unit("Rise in RMSE", unit), title=label * (len(models) > 1))
    return figure


def _effects(models: dict[str, Explanation], own: Explanation, unit: str) -> Figure:
    figure, panels = plots.panels(len(own.effects), min(len(own.effects), 4), share="y")
    for axes, name, short in zip(panels, own.effects, _short(own.importance.index), strict=True):
        for position, (label, one) in enumerate(models.items()):
            if name in one.effects:
                axes.plot(one.effects[name], markersize=3, label=label, **plots.look(position))
        axes.set_xlabel(short)
    figure.supylabel(with_unit("Effect", unit), fontsize="medium")
    if len(models) > 1:
        figure.legend(handles=list(panels[0].lines), loc="outside upper center", ncols=4)
    return figure


def _shap(shap: pd.DataFrame, values: pd.DataFrame, unit: str) -> Figure:
    figure, (bars, swarm) = plots.panels(2, 2, share="y")
    sizes = shap.abs().mean().sort_values()
    bars.barh(np.arange(len(sizes)), sizes, color=plots.PALETTE[0])
    bars.set_yticks(np.arange(len(sizes)), _short(sizes.index))
    bars.set_xlabel(with_unit("Mean absolute SHAP value", unit))
    jitter = np.random.default_rng(0).uniform(-0.25, 0.25, len(shap))
    ranks = values.rank(pct=True).loc[shap.index]
    for place, name in enumerate(sizes.index):
        if name in ranks:
            dots = swarm.scatter(shap[name], place + jitter, s=10, c=ranks[name], vmin=0, vmax=1)
        else:
            swarm.scatter(shap[name], place + jitter, s=10, color="0.6")
    swarm.axvline(0, color="0.4", linewidth=0.8, zorder=0)
    swarm.set_xlabel(with_unit("SHAP value", unit))
    figure.colorbar(dots, label="Input").set_ticks([0, 1], labels=["low", "high"])
    return figure


def _pearson(findings: Findings, own: Explanation) -> Figure:
    y = findings.dataset.y[own.values.index]
    r = np.corrcoef(np.column_stack([own.values, y]).T)
    names = _short(pd.Index([*own.values, split_unit(findings.dataset.target)[0]]))
    figure, axes = plots.canvas("", "")
    axes.pcolormesh(r, cmap="RdBu_r", vmin=-1, vmax=1)
    for (row, column), value in np.ndenumerate(r):
        colour = "white" if abs(value) > 0.6 else "black"
        axes.text(
            column + 0.5, row + 0.5, f"{value:.2f}", ha="center", va="center", size=6.5, c=colour
        )
    places = np.arange(len(r)) + 0.5
    axes.set_xticks(places, names, rotation=45, ha="right", fontsize=8)
    axes.set_yticks(places, names, fontsize=8)
    axes.invert_yaxis()
    return figure


def _curves(models: dict[str, Explanation]) -> Figure:
    if len(models) == 1:
        figure, only = plots.canvas("", "")
        panels = [only]
    else:
        figure, panels = plots.panels(len(models), min(len(models), 3))
    for axes, (label, one) in zip(panels, models.items(), strict=True):
        for position, rows in enumerate(["fitted", "held out"]):
            axes.plot(
                one.curve["rows"], one.curve[rows], label=f"{rows} rows", **plots.look(position)
            )
        axes.set(xlabel="Rows fitted", ylabel="R²", title=label * (len(models) > 1))
    panels[0].set_ylim(max(panels[0].get_ylim()[0], -0.5), 1.02)
    panels[0].legend()
    return figure
