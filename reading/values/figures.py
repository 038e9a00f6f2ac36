"""Every figure in a piece of running text."""

import re
from collections.abc import Iterable

from reading.values.dates import date_figures
from reading.values.figure import Figure, Shape
from reading.values.quantities import idiom_figures, quantity_figures

_ILLEGIBLE = re.compile(r"(?:\$ ?)?[\d,.]{0,12}\[illegible\][\d,]{0,12}(?:\.\d\d)?")
# Underscores that touch a figure are the line it was typed on, and a dot leader before one is no blank either.
_BLANK = re.compile(
    r"(?:\$ ?)?(?<![\d_.…])(?:_{2,}+(?!\$?\d)|(?:\.{5,}+|…{2,}+)(?! ?[$\w]))(?:[ ,/]{1,2}(?:day of )?(?:20\d?)?_{2,})*"
)
_SPACES = str.maketrans(dict.fromkeys("\n\r\u00a0\u2009\u202f", " ") | dict.fromkeys("\u2010\u2011\u2212", "-"))


def find_figures(text: str, *, day_first: bool = False) -> list[Figure]:
    """The figures in order, none overlapping another."""
    found: list[Figure] = []
    unclaimed = text.translate(_SPACES)

    def claim(figures: Iterable[Figure]) -> None:
        nonlocal unclaimed
        characters = list(unclaimed)
        for figure in figures:
            if "\0" not in characters[figure.start : figure.end]:
                characters[figure.start : figure.end] = "\0" * (figure.end - figure.start)
                found.append(figure)
        unclaimed = "".join(characters)

    claim(Figure(*match.span(), Shape.GARBLED) for match in _ILLEGIBLE.finditer(unclaimed))
    claim(Figure(*match.span(), Shape.BLANK) for match in _BLANK.finditer(unclaimed))
    claim(date_figures(unclaimed, day_first=day_first))
    claim(idiom_figures(unclaimed))
    claim(quantity_figures(unclaimed))
    return sorted(found, key=lambda figure: figure.start)
