"""What is struck out in the rows' quotes. Pages are large, so only those of the rows to be shown are read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from abstracts.models import Acquisition
from certificates.models import DocumentPage
from certificates.rows import Row
from foundation.records.stored import load
from reading.intake.pages import Mark, Pin
from review.selectors.ledger import Ledger


@dataclass(frozen=True)
class _Marked:
    """A stored page without its words' places, which are most of it."""

    marks: tuple[Mark, ...] = ()


def with_strikes(ledger: Ledger, rows: Sequence[Row]) -> list[Row]:
    return struck_in(ledger.acquisition, [(ledger.papers[row.certificate.id].document_id, row) for row in rows])


def struck_in(acquisition: Acquisition, cited: Sequence[tuple[int, Row]]) -> list[Row]:
    """Each row comes with its document's primary key."""
    documents, numbers = {document for document, _ in cited}, {pin.page for _, row in cited for pin in row.pins}
    pages = DocumentPage.objects.of(acquisition).filter(document__in=documents, number__in=numbers)
    stored = pages.values_list("document_id", "number", "data").iterator(100)
    marks = {(document, number): load(data, _Marked).marks for document, number, data in stored}

    def marks_at(document: int, pin: Pin) -> tuple[Mark, ...]:
        return marks.get((document, pin.page), ())

    return [row.with_strikes(partial(marks_at, document)) for document, row in cited]
