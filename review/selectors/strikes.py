"""What is struck out on the pages that quotes come from."""

from collections.abc import Iterable
from dataclasses import dataclass

from abstracts.models import Acquisition
from certificates.models import DocumentPage
from foundation.records.stored import load
from reading.intake.pages import Mark, MarkKind
from reading.quotes import strikes_within
from review.selectors.rows import ListedRow

Strikes = dict[tuple[int, int], list[Mark]]  # by document and page number


@dataclass(frozen=True)
class _Marked:
    """A stored page without its words' places, which are most of it."""

    marks: tuple[Mark, ...] = ()


def strikes_on(acquisition: Acquisition, places: Iterable[tuple[int, int]]) -> Strikes:
    wanted = set(places)
    documents, numbers = {document for document, _ in wanted}, {number for _, number in wanted}
    pages = DocumentPage.objects.of(acquisition).filter(document__in=documents, number__in=numbers)
    return {
        (document, number): [mark for mark in load(data, _Marked).marks if mark.kind is MarkKind.STRUCK]
        for document, number, data in pages.values_list("document_id", "number", "data")
        if (document, number) in wanted
    }


def strikes_for(acquisition: Acquisition, rows: Iterable[ListedRow]) -> Strikes:
    return strikes_on(acquisition, [(row.certificate.document_id, row.citation.page) for row in rows if row.citation])


def strikes_in(row: ListedRow, strikes: Strikes) -> tuple[Mark, ...]:
    pin = row.citation
    return strikes_within(pin, strikes.get((row.certificate.document_id, pin.page), ())) if pin else ()
