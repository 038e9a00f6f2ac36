"""How a row of the exception list is put into words, on screens and in reports alike."""

from certificates.rulebook.records import Finding
from reading.statements.records import Note, Notice
from reading.values import Kind
from reading.values.typed import dollars


def amount_in_words(finding: Finding) -> str:
    """Never $0.00 for an amount that is unknown or is not money."""
    if finding.has_amount:
        return dollars(finding.amount_at_issue or 0, signed=True)
    return "unknown" if finding.kind is Kind.MONEY else "not money"


def label_of(subject: Finding | Note | Notice) -> str:
    if isinstance(subject, Finding):
        return subject.label
    return "Statement outside the items" if isinstance(subject, Note) else "Notice"


def reason_of(subject: Finding | Note | Notice) -> str:
    if isinstance(subject, Note):
        return "The tenant says something that the items do not cover."
    return subject.message if isinstance(subject, Notice) else subject.reason
