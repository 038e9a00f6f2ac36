"""The lease papers beside the file and the certificate, as the screens show them."""

from collections.abc import Sequence
from dataclasses import dataclass

from abstracts.lease_sides import rights_side
from abstracts.models import Lease
from certificates.models import Certificate
from certificates.rows import Place, Sides, three_ways
from review.reports.differences import ABOUT
from review.selectors.filters import is_found
from review.selectors.lease_notes import lease_notes_of, with_notes
from review.selectors.ledger import Ledger, facts_of
from review.services.entered import LONGEST_NOTE

SHOWN_AT_FIRST = 6


@dataclass(frozen=True)
class DifferencesCard:
    leases: int  # that have papers
    count: int
    shown: Sequence[Sides]
    about: str = ABOUT


def differences_found(ledger: Ledger, property_id: int | None, search: str = "") -> list[Sides]:
    return [each for each in ledger.differences(property_id) if is_found(each.place, search)]


def differences_card(ledger: Ledger, property_id: int | None, search: str = "") -> DifferencesCard | None:
    """None where no lease papers were given. The sure ones come first."""
    leases = sum(property_id in (None, ledger.leases[pk].property_id) for pk in ledger.with_lease_papers)
    found = sorted(differences_found(ledger, property_id, search), key=lambda each: each.lease.is_unsure)
    return DifferencesCard(leases, len(found), found[:SHOWN_AT_FIRST]) if leases else None


def lease_terms_context(lease: Lease, *, for_team: bool) -> dict[str, object]:
    """What review/leases/three_ways.html shows. A viewer sees a right only beside a tenant's disclosure of it."""
    file, acquisition = lease.extract.lease_file if lease.extract else None, lease.acquisition
    if file is None or file.abstract is None:
        return {}
    notes = lease_notes_of(lease) if for_team else {}
    counting = Certificate.objects.of(acquisition).filter(current_for=lease).select_related("document").first()
    returned = None
    if counting and counting.current_check and (facts := facts_of(counting, acquisition)).is_listed:
        returned = (facts, counting.current_check.record)
    place = Place(lease.property.name, lease.suite_label, lease.tenant, str(lease.public_id))
    topics = (topic for topic in acquisition.catalogue.all_topics if topic.in_leases and for_team)
    rights = [(topic, rights_side(file, topic.key), notes.get(topic.key, ())) for topic in topics]
    return {
        "three_ways": with_notes(three_ways(place, file, returned), notes),
        "lease_rights": [(topic, side, noted) for topic, side, noted in rights if side.rights or noted],
        "longest_note": LONGEST_NOTE,
    }
