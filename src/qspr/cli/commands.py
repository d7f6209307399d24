"""What each command calls. Imports wait until here, so that `--help` is quick."""

import argparse
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

from qspr.errors import InputError

_OVERRIDE = re.compile(r"[+~]*[A-Za-z_][\w.]*=.*", re.DOTALL)


def _configuration(arguments: argparse.Namespace) -> Any:
    """The composed config, or None if it was only to be printed."""
    from qspr.config import file_overrides
    from qspr.workflows.request import configure

    words = list(arguments.words)
    names = ("target", "structure", "features", "ignore", "group", "sheet", "name", "out")
    given = {name: getattr(arguments, name, None) for name in names}
    for name, columns in given.items():
        if isinstance(columns, list):  # a list of columns swallows the overrides after it
            words += filter(_OVERRIDE.fullmatch, columns[1:])
            given[name] = columns[:1] + [one for one in columns[1:] if not _OVERRIDE.fullmatch(one)]
    words += [arguments.cfg] if arguments.cfg not in (None, "job") else []
    tables = [word for word in words if not _OVERRIDE.fullmatch(word) or Path(word).is_file()]
    if len(tables) > 1:
        raise InputError(f"Expected one table and KEY=VALUE overrides, but got {tables}.")
    from_file = file_overrides(arguments.overrides) if arguments.overrides else []
    overrides = [*from_file, *(word for word in words if word not in tables)]
    config = configure(overrides, path=tables[0] if tables else None, **given)
    if arguments.cfg:
        print(config.to_yaml(), end="")
        return None
    return config


def study(arguments: argparse.Namespace) -> None:
    if not (config := _configuration(arguments)):
        return
    from qspr.data.sources import open_table
    from qspr.workflows.sweep import run_study

    study = run_study(config, open_table(config.settings.dataset), searching=arguments.searching)
    if arguments.metrics:
        study.export_metrics(arguments.metrics)
    model = shlex.quote(study.name if study.summary["champion"] else study.model_uri)
    example = study.summary["example"]
    rows = f"--smiles {shlex.quote(example)}" if example else "new.csv"
    # `make demo` users have not activated the environment.
    program = "qspr" if "MAKELEVEL" not in os.environ else os.path.relpath(sys.argv[0])
    print(f"\n{study!r}")
    print(f"Report:  {study.report}" if study.report else f"Results: {study.out}")
    print(f"\nTry next:\n  {program} predict {model} {rows}\n  {program} runs\n  {program} ui")


def featurize(arguments: argparse.Namespace) -> None:
    if not (config := _configuration(arguments)):
        return
    from qspr.data.sources import open_table
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.featurize import descriptor_table

    if not arguments.output:
        raise InputError("Say where to write the descriptors, with -o FILE.")
    check_destination(arguments.output, config.settings.dataset.path)
    write_table(descriptor_table(config, open_table(config.settings.dataset)), arguments.output)


def predict(arguments: argparse.Namespace) -> None:
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.predict import load_model, prediction_table

    if bool(arguments.table) == bool(arguments.smiles):
        raise InputError("Give either a table or --smiles.")
    if arguments.output:
        check_destination(arguments.output, arguments.table)
    model, rows = load_model(arguments.model), arguments.table or arguments.smiles
    write_table(prediction_table(model, rows, arguments.sheet), arguments.output)


def suggest(arguments: argparse.Namespace) -> None:
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.suggest import suggest as suggested

    if arguments.output:
        check_destination(arguments.output, arguments.candidates)
    try:
        bounds = {name: (float(low), float(high)) for name, low, high in arguments.bound}
    except ValueError as error:
        raise InputError(f"--bound takes a column and two numbers: {error}.") from None
    options = {name: getattr(arguments, name) for name in ("candidates", "count", "by", "sheet")}
    write_table(
        suggested(arguments.model, arguments.goal, bounds=bounds, **options), arguments.output
    )


def init(arguments: argparse.Namespace) -> None:
    from qspr.workflows.workspace import create_workspace

    create_workspace(arguments.folder)
    print(f"{arguments.folder} is ready. Its README.md says how to add a table and sweep it.")


def runs(arguments: argparse.Namespace) -> None:
    from qspr.workflows.runs import leaderboard

    print(leaderboard(arguments.name))


def ui(arguments: argparse.Namespace) -> None:
    from qspr.tracking.local import is_local
    from qspr.tracking.store import connect, serve_ui, tracking_uri

    if not is_local() and tracking_uri().startswith("http"):
        print(f"Your runs are on a server. Open {tracking_uri()}")
        return
    connect()
    page = "#/experiments?workflowType=machine_learning"
    print(f"Open http://127.0.0.1:{arguments.port}/{page} (Ctrl-C stops it)", flush=True)
    serve_ui(arguments.port)
