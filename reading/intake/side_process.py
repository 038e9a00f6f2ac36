"""A process for the native libraries that a bad file can crash or hang: started once, reused, replaced when lost."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from reading.intake.refusal import MEGABYTE, Refused

Given = TypeVarTuple("Given")
Made = TypeVar("Made")

MEMORY_BYTES = 4096 * MEGABYTE
_GRACE_SECONDS = 1


class Failed(Exception):
    """The work was not done. The message is the cause, as a clause."""


class TooSlow(Failed):
    pass


class SideProcess:
    """A plain subprocess, because a Celery worker may not use multiprocessing. It does one thing at a time."""

    def __init__(self, seconds: float, memory: int = MEMORY_BYTES) -> None:
        self.seconds, self.memory = seconds, memory
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._parent = os.getpid()

    def run(self, work: Callable[[*Given], Made], *given: *Given) -> Made:
        """Call a module's function there. Raises the work's own Refused, or Failed."""
        with self._lock:
            child = self._running()
            timer = threading.Timer(self.seconds, child.kill)
            timer.daemon = True
            timer.start()
            try:
                made: Made | Refused | Failed | MemoryError = _ask(child, (work, given, self.seconds))
                if isinstance(made, MemoryError):
                    raise self._lost(is_late=False)
                if isinstance(made, Failed):
                    raise made
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                raise self._lost(is_late=timer.finished.wait(0.1)) from None
            except BaseException:
                self.stop()  # or its answer to this would be taken for the next one's
                raise
            finally:
                timer.cancel()
        if isinstance(made, Refused):
            raise made
        return made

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
            command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({self.memory})"]
            paths = os.pathsep.join(filter(None, [*sys.path, str(Path(__file__).parents[__name__.count(".")])]))
            environment = os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"}
            pipe = subprocess.PIPE
            self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment)
            self._parent = os.getpid()
        return self._child

    def _lost(self, *, is_late: bool) -> Failed:
        if is_late:
            return TooSlow(f"it ran past the limit of {self.seconds:g} seconds")
        return Failed(
            f"it crashed, was stopped, or needed more than the limit of {self.memory // MEGABYTE:,} MB of memory"
        )


def _ask(child: subprocess.Popen[bytes], request: object) -> Any:
    assert child.stdin and child.stdout
    pickle.dump(request, child.stdin)
    child.stdin.flush()
    return pickle.load(child.stdout)


def serve(memory: int) -> None:
    """The child's side: requests on stdin and answers on stdout, until its parent closes the pipe."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing a library prints is taken for a reply
    _limit_resources(memory)
    with suppress(EOFError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _limit_resources(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the document
        with suppress(ValueError, OSError):  # macOS refuses, and a lower cap may already stand
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def _answer(work: Callable[..., object], given: tuple[object, ...], seconds: float) -> object:
    _end_after(seconds + _GRACE_SECONDS)  # in case the parent, which keeps the time, is killed meanwhile
    try:
        return work(*given)
    except Refused as refused:
        return refused
    except Exception as error:
        if isinstance(error, MemoryError) or any(word in str(error) for word in ("alloc", "failed to map")):
            return MemoryError()
        return Failed(f"{type(error).__name__}: {error}"[:300])
    finally:
        _end_after(0)


def _end_after(seconds: float) -> None:
    """The signal has no handler, so it ends the process even inside a library. Nought calls it off."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)
