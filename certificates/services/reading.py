"""The reading job: pages to statements to a stored reading. No reader sees the buyer's file."""

from collections.abc import Callable, Sequence
from functools import partial

from django.conf import settings

from abstracts.models import Acquisition
from abstracts.services.acquisitions import locked, request_refresh
from certificates.alignment import beside_both
from certificates.models import BlankForm, Certificate, Document, DocumentStatus
from certificates.packets import packet_file
from certificates.selectors import blank_form, draft_for
from certificates.services.checking import covers_items
from certificates.services.hosted import is_hosted, read_hosted
from certificates.services.pages import open_document
from certificates.services.storing import Read, await_model, store_certificate, store_reading
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue, enqueue_each
from foundation.records.logs import stage
from reading import readers
from reading.catalogue import Catalogue
from reading.encoder.verified import watching_the_model
from reading.intake.pages import Page
from reading.readers import columns, hosted, local, succession
from reading.readers.records import Reading
from reading.statements import find_statements
from reading.statements.records import CERTIFYING, Statements, pages_of

Reader = Callable[[Statements, Sequence[Page], Catalogue], Reading]


def read_document(attempt: Attempt, document: Document) -> None:
    """Raises Refused where the file holds nothing that can be read."""
    pages = open_document(attempt, document)
    if not pages:
        return
    form, reader = blank_form(document.acquisition), partial(read_statements, document.acquisition)
    found = [] if document.is_form else _read(document.acquisition, pages, form, None, reader)
    with attempt.finishing():
        acquisition = locked(document.acquisition_id)
        document.refresh_from_db(fields=["withdrawn"])
        certificates = [store_certificate(document, place, read) for place, read in enumerate(found)]
        document.point(status=DocumentStatus.CHECKING if found else DocumentStatus.READ)
        enqueue_each("certificates.recheck", [certificate.pk for certificate in certificates], acquisition.public_id)
        if BlankForm.objects.of(acquisition).filter(document=document).exists():
            request_refresh(acquisition)


def read_again(attempt: Attempt, certificate: Certificate) -> None:
    """A new reading of stored pages, under a changed catalogue or beside a form or draft that has since arrived."""
    pages = certificate.first_page, certificate.last_page
    read, beside = read_stored_pages(certificate, _reader_for_again(certificate))
    with attempt.finishing():
        acquisition = locked(certificate.acquisition_id)
        certificate.refresh_from_db()
        assert certificate.current_reading
        if read.model_fault and not certificate.current_reading.lacked_model:
            await_model(certificate, read.model_fault)  # the reading that it has is the better one
        else:
            if pages == (certificate.first_page, certificate.last_page):  # or another job has split them meanwhile
                store_found_beside(acquisition, certificate, beside)
            store_reading(certificate, read)
            enqueue("certificates.recheck", certificate.pk, acquisition.public_id)


def _reader_for_again(certificate: Certificate) -> Reader:
    """A change of topics alone sends nothing to a hosted model, and keeps what it has answered."""
    earlier, now = certificate.current_reading, certificate.acquisition.catalogue
    assert earlier
    read_under = earlier.catalogue_version.catalogue
    if read_under.topics == now.topics or not covers_items(read_under, now):
        return partial(read_statements, certificate.acquisition)
    name = local.NAME if earlier.reader == hosted.NAME else settings.READER

    def read_here(statements: Statements, pages: Sequence[Page], catalogue: Catalogue) -> Reading:
        return succession.with_hosted_answers(readers.read(statements, pages, catalogue, name), earlier.record)

    return read_here


def read_stored_pages(certificate: Certificate, reader: Reader) -> tuple[Read, list[Read]]:
    """Its new reading, and any other papers that are now found on its pages or on those set aside behind them."""
    document, own = certificate.document, (certificate.first_page, certificate.place)
    others = document.certificates.exclude(pk=certificate.pk).values_list("first_page", "place", "last_page")
    later = [first for first, place, _ in others if (first, place) > own]
    pages = document.pages.filter(number__gte=certificate.first_page).order_by("number")
    if later:
        pages = pages.filter(number__lte=max(min(later) - 1, certificate.last_page))
    acquisition = certificate.acquisition
    found = _read(acquisition, [row.page for row in pages], blank_form(acquisition), draft_for(certificate), reader)
    # A page may hold the end of one certificate and the start of the next.
    before = sum((first, place) < own and last >= certificate.first_page for first, place, last in others)
    after = sum(first <= certificate.last_page for first in later)
    found = found[before : max(len(found) - after, 0)] or [found[min(before, len(found) - 1)]]
    main = next((each for each in found if each.statements.header.kind in CERTIFYING), found[0])
    return main, [each for each in found if each is not main]


def store_found_beside(acquisition: Acquisition, certificate: Certificate, found: Sequence[Read]) -> None:
    """The other papers from `read_stored_pages`. The caller holds the acquisition's lock."""
    document = certificate.document
    stored = [store_certificate(document, document.certificates.count(), read) for read in found]
    enqueue_each("certificates.recheck", [each.pk for each in stored], acquisition.public_id)


def read_statements(
    acquisition: Acquisition, statements: Statements, pages: Sequence[Page], catalogue: Catalogue
) -> Reading:
    """The one place where the acquisition's reader is chosen."""
    if is_hosted(acquisition):
        return read_hosted(acquisition, statements, pages, catalogue)
    return readers.read(statements, pages, catalogue, settings.READER)


def _read(
    acquisition: Acquisition, pages: Sequence[Page], form: Document | None, draft: Certificate | None, reader: Reader
) -> list[Read]:
    version = acquisition.catalogue_version
    assert version
    with stage("statements", pages=len(pages)), watching_the_model() as in_finding:
        found = find_statements(pages, version.catalogue, form.load_pages() if form else None)
        if draft and len(again := find_statements(pages, version.catalogue, draft.load_pages())) == len(found):
            found = list(map(beside_both, found, again))
    reads = []
    for statements in found:
        own = pages_of(statements, pages)
        with stage("reading", pages=len(own)), watching_the_model() as in_reading:
            reading = reader(statements, own, version.catalogue)
        reads_remarks = reading.reader != columns.NAME and any(item.remarks for item in statements.items.values())
        carried, fault = packet_file(own, version.catalogue), next(iter(in_finding + in_reading), "")
        needed_model = reads_remarks or carried is None  # a layout with an extract has its statements found by code
        reads.append(Read(statements, reading, version, carried, form, draft, needed_model, fault))
    return reads
