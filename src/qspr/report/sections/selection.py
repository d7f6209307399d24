"""The genetic algorithm's progress, VIP scores and y-scrambling."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from qspr.learn.genetic import GeneticSelector
from qspr.learn.pipeline import regressor_of
from qspr.report import plots
from qspr.report.blocks import Listing, Plot, Section
from qspr.report.findings import Findings
from qspr.report.wording import number


def sections(findings: Findings) -> Iterator[Section]:
    fitted = findings.trained
    for step in fitted.pipeline:
        if isinstance(step, GeneticSelector):
            yield Section("Genetic selection", [_progress(step)])
    if (vip := getattr(regressor_of(fitted.pipeline), "vip_", None)) is not None:
        table = pd.DataFrame({"VIP": vip, "Descriptor": fitted.input_names})
        if meanings := findings.meanings():
            table["Meaning"] = table["Descriptor"].map(meanings).fillna("")
        caption = "Above 1, a descriptor weighs more than the average in the PLS components."
        listing = Listing("vip", table.sort_values("VIP", ascending=False), caption, shown=15)
        yield Section("Variable importance in projection", [listing])
    if findings.scrambling:
        yield Section("y-scrambling", [_scrambling(**findings.scrambling)])


def _progress(selector: GeneticSelector) -> Plot:
    figure, axes = plots.canvas("Generation", "Fitness: R², optimistic", plots.WIDE)
    for position, label in enumerate(["best", "mean"]):
        axes.plot(selector.history_[:, position], color=plots.PALETTE[position], label=label)
    axes.legend()
    evolved = ", ".join(
        f"{name} {number(value) if value % 1 else value}" for name, value in selector.tuned_.items()
    )
    caption = (
        f"{selector.n_evaluations_:,} subsets were scored. The best has {selector.support_.sum()} "
        f"of {len(selector.support_)} descriptors, with {evolved}."
    )
    return Plot("genetic", figure, caption)


def _scrambling(true: float, scrambled: list[float]) -> Plot:
    figure, axes = plots.canvas("Nested R² on the training rows", "", (plots.WIDE[0], 1.7))
    axes.scatter(scrambled, np.zeros(len(scrambled)), alpha=0.6, **plots.look(0))
    axes.scatter([true], [1], **plots.look(1))
    axes.set(yticks=[0, 1], yticklabels=["scrambled target", "true target"], ylim=(-0.6, 1.6))
    caption = (
        f"Selection and tuning were repeated in every fold, for {len(scrambled)} shuffles of the "
        f"target. {sum(r2 >= true for r2 in scrambled)} of them scored as well as the true one."
    )
    return Plot("scrambling", figure, caption)
