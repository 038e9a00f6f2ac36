"""A report's rows in a temporary file, so that reading them through costs the memory of one batch."""

import os
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from msgspec import msgpack

from certificates.rulebook.records import Finding
from reading.statements.records import Note, Notice
from review.reports.records import Row

T = TypeVar("T")
ROWS_A_BATCH = 250
BYTES_IN_MEMORY = 2**19  # a building's list never reaches the disk


# msgspec cannot tell dataclasses apart in a union, so each kind of row is decoded as its own. Pickle could, but a
# report reads its rows through many times, and pickle would add seconds to a long one.
@dataclass(frozen=True, slots=True)
class _FindingRow(Row):
    subject: Finding


@dataclass(frozen=True, slots=True)
class _NoteRow(Row):
    subject: Note


@dataclass(frozen=True, slots=True)
class _NoticeRow(Row):
    subject: Notice


_DECODERS: dict[str, msgpack.Decoder[Any]] = {
    "Finding": msgpack.Decoder(_FindingRow),
    "Note": msgpack.Decoder(_NoteRow),
    "Notice": msgpack.Decoder(_NoticeRow),
}


class Spool:
    """Every reading gives the same rows, whatever has since happened in the database. Readings may overlap."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._file = tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._places: list[tuple[int, int]] = []  # each batch's start and size
        self._length = 0
        for batch in batches(rows, ROWS_A_BATCH):
            encoded = msgpack.encode([(type(row.subject).__name__, msgpack.encode(row)) for row in batch])
            self._places.append((self._file.seek(0, os.SEEK_END), self._file.write(encoded)))
            self._length += len(batch)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        for start, size in self._places:
            self._file.seek(start)
            for kind, row in msgpack.decode(self._file.read(size)):
                yield _DECODERS[kind].decode(row)


def batches(records: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(records)
    while batch := list(islice(rest, size)):
        yield batch
