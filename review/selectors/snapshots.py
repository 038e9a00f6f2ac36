"""What is worked out from an acquisition's records is kept for as long as those records read the same.

Every request reads the records again, so no write, by whatever process, has to tell anybody that it happened.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

T = TypeVar("T")
MOST_ACQUISITIONS = 8
MOST_RESULTS = 128  # of one topic, however many properties and dates are asked for


@dataclass(frozen=True)
class Snapshot:
    source: Hashable
    results: dict[Hashable, Any] = field(default_factory=dict)

    def result(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """`key` holds all that the result depends on besides the source. Requests share it, so none may change it."""
        found: T | None = self.results.get(key)
        if found is None:
            if len(self.results) >= MOST_RESULTS:
                self.results.clear()
            found = self.results[key] = work_out()
        return found


@lru_cache(maxsize=MOST_ACQUISITIONS)
def _latest(_acquisition_id: UUID) -> dict[str, Snapshot]:
    return {}


def snapshot_of(acquisition_id: UUID, topic: str, source: Hashable) -> Snapshot:
    """The last one on that topic if it had the same source, and else an empty one."""
    latest = _latest(acquisition_id)
    snapshot = latest.get(topic)
    if snapshot is None or snapshot.source != source:
        snapshot = latest[topic] = Snapshot(source)
    return snapshot
