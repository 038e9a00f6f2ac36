"""What the hosted model has been asked for."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Count, FloatField, Q, QuerySet, Sum, Value
from django.db.models.functions import NullIf

from abstracts.models import Acquisition, LeaseUsage
from certificates.models import HostedDay, Reading
from reading.readers.hosted import NAME
from reading.readers.hosted.ledger import call_day


def usage_by_model(acquisition: Acquisition) -> list[Mapping[str, Any]]:
    of_certificates = _by_model(Reading.objects.of(acquisition).filter(reader=NAME), "Certificates")
    return of_certificates + _by_model(LeaseUsage.objects.of(acquisition), "Lease papers")


def _by_model(readings: QuerySet[Any], papers: str) -> list[Mapping[str, Any]]:
    asked = readings.filter(Q(calls__gt=0) | Q(cached=True))
    rows = asked.values("model").annotate(
        papers=Value(papers),
        readings=Count("pk"),
        from_cache=Count("pk", filter=Q(cached=True)),
        with_step_down=Count("pk", filter=Q(stepped_down=True)),
        all_calls=Sum("calls"),
        tokens_in=Sum("prompt_tokens"),
        tokens_out=Sum("completion_tokens"),
        seconds_a_call=Sum("seconds") / NullIf(Sum("calls"), 0.0, output_field=FloatField()),
        microdollars=Sum("cost_microdollars"),
    )
    return list(rows.order_by("model"))


def calls_today() -> int:
    return HostedDay.objects.filter(day=call_day()).values_list("calls", flat=True).first() or 0
