"""Bytes to pages of positioned text. The type of a file comes from its bytes, never from its name."""

from certificates.intake.containers import Member, unpack
from certificates.intake.documents import needs_ocr, read_pages
from certificates.intake.formats import media_type
from certificates.intake.page_images import page_image
from certificates.intake.pages import PageStore
from certificates.intake.refusal import Refused

__all__ = ["Member", "PageStore", "Refused", "media_type", "needs_ocr", "page_image", "read_pages", "unpack"]
