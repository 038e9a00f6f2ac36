"""Taking files in. An upload only keeps the bytes and queues a job: nothing is parsed in the web server."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from django.utils import timezone

from abstracts.models import Acquisition
from abstracts.services.acquisitions import locked, request_refresh
from certificates.models import Arrival, BlankForm, Document, DocumentStatus
from certificates.services.arrivals import request_joining
from certificates.services.withdrawal import reinstate_document
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue, enqueue_each
from foundation.records.files import keep, sha256_of
from foundation.records.stored import storable
from reading.intake import Member
from reading.intake.refusal import Refused, check_size


@dataclass(frozen=True)
class Upload:
    document: Document  # it may already be refused: see its status and reason
    duplicate: bool = False  # the acquisition had these bytes, and this is the earlier document


def upload(
    acquisition: Acquisition,
    file: File[Any],
    by: User | None,
    received_on: date | None = None,
    is_form: bool = False,
    batch: UUID | None = None,
) -> Upload:
    """Keep one file and queue it. Sending a failed or withdrawn one again retries it or brings it back."""
    name = re.split(r"[/\\]", file.name or "")[-1]
    fresh = _kept(acquisition, name, file)
    fresh.uploaded_by, fresh.received_on, fresh.is_form = by, received_on or timezone.localdate(), is_form
    with transaction.atomic():
        document = admit(fresh, batch)
        if document is fresh:
            log.record(acquisition, by, "document.uploaded", f"Uploaded {document.name}", document)
            return Upload(document)
    reinstate_document(document, by)
    if document.joined_into:
        reinstate_document(document.joined_into, by)
    request_joining(document)
    if document.status == DocumentStatus.FAILED:
        retry(document, by)
    document.refresh_from_db()
    return Upload(document, duplicate=True)


def set_blank_form(acquisition: Acquisition, file: File[Any] | None, by: User | None) -> Document | None:
    """Name the deal's blank form, or none. Once it has been read, every return is read again beside it."""
    document = upload(acquisition, file, by, is_form=True).document if file else None
    with transaction.atomic():
        locked(acquisition.pk)
        BlankForm.objects.create(acquisition=acquisition, document=document, created_by=by)
        summary = f"Named {document.name} as the blank form" if document else "Stopped using a blank form"
        log.record(acquisition, by, "form.named", summary, document)
        request_refresh(acquisition)
    return document


@transaction.atomic
def retry(document: Document, by: User | None) -> None:
    """Try a failed or refused document again. Any other is left as it is."""
    acquisition = locked(document.acquisition_id)
    document.refresh_from_db()
    has_content = document.original or document.part_ids
    if document.status not in (DocumentStatus.FAILED, DocumentStatus.REFUSED) or not has_content:
        return
    if certificate_ids := list(document.certificates.values_list("pk", flat=True)):
        document.point(status=DocumentStatus.CHECKING, reason="")
        enqueue_each("certificates.recheck", certificate_ids, acquisition.public_id)
    else:
        document.point(status=DocumentStatus.QUEUED, reason="")
        enqueue("certificates.read", document.pk, acquisition.public_id)
    log.record(acquisition, by, "document.retried", f"Tried {document.name} again", document)


def member_of(parent: Document, member: Member) -> Document:
    """A file found in a ZIP or mail, with its bytes kept and its record ready for `admit`."""
    document = _kept(parent.acquisition, member.path, ContentFile(member.data))
    document.parent, document.received_on, document.uploaded_by_id = parent, parent.received_on, parent.uploaded_by_id
    if member.refusal:
        document.status, document.reason = DocumentStatus.REFUSED, storable(member.refusal)
    return document


def admit(fresh: Document, batch: UUID | None = None) -> Document:
    """Record its arrival, and give it queued, or the one that already has its bytes. Call it in a transaction."""
    document = _stored_once(fresh)
    Arrival.objects.create(
        acquisition_id=fresh.acquisition_id, document=document, container=fresh.parent, path=fresh.name, batch=batch
    )
    return document


def _stored_once(document: Document) -> Document:
    same_bytes = Document.objects.of(document.acquisition_id).filter(sha256=document.sha256).exclude(original="")
    if document.original and (earlier := same_bytes.first()):
        return earlier
    try:
        with transaction.atomic():
            document.save()
    except IntegrityError:  # somebody else uploaded it in the same moment
        return same_bytes.get()
    if document.status == DocumentStatus.QUEUED:
        enqueue_each("certificates.read", [document.pk], document.acquisition.public_id)
    return document


def _kept(acquisition: Acquisition, name: str, file: File[Any]) -> Document:
    name = "".join(letter for letter in storable(name) if letter.isprintable() or letter.isspace())
    document = Document(acquisition=acquisition, name=" ".join(name.split())[-500:] or "unnamed", size=file.size)
    try:
        check_size(file.size)
    except Refused as refused:
        document.status, document.reason = DocumentStatus.REFUSED, refused.reason
        return document
    document.sha256 = sha256_of(file)
    document.original = keep(acquisition.public_id, file, document.sha256)
    return document
