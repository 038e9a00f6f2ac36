"""Words that count without being numbers: "once", "a single", "both", "an option"."""

import re
from collections.abc import Sequence
from fractions import Fraction

from reading.values.figure import Figure, Shape

_COUNTING_WORDS = [
    (re.compile(rf"\b(?:{pattern})\b(?! (?:amend|amdt|addend|modif|floor|refusal|offer))", re.IGNORECASE), number)
    for pattern, number in {
        r"single|sole|once|another|first|1st|lone"
        r"|(?:an?|the)(?= (?:\S+ ){0,3}(?:options?|renewals?|extensions?|privilege)\b)"
        r"|an?(?= (?:\S+ ){0,3}(?:terms?|periods?|rights?)\b)": 1,
        r"both|twice|second|2nd|pair|couple": 2,
        r"thrice|third|3rd": 3,
        r"fourth|4th": 4,
    }.items()
]


def with_counting_words(text: str, figures: Sequence[Figure]) -> list[Figure]:
    counts = [
        Figure(*match.span(), Shape.NUMBER, Fraction(number))
        for pattern, number in _COUNTING_WORDS
        for match in pattern.finditer(text)
    ]
    return with_more(figures, counts)


def with_more(figures: Sequence[Figure], more: Sequence[Figure]) -> list[Figure]:
    """The figures in order, with those of `more` that overlap none of them."""
    taken = {at for figure in figures for at in range(figure.start, figure.end)}
    apart = [figure for figure in more if taken.isdisjoint(range(figure.start, figure.end))]
    return sorted([*figures, *apart], key=lambda figure: figure.start)
