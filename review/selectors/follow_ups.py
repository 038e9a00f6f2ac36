"""The exception list by whom each row is waiting on."""

from collections.abc import Sequence
from datetime import date

from review.models import Annotation, AnnotationKind, WaitingOn
from review.selectors.ledger import Ledger, Line

GROUPS = {party.value: f"Waiting on {'' if party in ('us', 'counsel') else 'the '}{party.value}" for party in WaitingOn}
GROUPS[""] = "Waiting on nobody yet"


def by_whom_waiting(ledger: Ledger, lines: Sequence[Line]) -> list[tuple[str, Line]]:
    """Each row under its group's heading: by follow-up date, then major tenants, then the review deadline."""
    recorded = Annotation.objects.of(ledger.acquisition).filter(kind=AnnotationKind.FOLLOW_UP).order_by("id")
    columns = recorded.values_list("certificate_id", "item_key", "waiting_on", "follow_up_on")
    latest = {(certificate_id, key): (party, day or date.max) for certificate_id, key, party, day in columns}
    groups: dict[str, list[tuple[date, bool, date, int]]] = {party: [] for party in GROUPS}
    majors, nobody = ledger.majors, ("", date.max)
    for place, line in enumerate(lines):
        party, day = latest.get((line.paper.id, line.entry.key), nobody)
        if line.is_exception or party or not line.is_read:
            groups[party].append((day, line.paper.lease_id not in majors, line.paper.received_on, place))
    return [(GROUPS[party], lines[order[-1]]) for party, group in groups.items() for order in sorted(group)]
