"""What the hosted model has been asked for."""

from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Count, Q, Sum

from abstracts.models import Acquisition
from certificates.models import HostedDay, Reading
from reading.readers.hosted import NAME
from reading.readers.hosted.ledger import call_day


@dataclass(frozen=True)
class ModelUsage:
    model: str
    readings: int
    from_cache: int
    with_step_down: int
    calls: int
    tokens_in: int
    tokens_out: int
    seconds: float
    microdollars: int | None

    @property
    def seconds_a_call(self) -> float:
        return self.seconds / self.calls if self.calls else 0

    @property
    def dollars(self) -> Decimal | None:
        return None if self.microdollars is None else Decimal(self.microdollars) / 1_000_000


def usage_by_model(acquisition: Acquisition) -> list[ModelUsage]:
    asked = Reading.objects.of(acquisition).filter(Q(calls__gt=0) | Q(cached=True), reader=NAME)
    rows = asked.values_list("model").annotate(
        readings=Count("pk"),
        cache_hits=Count("pk", filter=Q(cached=True)),
        step_downs=Count("pk", filter=Q(stepped_down=True)),
        all_calls=Sum("calls"),
        tokens_in=Sum("prompt_tokens"),
        tokens_out=Sum("completion_tokens"),
        all_seconds=Sum("seconds"),
        microdollars=Sum("cost_microdollars"),
    )
    return [ModelUsage(*row) for row in rows.order_by("model")]


def calls_today() -> int:
    return HostedDay.objects.filter(day=call_day()).values_list("calls", flat=True).first() or 0
