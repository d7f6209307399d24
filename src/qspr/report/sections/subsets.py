"""The formulas that best-subset regression ranked."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from qspr.learn.equation import Equation, in_original_units
from qspr.learn.pipeline import regressor_of
from qspr.report import plots
from qspr.report.blocks import Block, Listing, Plot, Section
from qspr.report.findings import Findings, Fitted
from qspr.report.formulas import as_text, symbol

_NEARLY_AS_GOOD = 0.05  # in Q²
_MOST_LABELS = 120
_COLUMNS = {"space": "Space", "terms": "Terms", "rank": "Rank", "r2": "R²", "q2": "Q²"}
_COLUMNS |= {"aic": "AIC", "mae": "MAE", "max_ae": "MaxAE", "formula": "Formula"}


def sections(findings: Findings) -> Iterator[Section]:
    if not (searches := findings.subset_searches):
        return
    models = pd.concat([_ranked(label, one) for label, one in searches.items()], ignore_index=True)
    exhaustive = all(regressor_of(one.pipeline).exhaustive_ for one in searches.values())
    blocks: list[Block] = [
        (
            "Every subset was searched."
            if exhaustive
            else "The columns were screened first, so this search is not exhaustive."
        )
        + f" The formulas were ranked and fitted on all {len(findings.plan.train)} training rows, "
        "so their R² and leave-one-out Q² are optimistic.",
        Plot(
            "terms",
            _q2_by_size(findings, models),
            "The best formula of each size. The honest score repeats the choice of formula in "
            "every fold. It is shown for comparison, and chose nothing.",
        ),
        Listing("formulas", models[list(_COLUMNS)].rename(columns=_COLUMNS), shown=60),
    ]
    if len(findings.parity()) <= _MOST_LABELS:
        caption = "Each row, predicted by a formula that was chosen and fitted without it."
        blocks.append(Plot("compounds", _by_row(findings), caption))
    blocks += [_map(findings, searches[one.space], one) for one in _mappable(models)]
    yield Section("Ranked formulas", blocks)


def _ranked(label: str, fitted: Fitted) -> pd.DataFrame:
    ranking = regressor_of(fitted.pipeline).ranking_
    equations = [
        in_original_units(fitted.pipeline, fitted.features.names, *found)
        for found in ranking[["descriptors", "coef", "intercept"]].itertuples(index=False)
    ]
    return ranking.assign(
        space=label, equation=pd.Series(equations, dtype=object), formula=[*map(as_text, equations)]
    )


def _q2_by_size(findings: Findings, models: pd.DataFrame) -> Figure:
    figure, axes = plots.canvas("Terms", "Q²", plots.WIDE)
    kind = "nested" if findings.plan.outer else "test"
    for position, (space, best) in enumerate(models[models["rank"] == 1].groupby("space")):
        look = plots.look(position)
        axes.plot(best["terms"], best["q2"], label=f"{space}, optimistic", **look)
        honest = {
            rival.recipe.model.params["n_terms"]: rival.scores[kind]["r2"]
            for rival in findings.comparisons.values()
            if rival.recipe.front == findings.subset_searches[space].recipe.front
            and "n_terms" in rival.recipe.model.params
        }
        if honest:
            points = zip(*sorted(honest.items()), strict=True)
            axes.plot(*points, linestyle="--", fillstyle="none", label=f"{space}, {kind}", **look)
    axes.set(xticks=models["terms"].unique(), ylim=(max(axes.get_ylim()[0], -0.05), 1))
    figure.legend(loc="outside right upper")
    return figure


def _by_row(findings: Findings) -> Figure:
    points = findings.parity().sort_values("measured")
    figure, axes = plots.canvas("", findings.quantity, plots.WIDE)
    labels = [findings.dataset.inputs.labels[row][:14] for row in points.index]
    axes.plot(points["measured"].to_numpy(), markersize=3, label="true", **plots.look(0))
    axes.plot(points["prediction"].to_numpy(), ls="", ms=3, label="predicted", **plots.look(1))
    axes.set_xticks(range(len(labels)), labels, rotation=90, fontsize=6)
    axes.margins(x=0.01)
    axes.legend()
    return figure


def _mappable(models: pd.DataFrame) -> Iterator[pd.Series]:
    """For each space, the simplest formula of two quantities that is nearly as good as any."""
    pairs = models[[len(equation.quantities) == 2 for equation in models["equation"]]]
    for _, some in pairs.groupby("space"):
        yield some[some["q2"] >= some["q2"].max() - _NEARLY_AS_GOOD].iloc[0]


def _map(findings: Findings, fitted: Fitted, model: pd.Series) -> Plot:
    equation: Equation = model["equation"]
    rows, names = findings.plan.train, list(fitted.features.names)
    values = {name: fitted.features.values[rows, names.index(name)] for name in equation.quantities}
    y, (across, up) = findings.dataset.y[rows], values.values()
    x_label, y_label = (symbol(name).removeprefix("(").removesuffix(")") for name in values)
    figure, axes = plots.canvas(x_label, y_label)
    grid = np.meshgrid(*(np.linspace(np.nanmin(v), np.nanmax(v), 200) for v in values.values()))
    with np.errstate(all="ignore"):
        surface = equation.evaluate(dict(zip(values, grid, strict=True)))
    caption = f"{model['space']}: {model['formula']}."
    if y.min() < 0 < y.max():
        axes.contour(*grid, surface, levels=[0], colors="0.2", linewidths=1)
        for position, (label, side) in enumerate({"positive": y > 0, "negative": y <= 0}.items()):
            axes.scatter(across[side], up[side], s=20, label=label, **plots.look(position))
        axes.legend(title=findings.quantity, ncols=2, loc="lower left", bbox_to_anchor=(0, 1))
        right = int(np.sum((equation.evaluate(values) > 0) == (y > 0)))
        caption += f" It is zero on the line, and has {right} of {len(y)} training signs right."
    else:
        axes.clabel(axes.contour(*grid, surface, colors="0.4", linewidths=0.8), fontsize=7)
        figure.colorbar(axes.scatter(across, up, c=y, s=20), label=findings.quantity)
    return Plot(f"map-{list(findings.subset_searches).index(model['space']) + 1}", figure, caption)
