"""Dates as people write them."""

import calendar
import re
from collections.abc import Iterator
from datetime import date

from reading.values.figure import Figure, Shape
from reading.values.number_words import ORDINAL_IN_WORDS, number_from_words

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
LEAP_YEAR = 2000
# A two-digit year under this is in the 2000s: leases run long, and few began before 1980.
CENTURY_PIVOT = 80

_MONTH = (
    r"(?<![a-z])(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d{1,2})(?!\d)(?: ?(?:st|nd|rd|th)\b)?"
_YEAR = r"(?P<year>(?:19|2[01])\d\d|['’]\d\d)(?!\d)"
_ANY_YEAR = r"(?P<year>(?:19|2[01])\d\d|\d\d)(?!\d|[/-]\d)"
_START = r"(?<![\d$/])(?<!\d[.,])"
_GAP = r"[ ]{0,2}[,.]?[ ]{0,2}"

# In order of precedence: an earlier pattern keeps the characters that it matched.
_PATTERNS = [
    (shape, re.compile(pattern, re.IGNORECASE | re.ASCII))
    for shape, pattern in [
        (Shape.DATE, rf"{_START}(?P<year>(?:19|2[01])\d\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)"),
        (Shape.DATE, rf"{_START}(?P<a>\d\d?) ?/ ?(?P<b>\d\d?) ?/ ?(?P<year>(?:19|2[01])\d\d|\d\d)(?![\d/])"),
        (Shape.DATE, rf"{_START}(?<!\w-)(?P<a>\d\d?)([-.])(?P<b>\d\d?)\2{_ANY_YEAR}"),
        (Shape.DATE, rf"{_MONTH} {{0,2}}(?:the )?{_DAY}{_GAP}(?:of )?{_YEAR}"),
        (Shape.DATE, rf"{_MONTH}[-/]{_DAY}[-/]{_ANY_YEAR}"),
        (Shape.DATE, rf"{_START}{_DAY} {{0,2}}(?:day )?(?:of )?{_MONTH}{_GAP}(?:A\.D\.,? |in the year )?{_YEAR}"),
        (Shape.DATE, rf"{_START}{_DAY}[-/]?{_MONTH}[-/]?{_ANY_YEAR}"),
        (Shape.DATE, rf"(?P<day>{ORDINAL_IN_WORDS}) (?:\(\w+\) )?(?:day )?of {_MONTH}{_GAP}{_YEAR}"),
        (Shape.DATE, rf"{_MONTH} (?:the )?(?P<day>{ORDINAL_IN_WORDS}){_GAP}{_YEAR}"),
        (Shape.DATE, rf"\b(?:(?:last|final) day|end) (?:of |in )?{_MONTH}{_GAP}(?:of )?{_YEAR}"),
        (Shape.DATE, rf"\b(?:(?:last|final) day of|end of|year[- ]end|new year['’]?s eve) (?:calendar )?{_YEAR}"),
        (Shape.DATE, rf"{_START}{_DAY} {_MONTH} (?P<year>[2-7]\d)(?![\d,]| ?[a-z%])"),
        (Shape.MONTH, rf"{_MONTH}{_GAP}(?:of )?{_YEAR}"),
        (Shape.MONTH, rf"{_START}(?P<month>0?[1-9]|1[0-2])/(?P<year>20\d\d)(?![\d/])"),
        (Shape.DAY, rf"{_MONTH} {_DAY}(?![,.]\d|%)"),
        (Shape.DAY, rf"{_START}{_DAY} (?:day )?(?:of )?{_MONTH}"),
    ]
]
_DAY_FIRST = re.compile(r"(?<![\d/])(?:1[3-9]|2\d|3[01])([/.])(?:0?[1-9]|1[0-2])\1\d\d")
_MONTH_FIRST = re.compile(r"(?<![\d/])(?:0?[1-9]|1[0-2])([/.])(?:1[3-9]|2\d|3[01])\1\d\d")


def writes_day_first(text: str) -> bool:
    """Whether the text's own unambiguous dates all put the day first."""
    return bool(_DAY_FIRST.search(text)) and not _MONTH_FIRST.search(text)


def month_end(year: int, month: int) -> date:
    return date(year, month, calendar.monthrange(year, month)[1])


def add_months(day: date, months: int) -> date:
    """The same day so many months on. A term that ends with a month still does, as leases count."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    last = month_end(year, month + 1)
    return last if day == month_end(day.year, day.month) or day.day > last.day else last.replace(day=day.day)


def date_figures(text: str, *, day_first: bool = False) -> Iterator[Figure]:
    """Every date in the text, most specific spellings first."""
    if not any(map(str.isdigit, text)):
        return
    for shape, pattern in _PATTERNS:
        for match in pattern.finditer(text):
            start, end = match.span()
            day = _day_of(match.groupdict(), day_first)
            yield Figure(start, end, shape if day else Shape.GARBLED, day=day)
            text = text[:start] + "\0" * (end - start) + text[end:]


def _day_of(parts: dict[str, str], day_first: bool) -> date | None:
    year = int(parts.get("year", str(LEAP_YEAR)).lstrip("'’"))
    if year < 100:
        year += 2000 if year < CENTURY_PIVOT else 1900
    try:
        if "a" in parts:
            first, second = int(parts["a"]), int(parts["b"])
            swapped = first > 12 or (day_first and second <= 12)
            return date(year, second, first) if swapped else date(year, first, second)
        name = parts.get("month", "dec")
        month = int(name) if name.isdigit() else MONTHS.index(name[:3].lower()) + 1
        if "day" not in parts:
            return month_end(year, month)
        return date(year, month, int(parts["day"]) if parts["day"].isdigit() else number_from_words(parts["day"]))
    except ValueError:
        return None
