"""Reading the members of a pack that nobody has vouched for. Nothing is unpacked to the disk."""

import hashlib
import struct
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeVar

import msgspec

T = TypeVar("T")
LARGEST_RECORD = 128 * 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Fault(Exception):
    """Something that fails the pack, and the place where it is."""

    def __init__(self, place: str, what: str) -> None:
        super().__init__(f"{place}: {what}")


class Members:
    def __init__(self, stream: IO[bytes]) -> None:
        try:
            self._archive = zipfile.ZipFile(stream)
        except _DAMAGE:
            raise Fault("The file", "it is not a ZIP archive, or it is damaged or cut short.") from None
        # A program that zips a pack again adds an empty entry for each folder.
        entries = [each for each in self._archive.infolist() if each.file_size or not each.filename.endswith("/")]
        self.names = Counter(entry.filename for entry in entries)

    def size(self, path: str) -> int:
        return self._entry(path).file_size

    def sha256(self, path: str) -> str:
        digest = hashlib.sha256()
        with self.open(path) as member:
            while chunk := member.read(2**20):
                digest.update(chunk)
        return digest.hexdigest()

    def read(self, path: str) -> bytes:
        if self.size(path) > LARGEST_RECORD:
            raise Fault(path, f"it is over {LARGEST_RECORD // 2**20} MB, which no pack's record is.")
        with self.open(path) as member:
            return member.read(LARGEST_RECORD)

    def record(self, path: str, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(self.read(path), type=kind)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise Fault(path, f"it is not the record that belongs there ({error}).") from None

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        entry = self._entry(path)
        # The other methods can expand a few bytes without bound, all at once.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Fault(path, "it is compressed by a method that packs do not use.")
        try:
            with self._archive.open(entry) as member:
                yield member
        except _DAMAGE:
            raise Fault(path, "its bytes are damaged or locked, and cannot be read.") from None

    def _entry(self, path: str) -> zipfile.ZipInfo:
        if path not in self.names:
            raise Fault(path, "it is missing from the pack.")
        return self._archive.getinfo(path)
