"""The command line, and its exit statuses."""

import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from qspr.cli.parser import overview, parse
from qspr.errors import InputError, machine_fault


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
            print(overview())
        elif command == "--version":
            from importlib.metadata import version

            print(f"qspr {version('qspr')}")
        else:
            arguments = parse(command, rest)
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
