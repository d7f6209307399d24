"""Each command's arguments and help."""

import argparse
import re
import textwrap
from pathlib import Path
from typing import NoReturn

from qspr.cli import commands
from qspr.errors import InputError, unknown
from qspr.paths import GROUPS, options

_COMMANDS = {
    "sweep": "search, validate, report and register a model",
    "train": "the same for one configuration, with no search",
    "featurize": "compute descriptors only",
    "predict": "predict with a trained model",
    "suggest": "find compositions that reach a goal, or rank candidates",
    "runs": "list the studies in this workspace",
    "ui": "open the MLflow UI on this workspace",
    "init": "start a git and DVC workspace for your own data",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def parse(command: str, words: list[str]) -> argparse.Namespace:
    """Its `run` is the command's function."""
    if command not in _COMMANDS:
        raise unknown("command", command, _COMMANDS)
    parser = _parser(command)
    arguments, strays = parser.parse_known_intermixed_args(words)
    if strays:
        raise unknown("option", strays[0], re.findall(r"--[a-z-]+", parser.format_usage()))
    return arguments


def overview() -> str:
    lines = "\n".join(f"  {name:<11}{text}" for name, text in _COMMANDS.items())
    return (
        "usage: qspr COMMAND [ARGUMENTS]\n\n"
        "From a table of structures and measurements to a validated, registered model:\n"
        '  qspr sweep my.csv --target "Tg (K)"\n\n'
        f"commands (each takes --help):\n{lines}\n\n{_groups()}"
    )


def _groups() -> str:
    lines = [
        textwrap.fill(
            ", ".join(sorted(options(group))),
            90,
            initial_indent=f"  {group:<12}",
            subsequent_indent=" " * 14,
        )
        for group in GROUPS
    ]
    return "\n".join(
        [
            "config groups (choose with GROUP=NAME):",
            *lines,
            "\nmodel=pls,svr lets two compete, and featurizer=rdkit+morgan joins two.",
            "Any other key is set as in search.trials=20. `qspr sweep --cfg` prints them all.",
        ]
    )


def _parser(command: str) -> argparse.ArgumentParser:
    configured = command in ("sweep", "train", "featurize")
    parser = _Parser(
        prog=f"qspr {command}",
        description=_COMMANDS[command],
        epilog=_groups() if configured else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    if configured:
        add("words", nargs="*", metavar="TABLE | KEY=VALUE", help="a table, and Hydra overrides")
        add("--target", metavar="COL", help="the column to predict")
        add("--structure", nargs="+", metavar="COL", help="the column of structures")
        add("--features", nargs="+", metavar="COL", help="numeric columns to learn from")
        add("--ignore", nargs="+", metavar="COL", help="columns to leave out")
        add("--group", metavar="COL", help="rows alike in this column stay together in a split")
        add("--sheet", metavar="NAME", help="the sheet of an Excel workbook")
        add("--overrides", type=Path, metavar="FILE", help="a YAML file of overrides")
        add("--cfg", nargs="?", const="job", help="print the composed config and stop")
    if command in ("predict", "suggest"):
        add("model", metavar="MODEL", help="a study's name, a models:/ URI or a model directory")
        add("--sheet", metavar="NAME", help="the sheet of an Excel workbook")
        add("-o", "--output", type=Path, metavar="FILE", help="default: CSV on standard output")
    if command in ("sweep", "train"):
        add("--name", help="the study's name (default: the table's stem and the target)")
        add("--out", metavar="DIR", help="the results' folder (default: outputs/NAME/1, 2, ...)")
        add("--metrics", type=Path, metavar="DIR", help="also write metrics and plot data for DVC")
        parser.set_defaults(run=commands.study, searching=command == "sweep")
    elif command == "featurize":
        add("-o", "--output", type=Path, metavar="FILE", help=".csv, .tsv, .xlsx or .parquet")
        parser.set_defaults(run=commands.featurize)
    elif command == "predict":
        add("table", nargs="?", type=Path, metavar="TABLE")
        add("--smiles", nargs="+", action="extend", metavar="S", help="structures to predict")
        parser.set_defaults(run=commands.predict)
    elif command == "suggest":
        add("--goal", required=True, metavar="VALUE|min|max")
        add("--candidates", type=Path, metavar="TABLE", help="rank these rows instead")
        add("--bound", nargs=3, action="append", default=[], metavar=("COL", "LOW", "HIGH"))
        add("--count", type=int, help="how many rows (default: 5, or all candidates)")
        add("--by", default="prediction", help="prediction, or expected `improvement`")
        parser.set_defaults(run=commands.suggest)
    elif command == "init":
        add("folder", type=Path, metavar="DIR")
        parser.set_defaults(run=commands.init)
    elif command == "runs":
        add("name", nargs="?", metavar="NAME", help="one study (default: all)")
        parser.set_defaults(run=commands.runs)
    else:
        add("--port", type=int, default=5000)
        parser.set_defaults(run=commands.ui)
    return parser
