"""Amounts, counts, lengths of time and shares, in digits, in words or in both."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import zip_longest

from reading.values.figure import Figure, Shape
from reading.values.number_words import NUMBER_IN_WORDS, SCALES, number_from_words

_FLAGS = re.IGNORECASE | re.ASCII
_CENTS_IN_WORDS = (
    rf"(?:,? (?:and|&) (?:(?P<cents>\d\d?|no|xx) ?/ ?100(?:ths?)?|(?P<spelled>{NUMBER_IN_WORDS}|\d\d?|no) cents?))"
)
_IN_WORDS = re.compile(
    rf"(?P<whole>{NUMBER_IN_WORDS})(?P<before> (?:U\.?S\.? )?dollars?| bucks)?{_CENTS_IN_WORDS}?"
    r"(?P<after> (?:U\.?S\.? )?dollars?)?",
    _FLAGS,
)
# A run of anything that could be a figure, so that a smudged one is taken whole and not as its clean first part.
_IN_DIGITS = re.compile(
    r"(?:(?P<sign>(?:\b(?:US ?|CA?))?\$|\bUSD|\bCAD)[ _]{0,4}(?:(?P<dashed>-0-)"
    r"|(?P<marked>[\dOIlSB.,?*#]{0,3}\d(?:[\w?*#]|[.,][\w?*#]"
    r"|(?<=\d)[ '’](?=\d{3}(?!\d|[-/]\d| ?[a-z]))|, (?=\d{3}\.\d\d)| \.(?=\d\d\b))*))"
    r"|(?<![\w.])(?<!\d,)(?P<nil>-0-)|(?<![a-wyz\d])(?<!\d[.,])(?P<bare>\d(?:\d|[.,]\d|(?<=[\d,.])[OoIl](?=[\d,.]*\d)"
    r"|(?<=,\d\d)[OoIl]\b|(?<=\.\d)[OoIl]\b)*(?:k\b)?))"
    r"(?P<scale> (?:thousand|grand|million)\b)?(?P<unit> ?(?:dollars\b|bucks\b|(?:USD\b|\$)(?! ?[\d_-])))?",
    _FLAGS,
)
_WELL_FORMED = re.compile(
    r"(?P<digits>(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:\.\d{1,6})?|\.\d\d)"
    r"(?P<suffix>k|mm?|mo|month|monthly|pm|pa|yr|psf|per\w*|usd|\*{1,2})?",
    _FLAGS,
)
_DECIMAL_COMMA = re.compile(r"(\d{1,3}(?:\.\d{3}){0,4}|\d{1,15}),(\d\d)")
_REPEATED = re.compile(r" ?\( ?")
_PERCENT = re.compile(r" ?(?:%|percent\b|per cent\b|pct\b)", _FLAGS)
_PERIOD = re.compile(
    r"(?P<half> and a half)?(?:[- ](?:more|further|additional|extra|full|calendar|lease|whole|added))*[- ]?"
    r"(?:(?P<years>years?|yrs?)|months?|mos?|mths?)\b(?P<half_after> and a half)?",
    _FLAGS,
)
_SHARES = {
    r"one and (?:a|one)[- ]half(?! years)|half again": Fraction(3, 2),
    r"(?<!and a )(?:one[- ])?half|halv(?:ed|es|ing)|1/2|½": Fraction(1, 2),
    r"(?:a|one)[- ]third(?! (?:party|amend|option|renew|month|term))|1/3": Fraction(1, 3),
    r"two[- ]thirds|2/3": Fraction(2, 3),
    r"(?:a|one)[- ](?:quarter|fourth)(?! (?:amend|option|renew))|1/4": Fraction(1, 4),
    r"three[- ](?:quarters|fourths)|3/4": Fraction(3, 4),
    r"(?:a|one)[- ]fifth(?! (?:amend|option))": Fraction(1, 5),
    r"(?:a|one)[- ]sixth(?! amend)": Fraction(1, 6),
    r"(?:an|one)[- ]eighth(?! amend)": Fraction(1, 8),
    r"(?:a|one)[- ]tenth": Fraction(1, 10),
    r"doubl(?:e[ds]?|ing)|twice(?= (?:that|this|as much|what|the))": Fraction(2),
    r"tr(?:ipl|ebl)(?:e[ds]?|ing)(?![- ]net)": Fraction(3),
}
_PERIODS = {
    r"(?:a|one) year and a half": Fraction(18),
    r"half a year": Fraction(6),
    r"(?:a|another) decade": Fraction(120),
    r"(?:another|an (?:extra|additional)|a (?:further|full|whole)|(?<![\d.]\d )a) year": Fraction(12),
    r"(?:another|an (?:extra|additional)|a further|(?<=by )a) month|a month(?= (?:earl|later|sooner|longer))": Fraction(
        1
    ),
}
_IDIOMS = [
    (re.compile(rf"(?<![\w/])(?:{pattern})(?![\w/])", re.IGNORECASE), shape, number)
    for shape, table in ((Shape.MONTHS, _PERIODS), (Shape.SHARE, _SHARES))
    for pattern, number in table.items()
]


def idiom_figures(text: str) -> Iterator[Figure]:
    for pattern, shape, number in _IDIOMS:
        for match in pattern.finditer(text):
            yield Figure(*match.span(), shape, number)


def quantity_figures(text: str) -> Iterator[Figure]:
    """Each number with its unit. "Two (2)" and "Ten Dollars ($10.00)" are one figure each."""
    figures: list[Figure] = []
    for figure in sorted([*_spelled(text), *_written(text)], key=lambda figure: figure.start):
        if not figures or figure.start >= figures[-1].end:
            figures.append(figure)
    reached = 0
    for figure, following in zip_longest(figures, figures[1:]):
        if figure.start >= reached:
            whole = _with_unit(text, _with_repeat(text, _with_unit(text, figure, percent_only=True), following))
            reached = whole.end
            yield whole


def _spelled(text: str) -> Iterator[Figure]:
    for match in _IN_WORDS.finditer(text):
        cents = match["cents"] or match["spelled"] or ""
        number = number_from_words(match["whole"]) + Fraction(
            int(cents) if cents.isdigit() else number_from_words(cents), 100
        )
        is_money = cents or match["before"] or match["after"]
        yield Figure(*match.span(), Shape.MONEY if is_money else Shape.NUMBER, number)


def _written(text: str) -> Iterator[Figure]:
    for match in _IN_DIGITS.finditer(text):
        shape = Shape.MONEY if match["sign"] or match["unit"] or match["nil"] else Shape.NUMBER
        number = _number_from_digits(match["marked"] or match["bare"] or "0")
        if number is None:
            yield Figure(*match.span(), Shape.GARBLED)
        else:
            yield Figure(*match.span(), shape, number * SCALES.get((match["scale"] or "").strip().lower(), 1))


def _number_from_digits(digits: str) -> Fraction | None:
    digits = re.sub(r"[ '’]", "", digits).rstrip("_")
    if match := _WELL_FORMED.fullmatch(digits):
        scale = {"k": 1000, "m": 1_000_000, "mm": 1_000_000}.get((match["suffix"] or "").lower(), 1)
        return Fraction(match["digits"].replace(",", "")) * scale
    if match := _DECIMAL_COMMA.fullmatch(digits):
        return Fraction(f"{match[1].replace('.', '')}.{match[2]}")
    return None


def _with_repeat(text: str, figure: Figure, following: Figure | None) -> Figure:
    """Join a figure to its repetition in brackets, where one of the two is in words."""
    if following is None or not _REPEATED.fullmatch(text, figure.end, following.start):
        return figure
    following = _with_unit(text, following, percent_only=True)
    spelled = [text[part.start].isalpha() and not text.startswith("US", part.start) for part in (figure, following)]
    if spelled[0] == spelled[1] or not text[following.end :].lstrip().startswith(")"):
        return figure
    end = text.index(")", following.end) + 1
    if Shape.GARBLED in (figure.shape, following.shape):
        return Figure(figure.start, end, Shape.GARBLED)
    shape = Shape.MONEY if Shape.MONEY in (figure.shape, following.shape) else figure.shape
    number = following.number if spelled[0] else figure.number
    return Figure(figure.start, end, shape, number, conflict=figure.number != following.number)


def _with_unit(text: str, figure: Figure, *, percent_only: bool = False) -> Figure:
    if figure.shape is not Shape.NUMBER or figure.number is None:
        return figure
    if match := _PERCENT.match(text, figure.end):
        return replace(figure, end=match.end(), shape=Shape.SHARE, number=figure.number / 100)
    if not percent_only and figure.number <= 240 and (match := _PERIOD.match(text, figure.end)):
        number = figure.number + (Fraction(1, 2) if match["half"] or match["half_after"] else 0)
        return replace(figure, end=match.end(), shape=Shape.MONTHS, number=number * (12 if match["years"] else 1))
    return figure
