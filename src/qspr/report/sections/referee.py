"""What a regulator or a referee asks for: the OECD principles, criteria and methods."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from qspr.errors import listed
from qspr.report.blocks import Listing, Section
from qspr.report.findings import Findings
from qspr.report.methods import methods_paragraph
from qspr.report.wording import describe_recipe, number, ratio
from qspr.validation.criteria import golbraikh_tropsha
from qspr.validation.metrics import rmse
from qspr.validation.verdict import HONEST


def sections(findings: Findings) -> Iterator[Section]:
    answers = {
        "1. A defined endpoint": _endpoint(findings),
        "2. An unambiguous algorithm": _algorithm(findings),
        "3. A defined domain": _domain(findings),
        "4. Fit, robustness and predictivity": _performance(findings),
        "5. A mechanistic interpretation": _mechanism(findings),
    }
    table = pd.DataFrame({"Principle": list(answers), "This model": list(answers.values())})
    yield Section("OECD validation principles", [Listing("oecd", table)])
    yield Section("Golbraikh-Tropsha criteria", [_criteria(findings)])
    yield Section("Methods", list(methods_paragraph(findings)))


def _endpoint(findings: Findings) -> str:
    y = findings.dataset.y[findings.dataset.used]
    return (
        f"{findings.quantity}, from {number(y.min(), 4)} to {number(y.max(), 4)} in {len(y)} rows. "
        "The table does not say by what protocol the values were obtained: add that."
    )


def _algorithm(findings: Findings) -> str:
    return (
        f"{describe_recipe(findings.trained.recipe)}, on {len(findings.trained.input_names):,} "
        f"columns, with seed {findings.plan.seed}. model/manifest.json has every setting, and "
        "model/training.parquet the rows."
    )


def _domain(findings: Findings) -> str:
    points = findings.parity()
    errors, inside = (points["prediction"] - points["measured"]).to_numpy(), points["in_domain"]
    text = (
        "A row is inside if it has near neighbours among the training rows, no new element or "
        f"charge, and a size and inputs near their ranges. {inside.sum()} of {len(inside)} "
        "held-out rows were inside"
    )
    if inside.all() or not inside.any():
        return f"{text}."
    within, without = (number(rmse(errors[some])) for some in (inside, ~inside))
    return f"{text}, with RMSE {within} against {without} outside."


def _performance(findings: Findings) -> str:
    labels = {"train": "training rows, which is optimistic"} | HONEST
    scores = findings.scores
    text = "R² is " + "; ".join(
        f"{ratio(scores[kind]['r2'])} on the {label}"
        for kind, label in labels.items()
        if kind in scores
    )
    if not findings.scrambling:
        return f"{text}. y-scrambling was not run; validation.scrambles=10 adds it."
    best = max(findings.scrambling["scrambled"])
    return f"{text}. On scrambled targets it is at most {ratio(best)}."


def _mechanism(findings: Findings) -> str:
    if not (own := findings.explanations.get(findings.label)):
        return "No explanation was computed."
    return (
        f"The predictions depend most on {listed(own.importance.index[:3])}. "
        "Whether that reflects a mechanism is for a chemist to judge."
    )


def _criteria(findings: Findings) -> Listing:
    kind, scores = next(iter(findings.plan.honest_folds())), findings.scores
    points = findings.parity().query("score == @kind")
    q2 = scores.get("nested", scores["search"])["r2"]
    criteria = golbraikh_tropsha(
        points["measured"].to_numpy(), points["prediction"].to_numpy(), np.nan if q2 is None else q2
    )
    table = pd.DataFrame(
        {"Condition": one.condition, "Value": ratio(one.value), "Met": "yes" if one.met else "no"}
        for one in criteria
    )
    caption = (
        f"On the {HONEST[kind]}. r² is a squared correlation; k and r₀² are of a line through "
    )
    caption += "the origin." + " Q² is the search's, and optimistic." * ("nested" not in scores)
    return Listing("golbraikh-tropsha", table, caption)
