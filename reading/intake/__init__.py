"""Bytes to pages of positioned text. The type of a file comes from its bytes, never from its name."""

from reading.intake.containers import unpack
from reading.intake.documents import needs_ocr, read_pages
from reading.intake.formats import media_type
from reading.intake.members import Member
from reading.intake.page_images import page_image
from reading.intake.pages import PageStore
from reading.intake.refusal import NeedsOcr, Refused

__all__ = [
    "Member",
    "NeedsOcr",
    "PageStore",
    "Refused",
    "media_type",
    "needs_ocr",
    "page_image",
    "read_pages",
    "unpack",
]
