"""Taking lease papers in, and what a person may then ask or say of them. Nothing is parsed in the web server."""

import hashlib
import zipfile
from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db import transaction
from django.db.models import QuerySet

from abstracts.arranging import Place, Sorting
from abstracts.models import Acquisition, LeaseDocument, LeaseDocumentStatus, PaperSorting
from abstracts.services.acquisitions import locked
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue_each
from foundation.records.files import keep, sha256_of
from foundation.records.stored import dump, storable
from reading.intake.refusal import Refused, check_size

READ = "certificates.read_lease"
LONGEST_PATH = 500


def upload_lease(acquisition: Acquisition, path: str, file: File[Any], by: User | None) -> tuple[LeaseDocument, bool]:
    """Keep one file and queue it. With whether it is new: sending a failed one again retries it."""
    fresh = kept(acquisition, path, file, by)
    with transaction.atomic():
        document = admit(fresh)
        if document is fresh:
            log.record(acquisition, by, "lease_paper.uploaded", f"Uploaded {document.name} with the leases", document)
    return document, document is fresh


def kept(acquisition: Acquisition, path: str, file: File[Any], by: User | None, refusal: str = "") -> LeaseDocument:
    """The file's bytes stored, and its record ready for `admit`."""
    printable = "".join(filter(str.isprintable, " ".join(storable(path).split()))).replace("\\", "/")
    name = "/".join(part for part in printable.split("/") if part not in ("", ".", ".."))[-LONGEST_PATH:] or "unnamed"
    document = LeaseDocument(acquisition=acquisition, name=name, size=file.size, uploaded_by=by)
    try:
        if not _is_archive(name, file):
            check_size(file.size)
    except Refused as refused:
        refusal = refusal or refused.reason
        document.sha256 = hashlib.sha256(f"{name}\0{refusal}".encode()).hexdigest()  # it has no bytes to tell it by
    else:
        document.sha256 = sha256_of(file)
        document.original = keep(acquisition.public_id, file, document.sha256)
    if refusal:
        document.status, document.reason = LeaseDocumentStatus.REFUSED, storable(refusal)
    return document


def _is_archive(name: str, file: File[Any]) -> bool:
    """One may be of any size, since it is opened a member at a time."""
    return name.lower().endswith(".zip") and zipfile.is_zipfile(file)


def admit(fresh: LeaseDocument) -> LeaseDocument:
    """It, queued, or the one that already has its bytes. Call it in a transaction."""
    acquisition = locked(fresh.acquisition_id)
    if earlier := LeaseDocument.objects.of(acquisition).filter(sha256=fresh.sha256).first():
        _queue(acquisition, [earlier] if earlier.status == LeaseDocumentStatus.FAILED else [])
        return earlier
    fresh.save()
    _queue(acquisition, [fresh] if fresh.status == LeaseDocumentStatus.QUEUED else [])
    return fresh


@transaction.atomic
def read_again(acquisition: Acquisition, documents: QuerySet[LeaseDocument], by: User | None) -> int:
    """Stored pages are not made again, and the file keeps the earlier reading until the next import."""
    locked(acquisition.pk)
    due = list(documents.exclude(status__in=LeaseDocument.UNFINISHED).exclude(original=""))
    if due:
        _queue(acquisition, due)
        log.record(acquisition, by, "lease_paper.reread", f"Asked for lease papers to be read again: {len(due):,}")
    return len(due)


@transaction.atomic
def sort_paper(document: LeaseDocument, place: Place, sorting: Sorting, by: User | None) -> None:
    acquisition = locked(document.acquisition_id)
    PaperSorting.objects.create(acquisition=acquisition, data=dump((place, sorting)), created_by=by)
    said = [f"its kind is {sorting.kind.label}"] if sorting.kind else []
    said += [f"it belongs with {sorting.home.tenant or 'another lease'}"] if sorting.home else []
    words = "it is left out" if sorting.is_left_out else " and ".join(said) or "it stands as it was read"
    where = f"{document.name}, page {place.page}" if place.page else document.name
    log.record(acquisition, by, "lease_paper.sorted", f"Said of {where}: {words}", document)


def _queue(acquisition: Acquisition, documents: Sequence[LeaseDocument]) -> None:
    for document in documents:
        document.point(status=LeaseDocumentStatus.QUEUED, reason="")
    enqueue_each(READ, [each.pk for each in documents], acquisition.public_id)
