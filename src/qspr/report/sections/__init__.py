"""The report's sections after the scores. Each module yields those that apply to the study."""

from collections.abc import Iterator

from qspr.report.blocks import Section
from qspr.report.findings import Findings
from qspr.report.sections import (
    comparisons,
    equation,
    explanations,
    generated,
    regression,
    selection,
    subsets,
)

_MODULES = (comparisons, equation, subsets, generated, regression, selection, explanations)


def sections(findings: Findings) -> Iterator[Section]:
    for module in _MODULES:
        yield from module.sections(findings)
