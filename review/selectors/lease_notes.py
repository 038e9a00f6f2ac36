"""The team's notes on values read from leases. No viewer and no outsider has them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.utils import timezone

from abstracts.models import Acquisition, Lease
from certificates.rows import Sides, TeamNote
from review.models import LeaseNote

ByTerm = dict[str, tuple[TeamNote, ...]]  # oldest first


def notes_by_lease(acquisition: Acquisition | int, only: Lease | None = None) -> defaultdict[int, ByTerm]:
    every = LeaseNote.objects.of(acquisition).select_related("author").order_by("id")
    notes: defaultdict[int, ByTerm] = defaultdict(dict)
    for each in every.filter(lease=only) if only else every:
        note = TeamNote(each.text, str(each.author), timezone.localdate(each.created_at))
        notes[each.lease_id][each.term_key] = (*notes[each.lease_id].get(each.term_key, ()), note)
    return notes


def lease_notes_of(lease: Lease) -> ByTerm:
    return notes_by_lease(lease.acquisition_id, lease)[lease.pk]


def with_notes(every: Iterable[Sides], notes: ByTerm) -> list[Sides]:
    return [replace(sides, notes=notes.get(sides.key, ())) for sides in every]
