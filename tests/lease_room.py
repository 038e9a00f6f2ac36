"""Lease papers in an acquisition, with no model."""

from django.core.files.base import ContentFile

from abstracts.models import LeaseDocument, LeaseDocumentStatus, LeasePage, LeaseReading
from foundation.records.files import keep, sha256_of
from foundation.records.stored import dump


def store_document(acquisition, name, pages, papers):
    """A text file of these pages, read as these papers. Its `sha256` is what a citation names."""
    content = ContentFile("\f".join(page.text for page in pages).encode())
    original, own = keep(acquisition.public_id, content), {"acquisition": acquisition}
    document = LeaseDocument.objects.create(
        name=name, sha256=sha256_of(content), size=content.size, original=original, page_count=len(pages), **own
    )
    for page in pages:
        LeasePage.objects.create(document=document, number=page.number, sha256=page.sha256, data=dump(page), **own)
    reading = LeaseReading.objects.create(document=document, reader="test", data=dump(papers), **own)
    return document.point(status=LeaseDocumentStatus.READ, reading=reading)
