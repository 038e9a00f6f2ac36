"""Lease papers that were given to a rent roll's import. They are told by their wording, with no model."""

from collections.abc import Sequence
from contextlib import suppress

from django.core.files.base import ContentFile

from abstracts.models import Acquisition, ImportDraft
from abstracts.rent_roll.printed.pages import is_printed
from abstracts.services.lease_uploads import upload_lease
from abstracts.services.prints import StillReading, require_pages, stored_pages
from abstracts.sorting import is_prose, may_be_lease
from foundation.accounts.models import User
from foundation.records.stored import load
from reading.intake import formats
from reading.intake.pages import Page


def strays_among(acquisition: Acquisition, files: Sequence[tuple[str, bytes]]) -> list[int]:
    """By position. A file that a worker is still reading is not among them yet. Raises RollRefused."""
    with suppress(StillReading):
        require_pages(acquisition, files)
    return [n for n, (name, data) in enumerate(files) if _is_stray(acquisition, name, data)]


def pass_on_strays(acquisition: Acquisition, files: Sequence[tuple[str, bytes]], by: User) -> list[int]:
    """Upload them as lease papers, where the reader takes or refuses each. Gives their positions."""
    strays = strays_among(acquisition, files)
    for name, data in (files[n] for n in strays):
        upload_lease(acquisition, name, ContentFile(data), by)
    return strays


def pass_on_from(draft: ImportDraft) -> list[str]:
    """Those that a worker has opened since the draft began. Gives their names, and raises StillReading."""
    rows = [] if draft.choices.files else list(draft.files.order_by("id"))
    files = [(row.name, bytes(row.content)) for row in rows]
    require_pages(draft.acquisition, files)  # or one that is finished a moment later would be previewed as a roll
    strays = pass_on_strays(draft.acquisition, files, draft.created_by)
    for n in strays:
        rows[n].delete()
    return [rows[n].name for n in strays]


def _is_stray(acquisition: Acquisition, name: str, data: bytes) -> bool:
    if not is_printed(data):
        return may_be_lease(name, data) or formats.media_type(data) == formats.ZIP
    try:
        return is_prose(load(stored_pages(acquisition.pk, name, data), list[Page]))
    except StillReading:
        return False
