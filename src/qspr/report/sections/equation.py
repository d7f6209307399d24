"""The equation of a linear model."""

from collections.abc import Iterator

import pandas as pd

from qspr.report.blocks import Listing, Section, Verbatim
from qspr.report.findings import Findings


def sections(findings: Findings) -> Iterator[Section]:
    if not (record := findings.equation_record()):
        return
    meanings = findings.meanings()
    terms = pd.DataFrame(
        {"Term": name, "Coefficient": value, "Meaning": meanings.get(name, "")}
        for name, value in (record["coefficients"] | {"intercept": record["intercept"]}).items()
    )
    if not terms["Meaning"].any():
        del terms["Meaning"]
    yield Section(
        "Equation",
        [
            "The registered model, fitted on all rows, in the original units:",
            Verbatim(record["text"]),
            "As LaTeX:",
            Verbatim(record["latex"]),
            Listing("equation", terms, "The most influential terms come first.", 15, digits=6),
        ],
    )
