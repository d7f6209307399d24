"""The relations that descriptor generation found."""

from collections.abc import Iterator

import pandas as pd

from qspr.learn.equation import Equation, Term
from qspr.learn.lidg import DescriptorGenerator
from qspr.report.blocks import Block, Listing, Section
from qspr.report.findings import Findings
from qspr.report.formulas import as_text


def sections(findings: Findings) -> Iterator[Section]:
    generators = {
        label: step
        for label, fitted in (findings.subset_searches or {"The winner": findings.trained}).items()
        for step in fitted.pipeline
        if isinstance(step, DescriptorGenerator)
    }
    if not generators:
        return
    blocks: list[Block] = [
        f"{label}: {len(step.powers_)} products up to order {step.order} were kept, and "
        f"{len(step.relations_)} removed as collinear with simpler ones."
        for label, step in generators.items()
    ]
    relations = pd.DataFrame(
        {
            "Space": label,
            "Removed": found["removed"],
            "Relation": "exact" if found["exact"] else "near",
            "Equals": as_text(
                Equation(
                    [
                        Term(name, w, step.powers_[name])
                        for name, w in found["coefficients"].items()
                    ],
                    found["intercept"],
                )
            ),
        }
        for label, step in generators.items()
        for found in step.relations_
    )
    if len(relations):
        blocks.append(Listing("relations", relations, shown=20))
    yield Section("Generated descriptors", blocks)
