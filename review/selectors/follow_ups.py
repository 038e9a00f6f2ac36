"""The exception list by whom each row is waiting on."""

from datetime import date

from django.db.models import QuerySet

from review.models import Annotation, AnnotationKind, WaitingOn
from review.selectors.ledger import Ledger, Line

GROUPS = {party.value: f"Waiting on {'' if party in ('us', 'counsel') else 'the '}{party.value}" for party in WaitingOn}
GROUPS[""] = "Waiting on nobody yet"


def by_whom_waiting(ledger: Ledger, property_id: int | None = None) -> list[tuple[str, Line]]:
    """Each row under its group's heading: by follow-up date, then major tenants, then the review deadline."""
    recorded = Annotation.objects.of(ledger.acquisition).filter(kind=AnnotationKind.FOLLOW_UP).order_by("id")
    key = ("by whom waiting", property_id, recorded.count())  # none is ever changed or taken away
    return ledger.kept(key, lambda: _grouped(ledger, ledger.lines(property_id), recorded)).copy()


def _grouped(ledger: Ledger, lines: list[Line], recorded: QuerySet[Annotation]) -> list[tuple[str, Line]]:
    columns = recorded.values_list("certificate_id", "item_key", "waiting_on", "follow_up_on")
    latest = {(certificate_id, key): (party, day or date.max) for certificate_id, key, party, day in columns}
    groups: dict[str, list[tuple[date, bool, date, int]]] = {party: [] for party in GROUPS}
    majors, nobody = ledger.majors, ("", date.max)
    for place, line in enumerate(lines):
        party, day = latest.get(line.place, nobody)
        if line.is_exception or party or not line.is_read:
            groups[party].append((day, line.paper.lease_id not in majors, line.paper.received_on, place))
    return [(GROUPS[party], lines[order[-1]]) for party, group in groups.items() for order in sorted(group)]
