"""A model's file, used only while it is the very file whose hash was found right."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

Opened = TypeVar("Opened")
Stamp = tuple[int, ...]

_watches: dict[object, list[str]] = {}


class ModelUnavailable(Exception):
    """The model cannot be had. The message names the cause and the remedy."""


class ModelDamaged(ModelUnavailable):
    """A file is there, and is not the one that it should be."""


@contextmanager
def watching_the_model() -> Iterator[list[str]]:
    """Gathers each cause for which any thread was refused the model, since readers step down and raise nothing."""
    key = object()
    try:
        yield _watches.setdefault(key, [])
    finally:
        del _watches[key]


def noted(error: ModelUnavailable) -> ModelUnavailable:
    for causes in list(_watches.values()):
        causes.append(str(error))
    return error


@dataclass(frozen=True)
class VerifiedFile:
    path: Path
    stamp: Stamp

    @contextmanager
    def opened(self, opener: Callable[[Path], AbstractContextManager[Opened]]) -> Iterator[Opened]:
        """Raises ModelUnavailable on leaving if the file has changed, so that nothing read from it is used."""
        try:
            with opener(self.path) as file:
                yield file
        finally:
            if not self.is_unchanged():
                raise noted(ModelUnavailable(f"{self.path} changed while it was being read."))

    def is_unchanged(self) -> bool:
        try:
            return _stamp(self.path) == self.stamp
        except OSError:
            return False


def verified(path: Path, sha256: str) -> VerifiedFile:
    """A process hashes a file once, and again whenever it has been written to or replaced."""
    try:
        stamp = _stamp(path)
        digest = _digest(path, stamp)
    except OSError as error:
        raise ModelUnavailable(f"{path} cannot be read ({error.strerror})") from error
    if digest != sha256:
        raise ModelDamaged(f"{path} does not match its hash")
    return VerifiedFile(path, stamp)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@lru_cache(maxsize=64)
def _digest(path: Path, _as_of: Stamp) -> str:
    return sha256_of(path)


def _stamp(path: Path) -> Stamp:
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
