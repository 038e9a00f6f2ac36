"""The hosted reader as the workers run it, and the manager's switch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import F, QuerySet

from abstracts.models import Acquisition, LeaseUsage
from abstracts.services.acquisitions import locked
from abstracts.sorting import is_prose
from certificates.models import Certificate, HostedDay, HostedReply
from foundation.accounts.models import User
from foundation.activity import log
from foundation.jobs.queue import enqueue_each
from foundation.records.logs import log_event
from foundation.records.stored import dump, load, storable
from reading import leases, readers
from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.leases.records import LeasePaper
from reading.readers.hosted import NAME, HostedReader, NotSetUp, hosted_settings, without_hosted
from reading.readers.hosted.settings import HostedSettings
from reading.readers.records import Reading, Usage
from reading.statements.records import Statements


@dataclass(frozen=True)
class DatabaseLedger:
    acquisition: Acquisition

    def get(self, fingerprint: str) -> str | None:
        kept = HostedReply.objects.of(self.acquisition).filter(fingerprint=fingerprint).first()
        return load(kept.data, str) if kept else None

    def put(self, fingerprint: str, reply: str) -> None:
        row = HostedReply(acquisition=self.acquisition, fingerprint=fingerprint, data=dump(reply))
        HostedReply.objects.bulk_create([row], ignore_conflicts=True)

    def take(self, day: date, most: int) -> bool:
        HostedDay.objects.bulk_create([HostedDay(day=day)], ignore_conflicts=True)
        return HostedDay.objects.filter(day=day, calls__lt=most).update(calls=F("calls") + 1) == 1


def is_hosted(acquisition: Acquisition) -> bool:
    """Asked afresh for each certificate, so that turning it off stops a long document midway."""
    return Acquisition.objects.filter(pk=acquisition.pk, hosted_reader=True).exists()


def read_hosted(
    acquisition: Acquisition, statements: Statements, pages: Sequence[Page], catalogue: Catalogue
) -> Reading:
    try:
        settings = hosted_settings()
    except NotSetUp:
        return without_hosted(readers.read(statements, pages, catalogue), "is not set up on this worker")
    ledger = DatabaseLedger(acquisition)
    reading = HostedReader(settings, ledger, ledger).read(statements, pages, catalogue)
    if usage := reading.usage:
        log_event("hosted", calls=usage.calls, cached=usage.cached, seconds=usage.seconds)
    return reading


def is_hosted_for_leases(acquisition: Acquisition) -> bool:
    return Acquisition.objects.filter(pk=acquisition.pk, hosted_lease_reader=True).exists()


def read_leases(
    acquisition: Acquisition, pages: Sequence[Page], before_call: Callable[[], None]
) -> tuple[tuple[LeasePaper, ...], str, str]:
    """The papers, their reader, and the step down if there was one. Raises ModelUnavailable.

    A rent roll that was dropped among the leases is never sent.
    """
    if not (is_hosted_for_leases(acquisition) and is_prose(pages)):
        return leases.read_lease_papers(pages), leases.lease_reader_id(), ""
    # Imported here because the encoder and the HTTP library are slow to load, and the settings page needs neither.
    from reading.readers.hosted.leases import STEPPED_DOWN, HostedLeaseReader, NotAnswered, stepped_down

    def while_on() -> None:
        before_call()
        if not is_hosted_for_leases(acquisition):
            raise NotAnswered("was turned off meanwhile")

    try:
        settings = hosted_settings()
    except NotSetUp:
        return leases.read_lease_papers(pages), leases.lease_reader_id(), stepped_down("is not set up on this worker")
    ledger = DatabaseLedger(acquisition)
    reader, note = HostedLeaseReader(settings, ledger, ledger, while_on), ""
    try:
        papers, note = reader.read(pages)
    finally:
        _record_usage(acquisition, settings, reader.spent, is_stepped_down=note.endswith(STEPPED_DOWN))
    return papers, f"{leases.lease_reader_id()}+{NAME}", note


def _record_usage(
    acquisition: Acquisition, settings: HostedSettings, spent: Sequence[Usage], *, is_stepped_down: bool
) -> None:
    if not spent:
        return
    asked, answered = sum(each.prompt_tokens for each in spent), sum(each.completion_tokens for each in spent)
    LeaseUsage.objects.create(
        acquisition=acquisition,
        model=storable(settings.model, 200),
        stepped_down=is_stepped_down,
        calls=sum(each.calls for each in spent),
        prompt_tokens=asked,
        completion_tokens=answered,
        seconds=sum(each.seconds for each in spent),
        cost_microdollars=settings.cost(asked, answered),
        cached=all(each.cached for each in spent),
    )


@transaction.atomic
def switch_hosted(acquisition: Acquisition, on: bool, by: User, *, for_leases: bool = False) -> None:
    """It applies to readings from now on. Raises NotSetUp, since nobody can agree to an unknown destination."""
    switch, scope = ("hosted_lease_reader", " for lease papers") if for_leases else ("hosted_reader", "")
    summary = f"Turned the hosted model off{scope}"
    if on:
        settings = hosted_settings()
        summary = f"Turned the hosted model on{scope}: {settings.model} at {settings.host}"
    if getattr(locked(acquisition.pk), switch) != on:
        setattr(acquisition, switch, on)
        acquisition.save(update_fields=[switch])
        log.record(acquisition, by, "hosted.on" if on else "hosted.off", summary)


def lacking_hosted(acquisition: Acquisition) -> QuerySet[Certificate]:
    """Those read before it was turned on, and those on which it stepped down."""
    in_view = Certificate.objects.of(acquisition).filter(withdrawn=False)
    return in_view.exclude(current_reading__reader=NAME, current_reading__stepped_down=False)


@transaction.atomic
def request_hosted_readings(acquisition: Acquisition, by: User) -> int:
    waiting = list(lacking_hosted(acquisition).values_list("pk", flat=True)) if is_hosted(acquisition) else []
    if waiting:
        enqueue_each("certificates.reread", waiting, acquisition.public_id)
        log.record(acquisition, by, "hosted.reread", f"Asked the hosted model to read {len(waiting):,} more")
    return len(waiting)
