"""The parts of the report that only some studies have. Each module yields those that apply."""

from collections.abc import Iterator

from qspr.report.blocks import Section
from qspr.report.findings import Findings
from qspr.report.sections import equation, generated, regression, subsets

_MODULES = (equation, subsets, generated, regression)


def sections(findings: Findings) -> Iterator[Section]:
    for module in _MODULES:
        yield from module.sections(findings)
