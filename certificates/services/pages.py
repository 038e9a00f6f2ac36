"""From a document's bytes to its stored pages, or to its members. Parsing happens outside any transaction."""

from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version

from django.core.files.base import ContentFile

from abstracts.services.acquisitions import locked
from certificates.joining.composing import Part, compose
from certificates.models import Document, DocumentPage, DocumentStatus, ScannedPage
from certificates.services.arrivals import recheck_certificates, request_joining
from certificates.services.uploads import admit, member_of
from certificates.services.withdrawal import settle_view
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue
from foundation.records.files import keep
from foundation.records.logs import stage
from foundation.records.stored import dump, load
from reading import intake
from reading.intake.pages import Origin, Page


class Checkpoints:
    """The store that OCR saves into page by page, so that a later attempt goes on where this one stopped."""

    def __init__(self, attempt: Attempt, document: Document) -> None:
        self.attempt, self.document = attempt, document

    def get(self, number: int) -> Page | None:
        row = self.document.scanned_pages.filter(number=number).first()
        return load(row.data, Page) if row else None

    def put(self, page: Page) -> None:
        document = self.document
        with self.attempt.writing():
            values = {"acquisition_id": document.acquisition_id, "data": dump(page)}
            ScannedPage.unscoped.update_or_create(document=document, number=page.number, defaults=values)
            document.point(page_count=document.scanned_pages.count())


def open_document(attempt: Attempt, document: Document) -> list[Page]:
    """The document's pages. None, with the job finished, where it was a container or has to wait for OCR."""
    if pages := document.load_pages():
        return pages
    if document.part_ids:
        return _store_joined(attempt, document)
    data = document.content()
    with stage("unpack", document=document.public_id):
        members = intake.unpack(document.name, data)
    if members[0].path and not document.is_form:
        _store_members(attempt, document, members, intake.media_type(data))
    elif members[0].refusal and not members[0].path:
        raise intake.Refused(members[0].refusal)
    else:
        with suppress(intake.NeedsOcr):
            return store_pages(attempt, document, data, typed_only=True)
        with attempt.finishing():
            document.point(status=DocumentStatus.SCANNING, media_type=intake.media_type(data))
            enqueue("certificates.scan", document.pk, attempt.job.scope)
    return []


def scan_document(attempt: Attempt, document: Document) -> None:
    if not document.pages.exists():
        store_pages(attempt, document, document.content())
    with attempt.finishing():
        enqueue("certificates.read", document.pk, attempt.job.scope)


def store_pages(attempt: Attempt, document: Document, data: bytes, *, typed_only: bool = False) -> list[Page]:
    with stage("pages", document=document.public_id, bytes=len(data)):
        pages = intake.read_pages(document.name, data, Checkpoints(attempt, document), typed_only=typed_only)
    with attempt.writing():
        _store(document, pages, intake.media_type(data))
        request_joining(document)
    return pages


def _store_joined(attempt: Attempt, document: Document) -> list[Page]:
    with stage("pages", document=document.public_id, bytes=document.size):
        pdf, pages = compose([Part(part.name, part.content(), part.load_pages()) for part in document.load_parts()])
    stored_as = keep(document.acquisition.public_id, ContentFile(pdf))
    with attempt.writing():
        document.point(joined_pdf=stored_as)
        _store(document, pages, intake.media_type(pdf))
    return pages


def _store(document: Document, pages: Sequence[Page], media_type: str) -> None:
    rows = [
        DocumentPage(
            acquisition_id=document.acquisition_id,
            document=document,
            number=page.number,
            sha256=page.sha256,
            data=dump(page),
        )
        for page in pages
    ]
    DocumentPage.objects.bulk_create(rows, batch_size=50)
    if used_ocr := any(page.origin is Origin.OCR for page in pages):
        document.scanned_pages.all().delete()
        document.point(scanned_with=f"rapidocr {version('rapidocr')}")
    document.point(status=DocumentStatus.READING, media_type=media_type, page_count=len(pages), used_ocr=used_ocr)


def _store_members(attempt: Attempt, parent: Document, members: Sequence[intake.Member], media_type: str) -> None:
    found = [member_of(parent, member) for member in members]
    with attempt.finishing():
        locked(parent.acquisition_id)
        documents = [admit(fresh) for fresh in found]
        repeats = [document for document, fresh in zip(documents, found, strict=True) if document is not fresh]
        for document in documents:
            settle_view(document, parent.uploaded_by)
        for document in repeats:
            recheck_certificates(document)
            request_joining(document)
        parent.point(status=DocumentStatus.UNPACKED, media_type=media_type, reason=_of_repeats(repeats, len(found)))
        request_joining(parent)


def _of_repeats(repeats: Sequence[Document], files: int) -> str:
    said = [f"{len(repeats)} of its {files} files had been uploaded before."] if repeats else []
    left_out = [each.name for each in repeats if each.withdrawn_itself or each.withdrawn_places]
    return " ".join(said + [f"What was withdrawn of {name} stays withdrawn." for name in left_out[:10]])
