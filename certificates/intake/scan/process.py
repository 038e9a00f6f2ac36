"""The OCR process, seen from outside: started once, reused, and ended when a page takes too long."""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from certificates.intake.layout.sheet import Sheet
from certificates.intake.refusal import MEGABYTE, Refused

PAGE_SECONDS = 300.0
MEMORY_BYTES = 4096 * MEGABYTE


@dataclass(frozen=True)
class Scan:
    sheet: Sheet
    rotation: float
    fan: float  # see ink.Tilt


class OcrProcess:
    """A plain subprocess, because a Celery worker may not use multiprocessing. It reads one page at a time."""

    def __init__(self, seconds: float = PAGE_SECONDS, memory: int = MEMORY_BYTES) -> None:
        self.seconds, self.memory = seconds, memory
        self.pages_read = 0
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._parent = os.getpid()

    def read(self, picture: Image.Image, number: int) -> Scan:
        with self._lock:
            child = self._running()
            timer = threading.Timer(self.seconds, child.kill)
            timer.daemon = True
            timer.start()
            try:
                reply = _ask(child, picture)
                if not isinstance(reply, Scan):
                    raise Refused(self._failure(number, reply, late=reply is None and timer.finished.wait(0.1)))
            except BaseException:
                self.stop()  # or its answer to this page would be taken for the next one's
                raise
            finally:
                timer.cancel()
            self.pages_read += 1
            return reply

    def stop(self) -> None:
        child, self._child = self._child, None
        if child and self._parent == os.getpid():
            child.kill()
            with suppress(OSError, ValueError):
                child.communicate()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._child is None or self._parent != os.getpid() or self._child.poll() is not None:
            self.stop()
            # -P: never import from the folder that the command was run in, which may hold anyone's files.
            command = [sys.executable, "-P", "-m", "certificates.intake.scan.worker", str(self.memory)]
            paths = os.pathsep.join(filter(None, [*sys.path, str(Path(__file__).parents[3])]))
            environment = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment)
            self._parent = os.getpid()
        return self._child

    def _failure(self, number: int, cause: str | None, *, late: bool) -> str:
        if late:
            return f"OCR of page {number} ran past the limit of {self.seconds:g} seconds. Scan the page again."
        cause = cause or f"it was stopped, or needed more than the limit of {self.memory // MEGABYTE:,} MB of memory"
        return f"OCR of page {number} failed: {cause}."


def _ask(child: subprocess.Popen[bytes], picture: Image.Image) -> Scan | str | None:
    assert child.stdin and child.stdout
    try:
        pickle.dump((picture.size, picture.tobytes()), child.stdin)
        child.stdin.flush()
        reply: Scan | str = pickle.load(child.stdout)
    except (OSError, EOFError, pickle.UnpicklingError):
        return None
    return reply


OCR = OcrProcess()
atexit.register(OCR.stop)
