from certificates.models.certificates import Certificate, CertificateEvent, EventKind, Standing
from certificates.models.checks import Check, Finding, Reading
from certificates.models.documents import BlankForm, Document, DocumentPage, DocumentStatus, ScannedPage
from certificates.models.edition import ReaderStatus
from certificates.models.hosted import HostedDay, HostedReply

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
    "HostedDay",
    "HostedReply",
    "ReaderStatus",
    "Reading",
    "ScannedPage",
    "Standing",
]
