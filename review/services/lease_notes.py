"""Notes on the values read from a lease. None changes a value."""

from django.db import transaction

from abstracts.folding.records import TERM_LABELS
from abstracts.models import Lease
from foundation.accounts.models import User
from foundation.activity import log
from review.models import LeaseNote
from review.services.entered import AnnotationRefused, typed_words


@transaction.atomic
def add_lease_note(lease: Lease, term_key: str, by: User, text: str) -> LeaseNote:
    """On a term, an item or a right's topic. Raises AnnotationRefused."""
    catalogue = lease.acquisition.catalogue
    labels = {topic.key: topic.label for topic in catalogue.all_topics}
    labels |= {item.key: item.label for item in catalogue.items} | TERM_LABELS
    if term_key not in labels:
        raise AnnotationRefused("A lease has no such term.")
    words = typed_words(text, "The note is empty.")
    note = LeaseNote.objects.create(
        acquisition_id=lease.acquisition_id, lease=lease, term_key=term_key, author=by, text=words
    )
    log.record(lease.acquisition, by, "lease.noted", f"Note on the lease: {lease} ({labels[term_key]})", lease)
    return note
