"""The date that a paper gives the lease itself."""

import re
from collections.abc import Sequence
from datetime import date

from reading.intake.pages import MarkKind, Page, Pin
from reading.statements.records import LeaseDate
from reading.values.dates import writes_day_first
from reading.values.figure import Shape
from reading.values.figures import find_figures
from reading.visible_text import blanked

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


def lease_dates(pages: Sequence[Page]) -> tuple[LeaseDate, ...]:
    """Each date that the pages give the lease itself, with the words that first give it."""
    found: dict[date, Pin] = {}
    for page in pages:
        text = blanked(page, (MarkKind.STRUCK, MarkKind.HIDDEN)).replace("\n", " ")
        day_first = writes_day_first(text)
        for lead in _DATES_THE_LEASE.finditer(text):
            figures = find_figures(text[lead.end() : lead.end() + _DATE_WITHIN], day_first=day_first)
            first = next((each for each in figures if each.shape is Shape.DATE and each.start == 0), None)
            if first and first.day and not _OF_ANOTHER_PAPER.search(text[max(lead.start() - 90, 0) : lead.start()]):
                found.setdefault(first.day, page.pin(lead.start(), lead.end() + first.end))
    return tuple(LeaseDate(*each) for each in found.items())
