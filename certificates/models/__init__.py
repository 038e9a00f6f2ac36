from certificates.models.certificates import Certificate, CertificateEvent, EventKind, Standing
from certificates.models.checks import Check, Finding, Reading
from certificates.models.documents import BlankForm, Document, DocumentPage, DocumentStatus, ScannedPage

__all__ = [
    "BlankForm",
    "Certificate",
    "CertificateEvent",
    "Check",
    "Document",
    "DocumentPage",
    "DocumentStatus",
    "EventKind",
    "Finding",
    "Reading",
    "ScannedPage",
    "Standing",
]
