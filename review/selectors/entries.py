"""What a check puts on the exception list: its exceptions, and the rulebook's "to read" rows."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q

from abstracts.models import Acquisition
from certificates.models import Check, Finding
from foundation.records.stored import load
from reading.statements.records import Note, Notice
from review.listing.entries import Entry as Entry
from review.listing.entries import passage_entry as passage_entry

T = TypeVar("T")
MOST_IDS = 900  # beyond this, ask for the whole acquisition: a database takes only so many parameters


@dataclass(frozen=True)
class _Passages:
    """The part of a stored check that lies outside the items."""

    notes: tuple[Note, ...]
    notices: tuple[Notice, ...]


@lru_cache(maxsize=64)
def _memory(_acquisition_id: UUID, _topic: str) -> dict[Any, Any]:
    return {}


def remembered(
    acquisition: Acquisition, topic: str, keys: Collection[Any], work_out: Callable[[list[Any]], Mapping[Any, T]]
) -> dict[Any, T]:
    """What follows from append-only records never changes, so a process works it out once."""
    memory = _memory(acquisition.public_id, topic)
    known = dict(memory)
    if missing := [key for key in keys if key not in known]:
        known |= work_out(missing)
        if len(known) > 2 * len(keys) + 1000:  # mostly checks that a newer file has replaced
            memory.clear()
            known = {key: known[key] for key in keys}
        memory.update(known)
    return known


def entries_by_check(
    acquisition: Acquisition, check_ids: Collection[int], topic: str = "entries"
) -> dict[int, tuple[Entry, ...]]:
    return remembered(acquisition, topic, check_ids, lambda missing: _load_entries(acquisition, missing))


def _load_entries(acquisition: Acquisition, check_ids: list[int]) -> dict[int, tuple[Entry, ...]]:
    checks = Check.objects.of(acquisition)
    few = len(check_ids) <= MOST_IDS
    checks = checks.filter(pk__in=check_ids) if few else checks.filter(pk__range=(min(check_ids), max(check_ids)))
    findings = Finding.unscoped.filter(Q(is_exception=True) | Q(needs_reading=True), recheck__in=checks)
    entries: dict[int, list[Entry]] = defaultdict(list)
    for check_id, *columns in findings.order_by("number").values_list("recheck_id", *Entry._fields):
        entries[check_id].append(Entry._make(columns))
    for check_id, data in checks.filter(notes_to_read__gt=0).values_list("pk", "data"):
        passages = load(data, _Passages)
        said: tuple[Note | Notice, ...] = (*passages.notes, *passages.notices)
        flagged = [passage_entry(each) for each in said if each.needs_reading]
        entries[check_id] += dict.fromkeys(flagged)
    return {check_id: tuple(entries[check_id]) for check_id in check_ids}
