from collections import defaultdict

from abstracts.models import Lease
from review.models import LeaseNote


def lease_notes_of(lease: Lease) -> dict[str, list[LeaseNote]]:
    """By term, oldest first. For the team only."""
    notes = defaultdict(list)
    for note in lease.notes.select_related("author").order_by("id"):
        notes[note.term_key].append(note)
    return dict(notes)
