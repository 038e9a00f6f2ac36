"""A page's words as they stand: what was struck out or never shown is gone, and every offset still holds."""

import re
from collections.abc import Collection, Sequence

from certificates.intake.pages import MarkKind, Page
from certificates.statements.records import Statements


def blanked(page: Page, kinds: Collection[MarkKind]) -> str:
    """The page's text with spaces in place of whatever carries one of these marks."""
    text = page.text
    for mark in page.marks:
        if mark.kind in kinds:
            text = text[: mark.start] + re.sub(r"[^\n]", " ", text[mark.start : mark.end]) + text[mark.end :]
    return text


def pages_of(statements: Statements, pages: Sequence[Page]) -> list[Page]:
    """One certificate's pages, out of a document that may hold many."""
    return [page for page in pages if statements.first_page <= page.number <= statements.last_page]
