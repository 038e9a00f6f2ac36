from collections.abc import Sequence

from abstracts.models import Acquisition
from review.models import Contact


def last_contacts(acquisition: Acquisition, lease_ids: Sequence[int]) -> dict[int, Contact]:
    """By lease. For the team only."""
    contacts = Contact.objects.of(acquisition).filter(lease__in=lease_ids)
    return {each.lease_id: each for each in contacts.order_by("contacted_on", "id")}
