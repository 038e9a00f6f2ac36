"""What counting needs of a row of the exception list, and of a certificate."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

from foundation.records.stored import dump
from reading.statements.records import Note, Notice


class Outcome(StrEnum):
    """A disposition, with the CLEAR certificates that hold something to read kept apart from the plain ones."""

    CLEAR = "CLEAR"
    CLEAR_TO_READ = "CLEAR, to read"
    EXCEPTIONS = "EXCEPTIONS"


class Entry(NamedTuple):
    """As much of a finding, note or notice as counting needs."""

    key: str  # an item's key, or one that `passage_entry` makes
    fingerprint: str
    number: int = 0  # 0 for a note or notice
    total: str = ""
    file_cents: int | None = None
    verdict: str = ""
    amount_at_issue: int | None = None
    is_exception: bool = False
    needs_reading: bool = True
    not_stated: bool = False

    @classmethod
    def of(cls, finding: object) -> "Entry":
        """From a stored finding, whose columns have these names."""
        return cls._make(getattr(finding, name) for name in cls._fields)


def passage_entry(passage: Note | Notice) -> Entry:
    """Keyed by its words, so that what the team wrote of it outlives a recheck, and a change makes it unread."""
    said = [passage.message if isinstance(passage, Notice) else "", passage.pin.quote.split() if passage.pin else []]
    fingerprint = hashlib.sha256(dump(said).encode()).hexdigest()[:32]
    return Entry(f"passage-{fingerprint[:16]}", fingerprint, needs_reading=passage.needs_reading)
