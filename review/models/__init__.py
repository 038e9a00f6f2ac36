from review.models.annotations import Annotation, AnnotationKind, WaitingOn
from review.models.contacts import Contact
from review.models.exports import Export, ExportStatus
from review.models.invitations import Invitation
from review.models.lease_notes import LeaseNote
from review.models.log_layouts import LogLayout
from review.models.terms import DeliveryTerms, Measure, Party
from review.models.tokens import ApiToken

__all__ = [
    "Annotation",
    "AnnotationKind",
    "ApiToken",
    "Contact",
    "DeliveryTerms",
    "Export",
    "ExportStatus",
    "Invitation",
    "LeaseNote",
    "LogLayout",
    "Measure",
    "Party",
    "WaitingOn",
]
