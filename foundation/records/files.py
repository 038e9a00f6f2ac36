"""Originals and exports, kept through Django's storage API under their acquisition and their hash."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import UUID

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

_ACQUISITIONS = "acquisitions"


class DurableStorage(FileSystemStorage):
    """A file appears whole or not at all, and is on the disk before its upload is acknowledged."""

    def _save(self, name: str, content: File[Any]) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".partial-")
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.writelines(content.chunks())
                stream.flush()
                os.fsync(descriptor)
            _put_in_place(Path(draft), path)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        # Names are hashes, so two writers of one name write the same bytes.
        return name


def _put_in_place(draft: Path, path: Path) -> None:
    if os.name == "nt":
        with suppress(FileExistsError):  # Windows cannot replace a file that someone is reading
            draft.rename(path)
        return
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems cannot sync a folder
            os.fsync(folder)
    finally:
        os.close(folder)


def folder_of(acquisition_id: UUID) -> str:
    return f"{_ACQUISITIONS}/{acquisition_id}"


def acquisitions_with_files() -> set[str]:
    try:
        return set(default_storage.listdir(_ACQUISITIONS)[0])
    except FileNotFoundError:
        return set()


def sha256_of(content: File[Any]) -> str:
    digest = hashlib.sha256()
    for chunk in content.chunks():
        digest.update(chunk)
    return digest.hexdigest()


def keep(acquisition_id: UUID, content: File[Any], sha256: str | None = None) -> str:
    """Store the bytes and give the name for a FileField. Call it before the transaction that records the name."""
    return default_storage.save(f"{folder_of(acquisition_id)}/{sha256 or sha256_of(content)}", content)


def read_kept(name: str) -> bytes:
    with default_storage.open(name) as stream:
        return bytes(stream.read())


def names_under(folder: str) -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (f"{folder}/{name}" for name in files)
    for inner in folders:
        yield from names_under(f"{folder}/{inner}")


def erase_folder(folder: str) -> None:
    for name in list(names_under(folder)):
        default_storage.delete(name)
    with suppress(OSError):
        default_storage.delete(folder)
