"""Sentences and numbers, as the terminal and the report both show them."""

from typing import Any

import numpy as np
import pandas as pd

from qspr.components import Recipe
from qspr.errors import listed
from qspr.inputs.dataset import Dataset
from qspr.validation.plan import Plan
from qspr.validation.verdict import HONEST


def number(value: float | None, digits: int = 3) -> str:
    """Rounded to significant digits, with an exponent only at the extremes."""
    if value is None or not np.isfinite(value):
        return "–"
    if value == 0 or not 1e-4 <= abs(value) < 1e7:
        return f"{value:.{digits}g}"
    return f"{value:.{max(digits - 1 - int(np.floor(np.log10(abs(value)))), 0)}f}"


def ratio(value: float | None, decimals: int = 3) -> str:
    """For R² and its kin, which are read by their decimals."""
    if value is None or abs(value) >= 100:
        return number(value)
    return f"{round(value, decimals) + 0.0:.{decimals}f}"


def with_unit(label: str, unit: str) -> str:
    return f"{label} ({unit})" if unit else label


def describe_dataset(dataset: Dataset) -> str:
    layout, table = dataset.inputs.layout, dataset.table
    text = f"Read {len(table)} rows of {table.source}: '{dataset.target}' from {layout.describe()}."
    used = {dataset.target, *layout.columns}
    if unused := [header for header in table.headers if header not in used]:
        text += f"\nNot used as features: {listed(unused, 12)}."
    gaps = zip(
        layout.features, np.isnan(dataset.inputs.numbers[dataset.used]).sum(axis=0), strict=True
    )
    if blank := [f"{name} ({count})" for name, count in gaps if count]:
        text += f"\nBlank cells count as their column's median, not as zero: {listed(blank)}."
    return text


def describe_plan(dataset: Dataset, plan: Plan) -> str:
    lines = [f"Skipping {row}" for row in dataset.skipped[:20]]
    if len(dataset.skipped) > 20:
        lines.append(f"Skipping {len(dataset.skipped) - 20} more rows, listed in summary.json.")
    if disagreements := dataset.disagreements():
        lines.append(f"Duplicates disagree ({len(disagreements)}), most of all {disagreements[0]}.")
    if plan.shared:
        lines.append(f"In both your training and test rows: {listed(plan.shared)}.")
    return "\n".join([*lines, f"Validating by {plan.describe()}."])


def describe_recipe(recipe: Recipe) -> str:
    through = "+".join(selector.option for selector in recipe.selectors)
    return f"{recipe.model.option} on {recipe.features}" + (f", with {through}" if through else "")


def beside_published(summary: dict[str, Any]) -> pd.DataFrame:
    """Our first honest score for each label that has a published one."""
    kind = next(kind for kind in HONEST if kind in summary["scores"])
    ours = summary["comparisons"] | {summary["label"]: summary["scores"]}
    return pd.DataFrame(
        {"Model": label}
        | {
            f"{whose} {heading}": scores.get(key, np.nan)
            for key, heading in {"rmse": "RMSE", "mae": "MAE", "r2": "R²"}.items()
            for whose, scores in (
                ("Published", theirs),
                (kind.title(), ours.get(label, {}).get(kind, {})),
            )
        }
        for label, theirs in summary["published"].items()
    ).dropna(axis=1, how="all")


def result_lines(summary: dict[str, Any]) -> list[str]:
    unit = f" {summary['unit']}" if summary["unit"] else ""
    lines = [f"Verdict: {summary['verdict']}. {' '.join(summary['reasons'])}"]
    for kind in (kind for kind in HONEST if kind in summary["scores"]):
        scores = summary["scores"][kind]
        bounds = " to ".join(map(number, scores["ci95"]["rmse"] or []))
        lines.append(
            f"Honest score, {HONEST[kind]} ({scores['n']} rows): "
            + f"RMSE {number(scores['rmse'])}{unit}"
            + (f" (95%: {bounds})" if bounds else "")
            + f", MAE {number(scores['mae'])}{unit}, R² {ratio(scores['r2'])}"
        )
        for label, rival in (summary["baselines"] | summary["comparisons"]).items():
            rmse, r2 = number(rival[kind]["rmse"]), ratio(rival[kind]["r2"])
            lines.append(f"  beside {label}: RMSE {rmse}{unit}, R² {r2}")
    if once := summary.get("selected_once"):
        lines.append(
            "Optimistic, with the descriptors chosen once before the outer folds: "
            f"RMSE {number(once['rmse'])}{unit}, R² {ratio(once['r2'])}"
        )
    if scrambling := summary.get("y_scrambling"):
        lines.append(
            f"With the target scrambled {len(scrambling['scrambled'])} times, R² is at most "
            f"{ratio(max(scrambling['scrambled']))}; unscrambled, {ratio(scrambling['true'])}"
        )
    if summary.get("published"):
        lines.append(
            beside_published(summary).to_string(index=False, float_format=number, na_rep="")
        )
    trials = f", the best of {summary['trials']} trials" if summary["trials"] > 1 else ""
    standing = "the champion" if summary["champion"] else "not the champion"
    return [
        *lines,
        *summary["notes"],
        *([f"Equation: {summary['equation']['text']}"] if summary.get("equation") else []),
        f"Model:   {summary['winner']}{trials}; {summary['model_uri']} is {standing}",
    ]
