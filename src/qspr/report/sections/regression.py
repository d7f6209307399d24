"""The coefficient table and the Williams plot, for models of few descriptors."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from qspr.learn.least_squares import leverages, regress
from qspr.learn.pipeline import regressor_of
from qspr.report import plots
from qspr.report.blocks import Listing, Plot, Section
from qspr.report.findings import Findings
from qspr.report.wording import number, ratio

_FEW_COLUMNS = 200


def sections(findings: Findings) -> Iterator[Section]:
    fitted, rows = findings.trained, findings.plan.train
    names = fitted.input_names
    if fitted.recipe.model.option == "best_subset":
        names = names[regressor_of(fitted.pipeline).support_]
    stepwise = any(selector.option == "stepwise" for selector in fitted.recipe.selectors)
    if stepwise or (fitted.recipe.model.option == "linear" and len(names) < len(rows) - 1):
        yield _coefficients(findings, names)
    if (threshold := 3 * (len(names) + 1) / len(rows)) < 1 and len(names) <= _FEW_COLUMNS:
        yield _williams(findings, names, threshold)


def _columns(findings: Findings, names: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return findings.trained.unscaled_inputs(rows)[names].to_numpy()


def _coefficients(findings: Findings, names: np.ndarray) -> Section:
    rows, meanings = findings.plan.train, findings.meanings()
    fit = regress(_columns(findings, names, rows), findings.dataset.y[rows], names)
    table = fit.table.reset_index(names="term")
    if meanings:
        table["meaning"] = [meanings.get(name, "") for name in table["term"]]
    caption = (
        f"Least squares on the {len(rows)} training rows: R = {ratio(fit.r)}, "
        f"s = {number(fit.s)} {findings.dataset.unit}, F = {number(fit.f)}. "
        "These statistics are optimistic wherever the same rows chose the terms."
    )
    if findings.trained.recipe.preprocess.compress_tails:
        caption += " Descriptors are clipped at six standard deviations."
    return Section("Multiple linear regression", [Listing("regression", table, caption, digits=4)])


def _williams(findings: Findings, names: np.ndarray, threshold: float) -> Section:
    plan, y = findings.plan, findings.dataset.y
    figure, axes = plots.canvas("Leverage", "Standardised residual", plots.WIDE)
    rows = np.concatenate([plan.train, plan.test])
    columns, is_test = _columns(findings, names, rows), np.isin(rows, plan.test)
    columns = columns / np.maximum(columns[~is_test].std(axis=0), 1e-300)
    h = leverages(columns[~is_test], columns)
    # A flexible model fits its training rows closely, so their residuals are taken out of fold.
    predictions = findings.outcome.predictions
    held_out = [predictions["nested" if plan.outer else "search"], predictions.get("test")]
    residuals = y[rows] - pd.concat(held_out).loc[rows, "prediction"].to_numpy()
    standard = residuals / (np.sqrt(np.mean(residuals[~is_test] ** 2)) or 1)
    for position, (label, some) in enumerate({"training": ~is_test, "test": is_test}.items()):
        if some.any():
            look = plots.look(position) | {"rasterized": len(rows) > 400}
            axes.scatter(h[some], standard[some], s=18, label=label, **look)
    axes.axvline(threshold, color="0.4", linestyle="--", linewidth=0.8)
    for limit in (-3, 3):
        axes.axhline(limit, color="0.4", linestyle="--", linewidth=0.8)
    figure.legend(loc="outside right upper")
    caption = (
        f"{np.sum(h > threshold)} rows lie beyond h* = 3(p+1)/n = {ratio(threshold)}, and are "
        f"unusual in their descriptors; {np.sum(abs(standard) > 3)} have a residual beyond 3 "
        "standard deviations. Each residual is from a model that was fitted without that row."
    )
    return Section("Williams plot", [Plot("williams", figure, caption)])
