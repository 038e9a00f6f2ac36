"""What is struck out in the rows' quotes. Pages are large, so only those of the rows to be shown are read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from certificates.models import DocumentPage
from certificates.rows import Row
from foundation.records.stored import load
from reading.intake.pages import Mark
from reading.quotes import strikes_within
from review.selectors.ledger import Ledger


@dataclass(frozen=True)
class _Marked:
    """A stored page without its words' places, which are most of it."""

    marks: tuple[Mark, ...] = ()


def with_strikes(ledger: Ledger, rows: Sequence[Row]) -> list[Row]:
    cited = [(ledger.papers[row.certificate.id].document_id, row.citation.page if row.citation else 0) for row in rows]
    documents, numbers = {document for document, _ in cited}, {number for _, number in cited}
    pages = DocumentPage.objects.of(ledger.acquisition).filter(document__in=documents, number__in=numbers)
    stored = pages.values_list("document_id", "number", "data").iterator(100)
    marks = {(document, number): load(data, _Marked).marks for document, number, data in stored}
    pairs = zip(rows, cited, strict=True)
    return [replace(row, strikes=strikes_within(row.citation, marks.get(page, ()))) for row, page in pairs]
