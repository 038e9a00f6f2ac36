"""Notices about a certificate as a whole."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from reading.intake.pages import ILLEGIBLE, MarkKind, Origin, Page
from reading.statements.records import BoxState, Header, ItemStatement, Notice

_RELIES = re.compile(r"\b(?:rel(?:y|ies|ied|ying|iance)|induce|act on|benefit of)\b", re.IGNORECASE)
_RELYING_PARTIES = {
    "buyer": re.compile(r"\b(?:buyer|purchaser|borrower|addressees?|you|grantee|new owner|transferee)\b", re.I),
    "lender": re.compile(r"\b(?:lenders?|mortgagees?|banks?|financing|loan)\b", re.IGNORECASE),
}


def signing_notices(header: Header) -> Iterator[Notice]:
    if not header.signed:
        yield Notice("unsigned", "No signature was found.")
    if header.dated is None:
        yield Notice("undated", "No date of signing was found.")


def attached_notices(pages: Sequence[Page]) -> Iterator[Notice]:
    """Pages of a lease or another instrument state nothing, but what somebody wrote on them may."""
    if pages:
        yield Notice("lease-attached", f"Lease papers on {_where(pages)} were not read as the tenant's statements.")
    for page in pages:
        added = (page.pin(mark.start, mark.end) for mark in page.marks if mark.kind is MarkKind.ADDED)
        for pin in (pin for pin in added if len(pin.quote.split()) >= 4):
            yield Notice("written-on-lease", "Words were added to an attached paper.", pin, needs_reading=True)


def unread_notice(pages: Sequence[Page]) -> Notice:
    return Notice("enclosure-not-read", f"The enclosure on {_where(pages)} is too long to be read.", needs_reading=True)


def _where(pages: Sequence[Page]) -> str:
    runs = [list(run) for _, run in groupby(enumerate(pages), key=lambda each: each[1].number - each[0])]
    spans = (" to ".join(dict.fromkeys(str(page.number) for _, page in (run[0], run[-1]))) for run in runs)
    return f"page{'s' * (len(pages) > 1)} {', '.join(spans)}"


def blank_form_notices(items: Sequence[ItemStatement]) -> Iterator[Notice]:
    blanks = sum(item.box.state is BoxState.BLANK for item in items)
    has_figures = any(item.box.value and not item.box.value.is_nil for item in items)
    if blanks >= 2 and not has_figures and not any(item.remarks for item in items):
        yield Notice("blank-form", "The form has not been filled in.", needs_reading=True)


def reliance_notices(paragraphs: Sequence[str]) -> Iterator[Notice]:
    reliance = " ".join(text for text in paragraphs if _RELIES.search(text))
    for party, pattern in _RELYING_PARTIES.items():
        if not pattern.search(reliance):
            yield Notice(f"{party}-may-not-rely", f"The certificate does not say that the {party} may rely on it.")


def hidden_text_notices(pages: Sequence[Page]) -> Iterator[Notice]:
    for page in pages:
        hidden = [page.pin(mark.start, mark.end) for mark in page.marks if mark.kind is MarkKind.HIDDEN]
        # E-signature services hide single anchor words in every document that they handle.
        if sum(len(pin.quote.split()) for pin in hidden) >= 4:
            message = f"Page {page.number} holds text that is not visible. It was not read as a statement."
            yield Notice("hidden-text", message, max(hidden, key=lambda pin: len(pin.quote)), needs_reading=True)


def _unsure_layout_notices(pages: Sequence[Page]) -> Iterator[Notice]:
    """In a Word file, ILLEGIBLE alone is a small picture, such as a signature."""
    for page in (page for page in pages if page.origin is Origin.WORD):
        unsure = (page.pin(mark.start, mark.end) for mark in page.marks if mark.kind is MarkKind.UNREADABLE)
        for pin in (pin for pin in unsure if pin.quote.replace(ILLEGIBLE, "").strip()):
            message = f"Page {page.number} may not look as it was read here. Open the original."
            yield Notice("unsure-layout", message, pin, needs_reading=True)


def _blackout_notices(pages: Sequence[Page]) -> Iterator[Notice]:
    for page in pages:
        if marks := [mark for mark in page.marks if mark.kind is MarkKind.BLACKED_OUT]:
            pin = page.pin(marks[0].start, marks[0].end)
            yield Notice("blacked-out", f"Something on page {page.number} is blacked out.", pin, needs_reading=True)


def page_notices(pages: Sequence[Page]) -> Iterator[Notice]:
    """Whatever on the pages could not be read as it stands."""
    for find in (hidden_text_notices, _unsure_layout_notices, _blackout_notices):
        yield from find(pages)
