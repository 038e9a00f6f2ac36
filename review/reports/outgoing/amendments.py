"""A sentence that names several amendments does not show which of them the file lacks."""

from dataclasses import replace

from certificates.rows import Row
from certificates.rulebook.file_disclosures import is_listed
from reading.topics import AMENDMENT
from review.reports.cells import in_words
from review.reports.originals import Case
from review.reports.outgoing.points import Point


def with_unlisted_amendments(point: Point, row: Row, case: Case) -> Point:
    if not (row.topic and row.topic.key == AMENDMENT and case.file and case.file.amendments is not None):
        return point
    quoted = (each for each in case.statements.amendments if each.pin and any(map(each.pin.overlaps, row.pins)))
    unlisted = (each for each in quoted if not is_listed(each, case.file))
    names = " or ".join(f"the {each.name}{f' of {in_words(each.dated)}' if each.dated else ''}" for each in unlisted)
    return replace(point, statement=f"The file does not list {names}.") if names else point
