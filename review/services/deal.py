"""A manager's entries about the deal itself: its particulars and its delivery terms. None changes a finding."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from abstracts.models import Acquisition, Membership
from abstracts.services.acquisitions import locked
from certificates.services.versions import follow_closing
from foundation.accounts.models import User
from foundation.activity import log
from review.models import DeliveryTerms

VISIT_ENDS_AFTER = timedelta(minutes=30)


@transaction.atomic
def change_particulars(acquisition: Acquisition, by: User, **entered: Any) -> None:
    changed = {name: value for name, value in entered.items() if getattr(acquisition, name) != value}
    if not changed:
        return
    former_closing = locked(acquisition.pk).closing_date
    for name, value in changed.items():
        setattr(acquisition, name, value)
    acquisition.save(update_fields=list(changed))
    if "closing_date" in changed:
        follow_closing(acquisition, former_closing)
    summary = "; ".join(
        f"{name.replace('_', ' ')} to {'none' if new in (None, '') else new}" for name, new in changed.items()
    )
    log.record(acquisition, by, "acquisition.changed", f"Set {summary}")


@transaction.atomic
def enter_terms(terms: DeliveryTerms, by: User, named_majors: Collection[int] = (), **entered: Any) -> DeliveryTerms:
    for name, value in entered.items():
        setattr(terms, name, value)
    terms.save()
    terms.named_majors.set(named_majors)
    details = {name: str(value) for name, value in entered.items()}
    log.record(terms.acquisition, by, "terms.entered", f"Entered delivery terms. {terms}", terms, **details)
    return terms


@transaction.atomic
def remove_terms(terms: DeliveryTerms, by: User) -> None:
    log.record(terms.acquisition, by, "terms.removed", f"Removed delivery terms. {terms}", terms)
    terms.delete()


def note_visit(membership: Membership) -> None:
    """A visit ends after half an hour away, so that a reload does not empty "new since my last visit"."""
    now, last = timezone.now(), membership.last_seen_at
    if last and now - last < timedelta(minutes=1):
        return  # spares a page that refreshes itself a write each time
    if last and now - last > VISIT_ENDS_AFTER:
        membership.previous_visit_at = last
    membership.last_seen_at = now
    membership.save(update_fields=["last_seen_at", "previous_visit_at"])
