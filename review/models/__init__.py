from review.models.annotations import Annotation, AnnotationKind, WaitingOn
from review.models.contacts import Contact
from review.models.invitations import Invitation
from review.models.terms import DeliveryTerms, Measure, Party

__all__ = ["Annotation", "AnnotationKind", "Contact", "DeliveryTerms", "Invitation", "Measure", "Party", "WaitingOn"]
