"""What a section of the report is made of. A plain string is a paragraph."""

from typing import NamedTuple, TypeAlias

import pandas as pd
from matplotlib.figure import Figure


class Plot(NamedTuple):
    name: str
    """It is also saved, as figures/NAME.svg."""
    figure: Figure
    caption: str


class Listing(NamedTuple):
    name: str
    """It is also saved, whole, as tables/NAME.csv."""
    frame: pd.DataFrame
    caption: str = ""
    shown: int = 50
    digits: int = 3


class Verbatim(NamedTuple):
    text: str


Block: TypeAlias = str | Plot | Listing | Verbatim


class Section(NamedTuple):
    title: str
    blocks: list[Block]
