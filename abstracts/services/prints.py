"""Rolls that are PDFs or pictures. A short typed one is read within the request, and any other by a worker."""

import hashlib
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from abstracts.models import Acquisition, PrintedRoll, SourceFile
from abstracts.rent_roll import RollRefused
from abstracts.rent_roll.printed.pages import is_printed, pages_if_quick, read_within_limits
from abstracts.sorting import is_prose
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue
from foundation.records.stored import dump, storable
from reading.intake import Refused, read_pages
from reading.intake.pages import Origin, Page
from reading.intake.side_process import Failed, SideProcess, TooSlow

SECONDS_IN_A_REQUEST = 20
OPENING_PAGES = 5
UNIMPORTED_LIFE = timedelta(days=2)  # longer than a preview's


class StillReading(Exception):
    """A worker has not finished with a file. Asking again is safe."""


def stored_pages(acquisition_id: int, name: str, data: bytes, seconds: float = 0) -> str:
    """Empty for a spreadsheet. A new file goes to a worker unless `seconds` are enough.

    Raises StillReading, and RollRefused.
    """
    if not is_printed(data):
        return ""
    rolls, sha256 = PrintedRoll.objects.of(acquisition_id), hashlib.sha256(data).hexdigest()
    roll = rolls.defer("content").filter(sha256=sha256).first()
    roll = roll or _begin(acquisition_id, sha256, data, _pages_within(seconds, name, data) if seconds > 0 else None)
    if roll.refusal:
        roll.delete()  # so that the next upload tries again
        raise RollRefused(f"{name}: {roll.refusal}")
    if not roll.is_read:
        done = len(roll.pages)
        raise StillReading(f"{name} is being read. {f'Scanned pages so far: {done}.' if done else ''}".strip())
    return roll.data


def require_pages(acquisition: Acquisition, files: Sequence[tuple[str, bytes]]) -> None:
    """Set every file going, and only then raise StillReading for the first that is not done."""
    waiting, deadline = [], time.monotonic() + SECONDS_IN_A_REQUEST
    for name, data in files:
        try:
            stored_pages(acquisition.pk, name, data, deadline - time.monotonic())
        except StillReading as still:
            waiting.append(still)
    if waiting:
        raise waiting[0]


def _pages_within(seconds: float, name: str, data: bytes) -> list[Page] | None:
    """In a process of its own, since a bad PDF can crash or hang its reader."""
    process = SideProcess(seconds)
    try:
        return process.run(pages_if_quick, name, data)
    except TooSlow:
        return None
    except Refused as refused:
        raise RollRefused(f"{name}: {refused.reason}") from refused
    except Failed as failed:
        raise RollRefused(f"{name}: reading it failed: {failed}. Print it to a new PDF.") from failed
    finally:
        process.stop()


def _begin(acquisition_id: int, sha256: str, data: bytes, pages: list[Page] | None) -> PrintedRoll:
    rolls, imported = PrintedRoll.objects.of(acquisition_id), SourceFile.objects.of(acquisition_id).values("sha256")
    values: dict[str, object] = {"content": data} if pages is None else {"data": dump(pages), "is_read": True}
    with transaction.atomic():
        rolls.filter(created_at__lt=timezone.now() - UNIMPORTED_LIFE).exclude(sha256__in=imported).delete()
        roll, is_new = rolls.get_or_create(acquisition_id=acquisition_id, sha256=sha256, defaults=values)
        if is_new and pages is None:
            enqueue("abstracts.scan_roll", roll.pk, roll.acquisition.public_id)
    return roll


class _Checkpoints:
    """What OCR saves into page by page, so that a later attempt goes on where this one stopped."""

    def __init__(self, attempt: Attempt, roll: PrintedRoll) -> None:
        self.attempt, self.pages = attempt, {page.number: page for page in roll.pages}

    def get(self, number: int) -> Page | None:
        self.attempt.give_way()
        return self.pages.get(number)

    def put(self, page: Page) -> None:
        self.pages[page.number] = page
        with self.attempt.writing():
            PrintedRoll.unscoped.filter(pk=self.attempt.subject).update(data=dump(list(self.pages.values())))


class _Opening(_Checkpoints):
    """It passes every later page off as read, and blank."""

    def get(self, number: int) -> Page | None:
        return super().get(number) if number <= OPENING_PAGES else Page(number, "", Origin.PLAIN)


def _pages_of(attempt: Attempt, roll: PrintedRoll) -> list[Page]:
    """Of a lease, only the first few: the lease's own job reads the rest, in its turn."""
    data = bytes(roll.content)
    with suppress(Refused):  # a blank opening shows nothing, and any other cause comes up again
        if is_prose(opening := read_pages("", data, _Opening(attempt, roll))[:OPENING_PAGES]):
            return opening
    roll.refresh_from_db(fields=["data"])
    return read_within_limits("", data, _Checkpoints(attempt, roll))


def scan(attempt: Attempt) -> None:
    rows = PrintedRoll.unscoped.filter(pk=attempt.subject, is_read=False)
    for roll in rows:
        try:
            pages = _pages_of(attempt, roll)
        except Refused as refused:
            with attempt.finishing():
                scan_failed(attempt.subject, refused.reason)
        else:
            with attempt.finishing():
                rows.update(data=dump(pages), is_read=True, content=b"")


def scan_failed(subject: str, reason: str) -> None:
    PrintedRoll.unscoped.filter(pk=subject).update(refusal=storable(reason), content=b"", data="")
