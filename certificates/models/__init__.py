from certificates.models.certificates import Certificate, CertificateEvent, EventKind
from certificates.models.checks import Check, Finding, Reading
from certificates.models.documents import Arrival, BlankForm, Document, DocumentPage, DocumentStatus, ScannedPage
from certificates.models.edition import ReaderStatus
from certificates.models.hosted import HostedDay, HostedReply
from certificates.standing import Standing

__all__ = [
    "Arrival",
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
