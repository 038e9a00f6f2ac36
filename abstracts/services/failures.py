"""Showing that a job's attempts ran out. The sweeper calls this, so it imports no parser."""

from abstracts.models import LeaseDocument, LeaseDocumentStatus


def lease_document_failed(subject: str, reason: str) -> None:
    LeaseDocument.unscoped.filter(pk=subject).update(status=LeaseDocumentStatus.FAILED, reason=reason)
