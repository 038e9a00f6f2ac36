"""What a return added to its form, struck from it, left out of it or qualified."""

from collections.abc import Sequence

from reading.intake.pages import Page
from reading.statements.records import Change, ChangeKind
from reading.statements.redline.alignment import align
from reading.statements.redline.runs import runs
from reading.statements.redline.words import words_of

# Two unrelated estoppel forms still share a fifth of their words, in stock phrases.
SAME_FORM_SHARE = 0.45


def redline(form_pages: Sequence[Page], pages: Sequence[Page]) -> tuple[Change, ...]:
    """The return beside a blank form, its draft or an earlier version.

    The texts of the runs, joined with nothing between them, are the return's whole text with the form's missing
    words in their places. Page furniture and hidden text are no part of it.
    """
    return tuple(runs(align(words_of(form_pages, keep_struck=False), words_of(pages, keep_struck=True))))


def is_same_form(changes: Sequence[Change]) -> bool:
    """False where the tenant answered on another form altogether, so that the redline means nothing."""
    shared = sum(_size(c) for c in changes if c.pin and c.kind in (ChangeKind.KEPT, ChangeKind.STRUCK))
    missing = sum(_size(c) for c in changes if c.pin is None)
    added = sum(_size(c) for c in changes if c.kind in (ChangeKind.ADDED, ChangeKind.QUALIFIED))
    # The lesser of the two, since a return may lack a page or come with its lease attached.
    return shared > 0 and shared / (shared + min(missing, max(added, missing // 4))) >= SAME_FORM_SHARE


def _size(change: Change) -> int:
    return len(change.text.split())
