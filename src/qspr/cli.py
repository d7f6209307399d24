"""The command line. It parses, and then imports only what the chosen command needs."""

import argparse
import gc
import os
import re
import shlex
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from qspr.errors import InputError, machine_fault, unknown
from qspr.paths import GROUPS, options

_OVERRIDE = re.compile(r"[+~]*[A-Za-z_][\w.]*=.*", re.DOTALL)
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


def console() -> NoReturn:
    """The `qspr` command. Collecting garbage often, or at exit, would cost it a second."""
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    command, *rest = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    try:
        if command in ("-h", "--help"):
            print(_overview())
        elif command == "--version":
            from importlib.metadata import version

            print(f"qspr {version('qspr')}")
        elif command not in _COMMANDS:
            raise unknown("command", command, _COMMANDS)
        else:
            parser = _parser(command)
            arguments, strays = parser.parse_known_intermixed_args(rest)
            if strays:
                raise unknown("option", strays[0], re.findall(r"--[a-z-]+", parser.format_usage()))
            arguments.run(arguments)
    except InputError as error:
        print(f"qspr: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nqspr: interrupted. The same command goes on from here.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as with `qspr predict ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        if not (fault := machine_fault(error)):
            raise
        print(
            f"qspr: {fault} Earlier results are whole, and the same command goes on.",
            file=sys.stderr,
        )
        return 1
    return 0


def _overview() -> str:
    commands = "\n".join(f"  {name:<11}{text}" for name, text in _COMMANDS.items())
    return (
        "usage: qspr COMMAND [ARGUMENTS]\n\n"
        "From a table of structures and measurements to a validated, registered model:\n"
        '  qspr sweep my.csv --target "Tg (K)"\n\n'
        f"commands (each takes --help):\n{commands}\n\n{_groups()}"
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
        parser.set_defaults(run=_study, searching=command == "sweep")
    elif command == "featurize":
        add("-o", "--output", type=Path, metavar="FILE", help=".csv, .tsv, .xlsx or .parquet")
        parser.set_defaults(run=_featurize)
    elif command == "predict":
        add("table", nargs="?", type=Path, metavar="TABLE")
        add("--smiles", nargs="+", action="extend", metavar="S", help="structures to predict")
        parser.set_defaults(run=_predict)
    elif command == "suggest":
        add("--goal", required=True, metavar="VALUE|min|max")
        add("--candidates", type=Path, metavar="TABLE", help="rank these rows instead")
        add("--bound", nargs=3, action="append", default=[], metavar=("COL", "LOW", "HIGH"))
        add("--count", type=int, help="how many rows (default: 5, or all candidates)")
        add("--by", default="prediction", help="prediction, or expected `improvement`")
        parser.set_defaults(run=_suggest)
    elif command == "init":
        add("folder", type=Path, metavar="DIR")
        parser.set_defaults(run=_init)
    elif command == "runs":
        add("name", nargs="?", metavar="NAME", help="one study (default: all)")
        parser.set_defaults(run=_runs)
    else:
        add("--port", type=int, default=5000)
        parser.set_defaults(run=_ui)
    return parser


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


def _study(arguments: argparse.Namespace) -> None:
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


def _featurize(arguments: argparse.Namespace) -> None:
    if not (config := _configuration(arguments)):
        return
    from qspr.data.sources import open_table
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.featurize import descriptor_table

    if not arguments.output:
        raise InputError("Say where to write the descriptors, with -o FILE.")
    check_destination(arguments.output, config.settings.dataset.path)
    write_table(descriptor_table(config, open_table(config.settings.dataset)), arguments.output)


def _predict(arguments: argparse.Namespace) -> None:
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.predict import load_model, prediction_table

    if bool(arguments.table) == bool(arguments.smiles):
        raise InputError("Give either a table or --smiles.")
    if arguments.output:
        check_destination(arguments.output, arguments.table)
    model, rows = load_model(arguments.model), arguments.table or arguments.smiles
    write_table(prediction_table(model, rows, arguments.sheet), arguments.output)


def _suggest(arguments: argparse.Namespace) -> None:
    from qspr.data.write import check_destination, write_table
    from qspr.workflows.suggest import suggest

    if arguments.output:
        check_destination(arguments.output, arguments.candidates)
    try:
        bounds = {name: (float(low), float(high)) for name, low, high in arguments.bound}
    except ValueError as error:
        raise InputError(f"--bound takes a column and two numbers: {error}.") from None
    options = {name: getattr(arguments, name) for name in ("candidates", "count", "by", "sheet")}
    write_table(
        suggest(arguments.model, arguments.goal, bounds=bounds, **options), arguments.output
    )


def _init(arguments: argparse.Namespace) -> None:
    from qspr.workflows.workspace import create_workspace

    create_workspace(arguments.folder)
    print(f"{arguments.folder} is ready. Its README.md says how to add a table and sweep it.")


def _runs(arguments: argparse.Namespace) -> None:
    from qspr.workflows.runs import leaderboard

    print(leaderboard(arguments.name))


def _ui(arguments: argparse.Namespace) -> None:
    from qspr.tracking.local import is_local
    from qspr.tracking.store import connect, serve_ui, tracking_uri

    if not is_local() and tracking_uri().startswith("http"):
        print(f"Your runs are on a server. Open {tracking_uri()}")
        return
    connect()
    print(f"Open http://127.0.0.1:{arguments.port} (Ctrl-C stops it)", flush=True)
    serve_ui(arguments.port)
