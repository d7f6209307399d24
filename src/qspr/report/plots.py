"""The report's figures."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from qspr.report.wording import with_unit
from qspr.search.study import Trial
from qspr.validation.verdict import HONEST

# Okabe and Ito's colours, which stay distinct in every common colour blindness.
PALETTE = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999"]
MARKERS = "osD^vP*X"
STYLE = {
    "text.parse_math": False,  # a $ in a user's header is a dollar sign
    "svg.fonttype": "none",  # the browser has glyphs that matplotlib's font lacks
    "svg.hashsalt": "qspr",
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.dpi": 150,
}
WIDE = (9.2, 3.4)
_CROWDED = 400


def canvas(x: str, y: str, size: tuple[float, float] = (4.6, 4.2)) -> tuple[Figure, Axes]:
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.add_subplot(xlabel=x, ylabel=y)


def panels(count: int, columns: int, *, share: str = "xy") -> tuple[Figure, list[Axes]]:
    rows = -(-count // columns)
    figure = Figure(figsize=(WIDE[0], 0.4 + 2.4 * rows), layout="constrained")
    grid = figure.subplots(rows, columns, sharex="x" in share, sharey="y" in share, squeeze=False)
    for spare in grid.flat[count:]:
        spare.remove()
    for axes in grid.flat[:count]:
        axes.tick_params(labelbottom=True)
    return figure, list(grid.flat[:count])


def parity(points: pd.DataFrame, quantity: str) -> Figure:
    figure, axes = canvas(f"Measured {quantity}", f"Predicted {quantity}")
    crowded = len(points) > _CROWDED
    for kind, rows in points.groupby("score"):
        bars = {"color": _colour(kind), "alpha": 0.05 if crowded else 0.25, "rasterized": crowded}
        axes.vlines(rows["measured"], rows["lower"], rows["upper"], linewidth=0.8, **bars)
    _scatter(axes, points, points["measured"], points["prediction"])
    values = points[["measured", "prediction", "lower", "upper"]]
    ends = np.array([values.min().min(), values.max().max()])
    ends += np.array([-0.03, 0.03]) * np.ptp(ends)
    axes.plot(ends, ends, color="0.4", linewidth=0.8, zorder=0)
    axes.set(xlim=ends, ylim=ends)
    return figure


def residuals(points: pd.DataFrame, quantity: str, unit: str) -> Figure:
    figure, axes = canvas(f"Predicted {quantity}", with_unit("Measured − predicted", unit))
    axes.axhline(0, color="0.4", linewidth=0.8, zorder=0)
    _scatter(axes, points, points["prediction"], points["measured"] - points["prediction"])
    return figure


def history(trials: list[Trial], unit: str) -> Figure:
    figure, axes = canvas("Trial", with_unit("Search RMSE, optimistic", unit), WIDE)
    frame = pd.DataFrame(
        {"trial": trial.number, "rmse": trial.rmse, "model": trial.params["model"]}
        for trial in trials
        if trial.state == "complete"
    )
    for position, (model, rows) in enumerate(frame.groupby("model", sort=False)):
        axes.scatter(rows["trial"], rows["rmse"], s=24, label=model, **look(position))
    best = frame["rmse"].cummin()
    axes.step(frame["trial"], best, where="post", color="0.4", linewidth=1, label="best so far")
    if frame["rmse"].max() > 10 * frame["rmse"].min() > 0:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside right upper")
    return figure


def look(position: int) -> dict[str, str]:
    return {"color": PALETTE[position % 8], "marker": MARKERS[position % 7]}


def _colour(kind: object) -> str:
    return PALETTE[kind == "test"]


def _scatter(axes: Axes, points: pd.DataFrame, x: pd.Series, y: pd.Series) -> None:
    crowded = len(points) > _CROWDED
    for kind, rows in points.groupby("score"):
        colour = _colour(kind)
        axes.scatter(
            x[rows.index],
            y[rows.index],
            s=9 if crowded else 24,
            marker=MARKERS[kind == "test"],
            facecolors=np.where(rows["in_domain"], colour, "white"),
            edgecolors=colour,
            linewidths=0.8,
            rasterized=crowded,
        )
        axes.scatter([], [], s=24, marker=MARKERS[kind == "test"], color=colour, label=HONEST[kind])
    if not points["in_domain"].all():
        axes.scatter([], [], s=24, facecolors="white", edgecolors="0.3", label="out of domain")
    axes.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        ncols=3,
        fontsize=8,
        handletextpad=0,
        columnspacing=0.6,
        borderaxespad=0,
    )
