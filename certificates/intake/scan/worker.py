"""The OCR process: pictures in on stdin, sheets out on stdout. It ends when its parent closes the pipe."""

import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from certificates.intake.scan.process import Scan

if TYPE_CHECKING:
    from certificates.intake.scan.engine import Engine

_NO_LIBGL = (
    "OpenCV needs libGL, which this machine lacks. Run `pip uninstall opencv-python` "
    "and then `pip install --force-reinstall opencv-python-headless`"
)


def serve(memory: int) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints is taken for a reply
    _cap_memory(memory)
    with suppress(EOFError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _cap_memory(limit: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS refuses, and a lower cap may already stand
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


@cache
def _engine() -> "Engine":
    from certificates.intake.scan.engine import Engine

    return Engine()


def _answer(size: tuple[int, int], pixels: bytes) -> Scan | str | None:
    """The page, or the cause of failure; nothing when memory ran out."""
    try:
        import numpy as np

        from certificates.intake.scan.reading import read_scan

        return read_scan(np.frombuffer(pixels, np.uint8).reshape(size[1], size[0], 3), _engine())
    except Exception as error:
        if isinstance(error, MemoryError) or any(word in str(error) for word in ("alloc", "failed to map")):
            return None
        return _NO_LIBGL if "libGL" in str(error) else f"{type(error).__name__}: {error}"[:300]


if __name__ == "__main__":
    serve(int(sys.argv[1]))
