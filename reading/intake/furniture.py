"""The wording of page numbers, stamps and e-signatures, in any format."""

import re

from reading.intake.composing import NO_MARKS, Marks
from reading.intake.pages import MarkKind
from reading.intake.typography import note_head

PAGE_NUMBER = re.compile(r"(?:page )?[-–— ]*(?:[A-Z]-)?(?:\d{1,3}|[ivx]{1,4})[-–— ]*(?:(?:of|/) ?\d{1,3})?", re.I)
_PAGE_OF = re.compile(r"page \d{1,3} of \d{1,3}", re.I)
_STAMP = re.compile(
    r"(?:RECEIVED|COPY|DRAFT|CONFIDENTIAL|SCANNED|FAXED|FILED|ORIGINAL)(?:[ :]+(?:[A-Za-z]{3} )?[\d ,/.:-]+)?"
    r"|(?i:scanned (?:with|by) \w+(?: \w+)?)"
)
_ENVELOPE = re.compile(
    r"docu ?sign envelope id|(?:authentisign|zoho sign document) id|dotloop signature verification"
    r"|adobe (?:acrobat )?sign transaction|doc(?:ument)? (?:id|ref): [0-9a-z-]{20}",
    re.I,
)
_SIGNED = re.compile(r"(?:docu|digitally |electronically |e-?)signed by\b|dotloop verified", re.I)


def stamp_marks(text: str) -> Marks:
    """The marks of words that are a stamp wherever they stand."""
    if _ENVELOPE.match(text):
        return frozenset({MarkKind.FURNITURE, MarkKind.SIGNATURE})
    if _PAGE_OF.fullmatch(text) or _STAMP.fullmatch(text):
        return frozenset({MarkKind.FURNITURE})
    return NO_MARKS


def is_signature_stamp(text: str) -> bool:
    return bool(_SIGNED.match(text))


def may_be_running(text: str) -> bool:
    """A header or footer that holds an amount, a long sentence or a note is saying something, and is not furniture."""
    return "$" not in text and len(text.split()) <= 14 and not note_head(text, at_foot=False)
