"""Two copies of one submission take turns. A lock ends with its process, so a crash holds up no retry."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.db import connection

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_choosing = threading.Lock()


@contextmanager
def turn_of(digest: str) -> Iterator[None]:
    if connection.vendor != "postgresql":  # one web process serves SQLite
        with _choosing:
            lock = _locks.setdefault(digest, threading.Lock())
        with lock:
            yield
        return
    number = int(digest[:15], 16)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [number])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [number])
