"""How a paper describes the lease, against the file: its date, and each amendment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from abstracts.amendment_names import is_same_amendment
from abstracts.lease_file import LeaseFile
from certificates.rows import Row
from certificates.rulebook.file_disclosures import is_listed
from reading.intake.pages import MarkKind, Page, Pin
from reading.statements.records import Statements
from reading.topics import AMENDMENT
from reading.values.amendment import Amendment
from reading.values.dates import writes_day_first
from reading.values.figure import Shape
from reading.values.figures import find_figures
from reading.visible_text import blanked
from review.reports.cells import in_words
from review.reports.originals import Case
from review.reports.outgoing.points import Figure, Point, Sort, pages_in_words
from review.reports.outgoing.words import Words, on_one_line

LEASE_DATE = "Date of the lease"
_DATES_THE_LEASE = re.compile(
    r"\b(?:lease(?: agreement)?(?: \([^()]{1,30}\))?,? (?:is |was )?(?:dated|made|executed)(?: as of| on)?"
    r"|date of (?:the |original )*lease(?: is)?|lease date)[\s:_]+",
    re.IGNORECASE,
)
# In "First Amendment to Shopping Center Lease dated", the date is the amendment's.
_OF_ANOTHER_PAPER = re.compile(
    r"\b(?:amendment|addendum|modification|supplement|extension|rider|guarant\w+|assignment|assumption|memorandum)"
    r"(?: no\.? ?\d+| agreement)? (?:to|of) (?:[\w-]+ ){0,4}$",
    re.IGNORECASE,
)
_DATE_WITHIN = 40  # characters


def lease_dates(pages: Sequence[Page]) -> dict[date, Pin]:
    """Each date that the pages give the lease itself, with the words that first give it."""
    found: dict[date, Pin] = {}
    for page in pages:
        text = blanked(page, (MarkKind.STRUCK, MarkKind.HIDDEN)).replace("\n", " ")
        for lead in _DATES_THE_LEASE.finditer(text):
            figures = find_figures(text[lead.end() : lead.end() + _DATE_WITHIN], day_first=writes_day_first(text))
            first = next((each for each in figures if each.shape is Shape.DATE and each.start == 0), None)
            if first and first.day and not _OF_ANOTHER_PAPER.search(text[max(lead.start() - 90, 0) : lead.start()]):
                found.setdefault(first.day, page.pin(lead.start(), lead.end() + first.end))
    return found


def lease_date_points(stated: dict[date, Pin], file: LeaseFile | None) -> Iterator[Point]:
    if file and (filed := file.dated):
        yield from (_dated_otherwise(LEASE_DATE, day, filed, pin) for day, pin in stated.items() if day != filed)
    elif len(stated) > 1:
        figures = tuple(Figure("Draft", in_words(day), f"page {pin.page}") for day, pin in stated.items())
        statement, pages = "The draft gives the lease more than one date.", pages_in_words(list(stated.values()))
        yield Point(Sort.DIFFERENCE, LEASE_DATE, figures, statement, pages=pages)


def with_unlisted_amendments(point: Point, row: Row, case: Case) -> Point:
    """A sentence that names several amendments does not show which of them the file lacks."""
    if not (row.topic and row.topic.key == AMENDMENT and case.file and case.file.amendments is not None):
        return point
    quoted = (each for each in case.statements.amendments if each.pin and any(map(each.pin.overlaps, row.pins)))
    unlisted = " or ".join(f"the {_described(each)}" for each in quoted if not is_listed(each, case.file))
    return replace(point, statement=f"The file does not list {unlisted}.") if unlisted else point


def amendment_points(statements: Statements, file: LeaseFile | None) -> Iterator[Point]:
    """Beyond the rulebook's rows, which need a full list on the paper and take an amendment by its number alone."""
    for listed in file.amendments or () if file else ():
        named = [each for each in statements.amendments if is_same_amendment(each, listed) or _same_day(each, listed)]
        if not named and not statements.lists_amendments:
            statement = f"The file lists the {_described(listed)}, which the draft does not name."
            yield Point(Sort.DIFFERENCE, "Amendment left out", statement=statement)
        elif listed.dated and not any(_same_day(each, listed) for each in named):
            for each in named:
                if each.dated:
                    yield _dated_otherwise(f"Date of the {listed.name}", each.dated, listed.dated, each.pin)


def _described(amendment: Amendment) -> str:
    return amendment.name + (f" of {in_words(amendment.dated)}" if amendment.dated else "")


def _same_day(named: Amendment, listed: Amendment) -> bool:
    return named.dated is not None and named.dated == listed.dated


def _dated_otherwise(subject: str, stated: date, filed: date, pin: Pin | None) -> Point:
    figures = (Figure("Draft", in_words(stated)), Figure("File", in_words(filed)))
    return Point(Sort.DIFFERENCE, subject, figures, quote=_quote(pin), pages=pages_in_words([pin] if pin else []))


def _quote(pin: Pin | None) -> tuple[Words, ...]:
    return on_one_line([Words(pin.quote)] if pin else [])
