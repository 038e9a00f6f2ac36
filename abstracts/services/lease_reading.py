"""A lease document's jobs: to its members or its pages, and then to its papers. Each step gives way to returns."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from django.core.files.base import ContentFile

from abstracts.models import LeaseDocument, LeaseDocumentStatus, LeasePage, LeaseReading
from abstracts.services.lease_uploads import READ, admit, kept
from abstracts.sorting import A_MAIL, A_TABLE, NEITHER, is_prose, may_be_lease, refusal_of
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue
from foundation.records.logs import stage
from foundation.records.stored import dump, storable
from reading import intake
from reading.encoder.base_files import ModelUnavailable
from reading.intake import formats
from reading.intake.containers import files_in
from reading.intake.pages import Page
from reading.intake.refusal import MAX_FILE_BYTES
from reading.leases.records import LeasePaper, Says

_WORKBOOK = "application/vnd.ms-excel"
Reader = Callable[[Sequence[Page]], tuple[tuple[LeasePaper, ...], str, str]]  # gives papers, its own id and a note


def read(attempt: Attempt, document: LeaseDocument, reader: Reader) -> None:
    with attempt.writing():
        document.point(status=LeaseDocumentStatus.READING)
    with _refusal_shown(attempt, document):
        if document.has_all_pages or _open(attempt, document):
            _read_papers(attempt, document, reader)


def scan(attempt: Attempt) -> None:
    document = LeaseDocument.unscoped.get(pk=attempt.subject)
    with _refusal_shown(attempt, document):
        _store_pages(attempt, document, document.content())
        with attempt.finishing():
            enqueue(READ, document.pk, attempt.job.scope)


@contextmanager
def _refusal_shown(attempt: Attempt, document: LeaseDocument) -> Iterator[None]:
    try:
        yield
    except intake.Refused as refused:
        with attempt.finishing():
            document.point(status=LeaseDocumentStatus.REFUSED, reason=storable(refused.reason))
    except ModelUnavailable as error:
        with attempt.finishing():
            document.point(status=LeaseDocumentStatus.FAILED, reason=storable(str(error)))


def _open(attempt: Attempt, document: LeaseDocument) -> bool:
    """Whether its pages are stored. If not, the job is finished: it was a ZIP, or has to wait for OCR."""
    data = b"" if document.size > MAX_FILE_BYTES else document.content()  # only a ZIP is kept at that size
    kind = intake.media_type(data) if data else formats.ZIP
    if kind == formats.ZIP:
        _store_members(attempt, document)
    elif kind in formats.CONTAINERS:
        raise intake.Refused(A_MAIL)
    elif kind in formats.UNSUPPORTED and kind != _WORKBOOK:
        raise intake.Refused(f"{NEITHER} {formats.UNSUPPORTED[kind]}")
    elif not may_be_lease(document.name, data):
        raise intake.Refused(A_TABLE)
    else:
        with suppress(intake.NeedsOcr):
            _store_pages(attempt, document, data, typed_only=True)
            return True
        with attempt.finishing():
            document.point(status=LeaseDocumentStatus.SCANNING)
            enqueue("abstracts.scan_lease", document.pk, attempt.job.scope)
    return False


def _store_members(attempt: Attempt, parent: LeaseDocument) -> None:
    with parent.original.open() as archive:
        for member in files_in(archive):
            path, content = f"{parent.name}/{member.path}", ContentFile(member.data)
            fresh = kept(parent.acquisition, path, content, parent.uploaded_by, member.refusal)
            with attempt.writing():
                admit(fresh)
            attempt.give_way()
    with attempt.finishing():
        parent.point(status=LeaseDocumentStatus.UNPACKED)


class _Pages:
    """What OCR saves into. It is asked before every page, scanned or typed, which is the moment to give way."""

    def __init__(self, attempt: Attempt, document: LeaseDocument) -> None:
        self.attempt, self.document = attempt, document

    def get(self, number: int) -> Page | None:
        self.attempt.give_way()
        row = self.document.pages.filter(number=number).first()
        return row.page if row else None

    def put(self, page: Page) -> None:
        with self.attempt.writing():
            _add_pages(self.document, [page])


def _store_pages(attempt: Attempt, document: LeaseDocument, data: bytes, *, typed_only: bool = False) -> None:
    with stage("pages", document=document.public_id, bytes=len(data)):
        pages = intake.read_pages(document.name, data, _Pages(attempt, document), typed_only=typed_only)
    with attempt.writing():
        _add_pages(document, pages)
        document.point(status=LeaseDocumentStatus.READING, has_all_pages=True)


def _add_pages(document: LeaseDocument, pages: Sequence[Page]) -> None:
    stored, own = set(document.pages.values_list("number", flat=True)), document.acquisition_id
    rows = [
        LeasePage(acquisition_id=own, document=document, number=page.number, sha256=page.sha256, data=dump(page))
        for page in pages
        if page.number not in stored
    ]
    LeasePage.objects.bulk_create(rows, batch_size=50)
    document.point(page_count=len(stored) + len(rows))


def _read_papers(attempt: Attempt, document: LeaseDocument, reader: Reader) -> None:
    attempt.give_way()
    pages = document.load_pages()
    with stage("lease", document=document.public_id):
        papers, reader_id, note = reader(pages)
        refusal = _refusal(pages, papers)
    with attempt.finishing():
        reading = LeaseReading.objects.create(
            acquisition_id=document.acquisition_id,
            document=document,
            reader=storable(reader_id, 200),
            note=storable(note),
            data=dump(papers),
        )
        status = LeaseDocumentStatus.REFUSED if refusal else LeaseDocumentStatus.READ
        document.point(reading=reading, status=status, reason=refusal)


def _refusal(pages: Sequence[Page], papers: Sequence[LeasePaper]) -> str:
    """Even then its papers are stored, so that a person can say that one is an amendment after all."""
    if not is_prose(pages):
        return A_TABLE
    refusal = refusal_of(pages, papers)
    is_of_a_lease = any(paper.lease_dated or paper.names(Says.TENANT) for paper in papers)  # a guaranty, an SNDA
    return "" if refusal == NEITHER and is_of_a_lease else refusal
