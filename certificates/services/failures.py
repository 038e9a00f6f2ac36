"""Showing that a job's attempts ran out. The sweeper calls these, so they import no parser."""

from certificates.models import Document, DocumentStatus
from certificates.services.arrivals import request_joining


def document_failed(subject: str, reason: str) -> None:
    for document in Document.unscoped.filter(pk=subject):
        request_joining(document.point(status=DocumentStatus.FAILED, reason=reason))


def certificate_failed(subject: str, reason: str) -> None:
    Document.unscoped.filter(certificates=int(subject)).update(status=DocumentStatus.FAILED, reason=reason)
