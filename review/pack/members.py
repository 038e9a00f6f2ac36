"""Reading the members of a pack that nobody has vouched for. Nothing is unpacked to the disk."""

import hashlib
import struct
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, TypeVar, cast

import msgspec

from review.pack.layout import MANIFEST

T = TypeVar("T")
LARGEST_RECORD = 128 * 2**20
# The other methods can expand a few bytes without bound, all at once.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
# What the Finder and Explorer leave in a folder, and how each opens.
_HOUSEKEEPING = {"._": b"\x00\x05\x16\x07", ".DS_Store": b"\x00\x00\x00\x01Bud1", "Thumbs.db": b"\xd0\xcf\x11\xe0"}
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
        # To zip a pack again adds an entry for each folder, often a folder around it all, and the system's own files.
        files = [each for each in self._archive.infolist() if each.file_size or not _path_of(each).endswith("/")]
        left_by_system = {entry: _path_of(entry) for entry in files if self._is_housekeeping(entry)}
        files = [entry for entry in files if entry not in left_by_system]
        root = _root_of([_path_of(entry) for entry in files])
        paths = [_path_within(root, entry) for entry in files]
        self.housekeeping = sorted(left_by_system.values())
        self.names = Counter(paths)
        self._entries = dict(zip(paths, files, strict=True))

    def size(self, path: str) -> int:
        return self._entry(path).file_size

    def sha256(self, path: str) -> str:
        with self.open(path) as member:
            return hashlib.file_digest(cast(zipfile.ZipExtFile, member), "sha256").hexdigest()

    def require_record_size(self, path: str) -> None:
        if self.size(path) > LARGEST_RECORD:
            raise Fault(path, f"it is over {LARGEST_RECORD // 2**20} MB, which no pack's record is.")

    def read(self, path: str) -> bytes:
        self.require_record_size(path)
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
        if entry.compress_type not in _METHODS:
            raise Fault(path, "it is compressed by a method that packs do not use. Zip it again with plain Deflate.")
        try:
            with self._archive.open(entry) as member:
                yield member
        except _DAMAGE:
            raise Fault(path, "its bytes are damaged or locked, and cannot be read.") from None

    def _entry(self, path: str) -> zipfile.ZipInfo:
        if path not in self.names:
            raise Fault(path, "it is missing from the pack.")
        return self._entries[path]

    def _is_housekeeping(self, entry: zipfile.ZipInfo) -> bool:
        """By its first bytes as well as its name, so that no document passes under such a name."""
        name = _path_of(entry).rpartition("/")[2]
        opening = _HOUSEKEEPING.get("._" if name.startswith("._") else name)
        if opening and entry.compress_type in _METHODS:
            with suppress(*_DAMAGE), self._archive.open(entry) as member:
                return member.read(len(opening)) == opening
        return False


def _path_of(entry: zipfile.ZipInfo) -> str:
    """Windows PowerShell zips with backslashes."""
    return entry.filename.replace("\\", "/")


def _root_of(paths: list[str]) -> str:
    """The folder that holds the manifest, where there is just one and it is not at the top."""
    roots = {path.removesuffix(MANIFEST) for path in paths if path.rpartition("/")[2] == MANIFEST}
    return roots.pop() if len(roots) == 1 else ""


def _path_within(root: str, entry: zipfile.ZipInfo) -> str:
    """What lies beside the pack's folder must not be taken for a file in it."""
    path = _path_of(entry)
    return path.removeprefix(root) if path.startswith(root) else f"../{path}"
