"""The figures in a remark that could bear on an item of a given kind."""

import re
from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from reading.values import Kind
from reading.values.counts import with_counting_words, with_more
from reading.values.dates import MONTHS, add_months, month_end
from reading.values.figure import Figure, Shape
from reading.values.figures import find_figures
from reading.values.number_words import SMALL, TENS, any_of, number_from_words

# Beyond this many, a remark is no longer something to compute from.
MOST_MENTIONS = 24

_PERIOD_END = re.compile(
    r"\b(?:(?:end|last day|close) of (?:the )?(?:this |next |current )?(?:calendar )?(?P<period>year|month)"
    r"|(?:next )?year[- ]end|new year['’]?s eve"
    rf"|(?:end|last day) of (?:this |next )?(?P<month>{any_of(MONTHS)})[a-z]*(?:,? (?:of )?(?:this|next) year)?)\b",
    re.IGNORECASE,
)
_DIGIT = any_of(list(SMALL)[1:10])
_FROM_TEN = rf"(?:{any_of(TENS)}(?:[- ]{_DIGIT})?|{any_of(list(SMALL)[10:])})"
# "Thirty-nine fifty" for 3,950 and "four-fifty" for 450.
_SPOKEN_AMOUNT = re.compile(
    rf"\b(?<!hundred )(?<!thousand )({_FROM_TEN}|{_DIGIT})[- ]({_FROM_TEN})\b(?![- ](?:hund|thous))", re.I
)


def find_mentions(kind: Kind, remark: str, dated: date | None) -> list[Figure]:
    mentions = [figure for figure in find_figures(remark) if figure.shape is not Shape.BLANK]
    if kind is Kind.COUNT:
        mentions = with_counting_words(remark, mentions)
    elif kind is Kind.DATE and dated:
        mentions = with_more(mentions, list(_period_ends(remark, dated)))
    elif kind is Kind.MONEY:
        mentions = with_more(list(_spoken_amounts(remark)), mentions)
    return mentions[:MOST_MENTIONS]


def _spoken_amounts(remark: str) -> Iterator[Figure]:
    for match in _SPOKEN_AMOUNT.finditer(remark):
        yield Figure(
            *match.span(), Shape.NUMBER, Fraction(100 * number_from_words(match[1]) + number_from_words(match[2]))
        )


def _period_ends(remark: str, dated: date) -> Iterator[Figure]:
    for match in _PERIOD_END.finditer(remark):
        words = match[0].lower()
        if match["month"]:
            month = MONTHS.index(match["month"].lower()) + 1
            day = month_end(dated.year + ("next year" in words or month < dated.month), month)
        elif words.endswith("month"):
            day = add_months(month_end(dated.year, dated.month), "next" in words)
        else:
            day = date(dated.year + ("next" in words), 12, 31)
        yield Figure(*match.span(), Shape.DATE, day=day)
