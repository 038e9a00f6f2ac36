"""The demo acquisition: two invented properties that go through the same pipeline as real ones."""

from contextlib import suppress
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from abstracts.models import Acquisition, Lease, LeaseDocument, Property
from abstracts.services.acquisitions import create_acquisition
from abstracts.services.lease_uploads import upload_lease
from certificates.services.uploads import set_blank_form, upload
from foundation.accounts.models import User
from foundation.jobs.attempt import Attempt
from foundation.jobs.queue import enqueue
from review.models import DeliveryTerms, Measure, Party

DEMO_FILES = Path(__file__).resolve().parent.parent / "demo"
# Long returns with disclosures. Their names differ from the others', since a key finds a document by its name.
HERON_RIDGE = DEMO_FILES / "heron-ridge"
LEASES = HERON_RIDGE / "leases"
LEASES_AS_OF = date(2026, 12, 1)  # the rent roll there has no date, and has that month's rents
NAME = "Tamarack Crossing and Heron Ridge (demo)"
DAYS_COLLECTING = 18
MAJOR_TENANTS = 3  # at each property
SIGNED_ABOUT = date(2026, 9, 14)  # at Tamarack Crossing, whose returns are the older


@transaction.atomic
def load_demo(by: User | None) -> Acquisition:
    """Queue the demo's returns and leases for reading. Someone who already has the demo gets that one again."""
    from abstracts.services.imports import import_files

    if existing := Acquisition.objects.filter(is_demo=True, memberships__user=by).first():
        return existing
    today = timezone.localdate()
    acquisition = create_acquisition(NAME, by, is_demo=True, closing_date=today + timedelta(days=14))
    sources = {
        "tamarack-rent-roll.csv": DEMO_FILES / "rent-roll.csv",
        "heron-rent-roll.csv": HERON_RIDGE / "rent-roll.csv",
        "heron-abstract.csv": HERON_RIDGE / "abstract.csv",
    }
    import_files(acquisition, [(name, path.read_bytes()) for name, path in sources.items()], by)
    _track(acquisition)
    _enter_terms(acquisition)
    # First, so that no return is read twice. A return on another form is not compared with it.
    set_blank_form(acquisition, _file(HERON_RIDGE / "blank-form.docx"), by)
    returns = [path for folder in (DEMO_FILES, HERON_RIDGE) for path in sorted((folder / "returns").iterdir())]
    for number, path in enumerate(returns, start=1):
        days_ago = (DAYS_COLLECTING - 3) * (len(returns) - number) // len(returns)
        upload(acquisition, _file(path), by, today - timedelta(days=days_ago))
    for path in sorted(LEASES.glob("*/*")):
        upload_lease(acquisition, path.relative_to(LEASES).as_posix(), _file(path), by)
    enqueue("review.demo_leases", acquisition.pk, acquisition.public_id)
    return Acquisition.objects.get(pk=acquisition.pk)


def import_demo_leases(attempt: Attempt) -> None:
    """What a team does from the preview, once the papers are read."""
    from abstracts.rent_roll import RollRefused
    from abstracts.services.lease_imports import import_leases

    acquisition = Acquisition.objects.get(pk=attempt.subject)
    if LeaseDocument.objects.of(acquisition).filter(status__in=LeaseDocument.UNFINISHED).exists():
        attempt.postpone(seconds=1)
        return
    with attempt.finishing(), suppress(RollRefused):  # none could be read, or somebody was quicker
        import_leases(acquisition, acquisition.created_by, LEASES_AS_OF)


def _file(path: Path) -> "ContentFile[bytes]":
    return ContentFile(path.read_bytes(), path.name)


def _track(acquisition: Acquisition) -> None:
    """What a team would have entered by the third week."""
    requested = timezone.localdate() - timedelta(days=DAYS_COLLECTING)
    leases = Lease.objects.of(acquisition)
    leases.update(requested_on=requested, due_on=requested + timedelta(days=14))
    for building in Property.objects.of(acquisition):
        by_size = leases.filter(property=building).exclude(area=None).order_by("-area")
        leases.filter(pk__in=list(by_size.values_list("pk", flat=True)[:MAJOR_TENANTS])).update(is_major=True)


def _enter_terms(acquisition: Acquisition) -> None:
    """The returns' dates are fixed and today's is not, so the limits are set to leave some stale for the lender."""
    age = max(((acquisition.closing_date or SIGNED_ABOUT) - SIGNED_ABOUT).days, 30)
    terms = DeliveryTerms.objects
    terms.create(
        acquisition=acquisition, each_property=True, share=Decimal(80), fresh_days=age + 15, seller_cap=Decimal(10)
    )
    terms.create(acquisition=acquisition, party=Party.LENDER, share=Decimal(85), measure=Measure.RENT, fresh_days=age)
