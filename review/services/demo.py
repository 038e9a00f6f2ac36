"""The demo acquisition: an invented building that goes through the same pipeline as a real one."""

from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from abstracts.models import Acquisition, Lease
from abstracts.services.acquisitions import create_acquisition
from certificates.services.uploads import upload
from foundation.accounts.models import User
from review.models import DeliveryTerms, Measure, Party

DEMO_FILES = Path(__file__).resolve().parent.parent / "demo"
NAME = "Tamarack Crossing (demo)"
DAYS_COLLECTING = 18
MAJOR_TENANTS = 3
SIGNED_ABOUT = date(2026, 9, 14)


@transaction.atomic
def load_demo(by: User | None) -> Acquisition:
    """Queue the demo's returns for reading. Someone who already has the demo gets that one again."""
    from abstracts.services.imports import import_files

    if existing := Acquisition.objects.filter(is_demo=True, memberships__user=by).first():
        return existing
    today = timezone.localdate()
    acquisition = create_acquisition(NAME, by, is_demo=True, closing_date=today + timedelta(days=14))
    roll = DEMO_FILES / "rent-roll.csv"
    import_files(acquisition, [(roll.name, roll.read_bytes())], by)
    _track(acquisition)
    _enter_terms(acquisition)
    returns = sorted((DEMO_FILES / "returns").iterdir())
    for number, path in enumerate(returns, start=1):
        days_ago = (DAYS_COLLECTING - 3) * (len(returns) - number) // len(returns)
        upload(acquisition, ContentFile(path.read_bytes(), path.name), by, today - timedelta(days=days_ago))
    return Acquisition.objects.get(pk=acquisition.pk)


def _track(acquisition: Acquisition) -> None:
    """What a team would have entered by the third week."""
    requested = timezone.localdate() - timedelta(days=DAYS_COLLECTING)
    leases = Lease.objects.of(acquisition)
    leases.update(requested_on=requested, due_on=requested + timedelta(days=14))
    largest = list(leases.exclude(area=None).order_by("-area").values_list("pk", flat=True)[:MAJOR_TENANTS])
    leases.filter(pk__in=largest).update(is_major=True)


def _enter_terms(acquisition: Acquisition) -> None:
    """The returns' dates are fixed and today's is not, so the limits are set to leave some stale for the lender."""
    age = max(((acquisition.closing_date or SIGNED_ABOUT) - SIGNED_ABOUT).days, 30)
    terms = DeliveryTerms.objects
    terms.create(acquisition=acquisition, share=Decimal(80), fresh_days=age + 15, seller_cap=Decimal(10))
    terms.create(acquisition=acquisition, party=Party.LENDER, share=Decimal(85), measure=Measure.RENT, fresh_days=age)
