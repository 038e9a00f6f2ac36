"""A page's words as they stand: what was struck out or never shown is gone, and every offset still holds."""

import re
from collections.abc import Collection

from reading.intake.pages import MarkKind, Page


def blanked(page: Page, kinds: Collection[MarkKind]) -> str:
    """The page's text with spaces in place of whatever carries one of these marks."""
    text = page.text
    for mark in page.marks:
        if mark.kind in kinds:
            text = text[: mark.start] + re.sub(r"[^\n]", " ", text[mark.start : mark.end]) + text[mark.end :]
    return text
