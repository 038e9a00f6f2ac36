"""The figures of a lease, which also counts in ordinals and names its dates, and how the model is shown them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from reading.encoder.tokens import StandIn
from reading.values.counts import with_counting_words, with_more
from reading.values.dates import date_figures
from reading.values.figure import Figure, Shape
from reading.values.figures import find_figures
from reading.values.number_words import NUMBER_IN_WORDS, ORDINAL_IN_WORDS, ORDINALS, TENS, any_of, number_from_words

# A defined date stands in the text as a figure of this shape, with no day.
DEFINED = Shape.DAY
HIGHEST_RATE = 150  # dollars a foot
NEIGHBOURS = 3

_TENTHS = {f"{word[:-1]}ieth": word for word in TENS}
_ORDINAL = re.compile(
    rf"\b(?:one[- ]hundred[- ](?:and )?)?(?:{any_of(TENS)}[- ])?{any_of([*ORDINALS, *_TENTHS])}\b"
    r"(?: ?\( ?(?P<digits>\d{1,3}) ?(?:st|nd|rd|th)? ?\))?",
    re.IGNORECASE,
)
_DEFINED_DATE = re.compile(r"\b(?:(?!(?:The|On|From|As|If|Upon|THE)\b)[A-Z][\w-]* ){1,6}(?:Date|DATE)\b")
_NO_RENT = re.compile(r"(?<=\t)(?:rent )?(?:abated|free|waived)\b|\b(?:abated|free)(?=\**(?:\t|$))", re.IGNORECASE)
_SPELLED_DATE = re.compile(
    rf"(?P<day>(?:\d\d?\w\w|{ORDINAL_IN_WORDS}) day of [a-z]+),? (?:in the year )?(?P<year>{NUMBER_IN_WORDS})",
    re.IGNORECASE,
)
_CAPITALS = re.compile(r"\b[A-Z]{2,}(?: [A-Z]+\b)+|\b[A-Z]{4,}")
_CALENDAR = (Shape.DATE, Shape.MONTH)


def lease_figures(text: str, *, day_first: bool) -> list[Figure]:
    text = text.replace("\n", "\t")
    found = [each for each in find_figures(text, day_first=day_first) if each.shape not in (DEFINED, Shape.BLANK)]
    figures = with_more(list(_in_words(text)), [each for each in found if each.shape in _CALENDAR])
    defined = [Figure(*match.span(), DEFINED) for match in _DEFINED_DATE.finditer(text)]
    nil = [Figure(*match.span(), Shape.MONEY, Fraction(0)) for match in _NO_RENT.finditer(text)]
    for more in (defined, list(_ordinals(text)), found, nil):
        figures = with_more(figures, more)
    return with_counting_words(text, figures)


def term_of(words: str) -> str:
    return " ".join(words.lower().split())


def is_ordinal(words: str) -> bool:
    return bool(_ORDINAL.fullmatch(words) or re.fullmatch(r"\d+(?:st|nd|rd|th)", words))


def _in_words(text: str) -> Iterator[Figure]:
    """Old forms spell the year: "the 1st day of May, nineteen hundred and ninety-eight"."""
    for match in _SPELLED_DATE.finditer(text):
        dates = list(date_figures(f"{match['day']} {number_from_words(match['year'])}"))
        if dates and dates[0].shape is Shape.DATE:
            yield Figure(*match.span(), Shape.DATE, day=dates[0].day)


def _ordinals(text: str) -> Iterator[Figure]:
    for match in _ORDINAL.finditer(text):
        spelled = re.sub(any_of(_TENTHS), lambda tenth: _TENTHS[tenth[0]], match[0].lower())
        yield Figure(*match.span(), Shape.NUMBER, Fraction(match["digits"] or number_from_words(spelled)))


def stand_ins(text: str, figures: Sequence[Figure]) -> list[StandIn]:
    """The model learns no figure by heart. It is told only which amounts are rates, and which twelve times another."""
    amounts = [each for each in figures if _is_amount(text, each)]
    shown = [StandIn(each.start, each.end, " June 30") for each in figures if each.shape in _CALENDAR]
    for at, figure in enumerate(amounts):
        near = [each.number for each in amounts[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1] if each.number]
        sign = " $" if figure.shape is Shape.MONEY else " "
        shown.append(StandIn(figure.start, figure.end, sign + _size(figure.number or Fraction(0), near)))
    shown += [StandIn(*match.span(), "___") for match in re.finditer(r"_{2,}", text)]
    shown += [StandIn(*match.span(), " | ") for match in re.finditer(r"[\t\n]", text)]
    # The vocabulary has few words in capitals.
    return shown + [
        StandIn(at, at + 1, text[at].lower())
        for match in _CAPITALS.finditer(text)
        for at in range(match.start() + 1, match.end())
        if text[at - 1 : at + 1].isalpha()
    ]


def is_twelve_times(larger: Fraction, smaller: Fraction) -> bool:
    """Give or take the rounding of either to a dollar."""
    return smaller > 0 and abs(larger - 12 * smaller) <= min(Fraction(12), smaller / 10)


def _is_amount(text: str, figure: Figure) -> bool:
    written = text[figure.start : figure.end]
    is_long = figure.shape is Shape.NUMBER and re.search(r",\d{3}|\d{3}\.\d\d$", written) is not None
    return figure.number is not None and written[:1] not in "AaRrWw" and (figure.shape is Shape.MONEY or is_long)


def _size(number: Fraction, near: Sequence[Fraction]) -> str:
    if number < HIGHEST_RATE:
        return "25" if number >= 6 else "2" if number else "0"
    if any(is_twelve_times(number, each) for each in near):
        return "60,000"
    return "5,000" if any(is_twelve_times(each, number) for each in near) else "500"
