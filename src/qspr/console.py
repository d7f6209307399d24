"""Progress and notes, all on standard error."""

import sys

from tqdm import tqdm


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def progress(label: str, total: float, unit: str, *, delay: float = 0.5) -> tqdm:
    """A progress bar that appears only when there is something to wait for."""
    return tqdm(
        desc=label,
        total=total,
        file=sys.stderr,
        delay=delay,
        mininterval=0.2 if sys.stderr.isatty() else 5,
        bar_format="{desc} {percentage:3.0f}%|{bar:20}| {n:,.0f}/{total:,.0f} "
        + unit
        + " [{elapsed}<{remaining}{postfix}]",
    )
