"""Descriptors only."""

from collections.abc import Sequence
from typing import Unpack

import pandas as pd

from qspr.config import Config
from qspr.console import say
from qspr.data.table import Table
from qspr.data.write import beside
from qspr.featurizers.compute import compute_features
from qspr.featurizers.tables import STRUCTURE_COLUMN, mark_reusable
from qspr.inputs.detect import detect_layout
from qspr.inputs.layout import read_inputs
from qspr.inputs.selection import with_substructure
from qspr.workflows.prepare import feature_sets, wants_numbers_only
from qspr.workflows.request import Arguments, TableSource, open_request


def featurize(
    table: TableSource = None, overrides: Sequence[str] = (), **arguments: Unpack[Arguments]
) -> pd.DataFrame:
    """The table's own columns, then its descriptors, then each row's `problem`."""
    return descriptor_table(*open_request(table, overrides, **arguments))


def descriptor_table(config: Config, table: Table) -> pd.DataFrame:
    """Covers every featurizer that a sweep with this configuration would use."""
    settings = config.settings
    layout = detect_layout(table, settings.dataset, numbers_only=wants_numbers_only(settings))
    table = with_substructure(table, layout, settings.dataset.substructure)
    say(f"Read {len(table)} rows of {table.source}: {layout.describe()}.")
    sets = feature_sets(settings, layout.kind, len(table), searching=True)
    featurizers = list(
        {repr(part): part.build() for parts in sets.values() for part in parts}.values()
    )
    inputs = read_inputs(table, layout)
    features = compute_features(featurizers, inputs, settings.pool)

    added = pd.DataFrame(features.values, columns=features.names)
    if layout.structure:
        added = pd.concat([pd.Series(inputs.keys, name=STRUCTURE_COLUMN), added], axis=1)
    own = table.as_given().drop(columns=list(layout.features))
    frame = beside(own, added.assign(problem=features.problems)).reset_index(drop=True)
    mark_reusable(frame, featurizers, list(features.names))
    return frame
