"""From a lease's citation to its stored page, its original and its address on the site."""

from collections.abc import Iterable

from django.urls import reverse

from abstracts.folding.records import Citation
from abstracts.models import Acquisition, LeaseDocument, LeasePage
from reading.intake.pages import Page


def clause_url(citation: Citation, acquisition: Acquisition) -> str:
    """Its page, with the clause highlighted. Only the team can open it, since the page holds more than is cited."""
    pin = citation.pin
    address = reverse("lease-page", args=[acquisition.public_id, citation.document, pin.page])
    return f"{address}?at={pin.start}-{pin.end}#clause"


def cited_documents(acquisition: Acquisition, citations: Iterable[Citation]) -> dict[str, LeaseDocument]:
    """By `Citation.document`."""
    rows = LeaseDocument.objects.of(acquisition).filter(sha256__in={each.document for each in citations})
    return {row.sha256: row for row in rows}


def cited_pages(acquisition: Acquisition, citations: Iterable[Citation]) -> dict[tuple[str, int], Page]:
    """By `Citation.document` and page number, in two queries."""
    wanted = {(each.document, each.pin.page) for each in citations}
    rows = LeasePage.objects.of(acquisition)
    every = rows.filter(document__sha256__in={document for document, _ in wanted})
    places = {pk: (document, number) for pk, document, number in every.values_list("pk", "document__sha256", "number")}
    found = rows.in_bulk([pk for pk, place in places.items() if place in wanted])
    return {places[pk]: row.page for pk, row in found.items()}
