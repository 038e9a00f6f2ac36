"""An acquisition as it now stands: the one source of every row, count and total."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, Lease, Property
from certificates.list_values import Letting, Paper, stored_facts
from certificates.models import Certificate, Reading
from certificates.rows import ON_THE_LIST, CertificateFacts, Place, Row, Sides, differences_of
from certificates.rulebook.records import Check
from certificates.standing import Standing
from foundation.records.stored import load
from reading.statements.records import CertificateKind
from review.coverage.business_days import days_after
from review.listing.tracker import LeaseRow, tracked
from review.models import DeliveryTerms, Party
from review.selectors.lease_notes import ByTerm, notes_by_lease, with_notes
from review.selectors.margins import Margins


class Ledger:
    """Make one for a request or an export. It reads each table once, however many suites there are.

    Its rows hold what the team typed only `with_notes`. Given a `party`, it knows only that party's delivery terms.
    """

    def __init__(self, acquisition: Acquisition, *, with_notes: bool = False, party: Party | None = None) -> None:
        self.acquisition, self._with_notes, self._party = acquisition, with_notes, party

    @cached_property
    def properties(self) -> dict[int, Property]:
        """Those that have a lease in the file, by name."""
        let = {lease.property_id for lease in self.leases.values() if lease.in_file}
        return {pk: each for pk, each in self._every_property.items() if pk in let}

    @cached_property
    def leases(self) -> dict[int, Letting]:
        """In order of property and suite, with those that have left the file."""
        leases = Lease.objects.of(self.acquisition).order_by("property__name", "suite_order", "id")
        return {lease.pk: lease for lease in map(Letting._make, leases.values_list(*Letting._fields))}

    @cached_property
    def places(self) -> dict[int, Place]:
        return {
            pk: Place(building.name, lease.suite_label, lease.tenant, str(lease.public_id), is_major, not lease.in_file)
            for pk, lease in self.leases.items()
            for building, is_major in [(self._every_property[lease.property_id], pk in self.majors)]
        }

    @cached_property
    def papers(self) -> dict[str, Paper]:
        """The stored certificates that are on the list, and the drafts in view, by `CertificateFacts.id`."""
        earlier = Q(standing=Standing.SUPERSEDED, kind=CertificateKind.RETURN)
        in_view = Certificate.objects.of(self.acquisition).filter(
            Q(standing__in=[*ON_THE_LIST, Standing.DRAFT]) | earlier
        )
        papers = map(Paper._make, in_view.order_by("id").values_list(*Paper._fields))
        return {str(each.public_id): each for each in papers}

    @cached_property
    def delivery_terms(self) -> list[DeliveryTerms]:
        every = DeliveryTerms.objects.of(self.acquisition).select_related("building").order_by("party", "id")
        return [terms for terms in every if self._party in (None, terms.party)]

    @cached_property
    def majors_by_terms(self) -> Mapping[int, set[int]]:
        """The major tenants' leases under each set of terms: marked in the tracker, named, or large enough."""
        majors = {terms.pk: self._marked_majors | self._large_leases(terms) for terms in self.delivery_terms}
        named = DeliveryTerms.named_majors.through.objects.filter(deliveryterms__in=self.delivery_terms)
        for terms_id, lease_id in named.values_list("deliveryterms_id", "lease_id"):
            majors[terms_id].add(lease_id)
        return majors

    @cached_property
    def majors(self) -> set[int]:
        return self._marked_majors.union(*self.majors_by_terms.values())

    @cached_property
    def listed(self) -> Mapping[str, list[Row]]:
        """The listed rows of each certificate in view, by its id."""
        margins = Margins(self.acquisition, with_notes=self._with_notes)
        listed = {}
        for lease_id, facts in self._facts.items():
            for together in [facts] if lease_id else ([each] for each in facts):
                listed.update(margins.listed([(self.papers[each.id], each) for each in together]))
        return listed

    @cached_property
    def dates_as_read(self) -> dict[str, date | None]:
        """By certificate, the signing date that the machine read where a person has since supplied one."""
        readings = Reading.objects.of(self.acquisition).filter(checks__current_of__dated_by_person=True)
        return {str(r.certificate.public_id): r.statements.header.dated for r in readings.select_related("certificate")}

    @cached_property
    def with_lease_papers(self) -> dict[int, LeaseFile]:
        """The extracts in the file that have lease papers, in the order of the leases. No other is loaded."""
        leases = Lease.objects.of(self.acquisition).filter(in_file=True, extract__data__contains='"abstract":{')
        files = {pk: load(data, LeaseFile) for pk, data in leases.values_list("pk", "extract__data").iterator(100)}
        return {pk: files[pk] for pk in self.leases if pk in files and files[pk].abstract}

    @cached_property
    def lease_notes(self) -> Mapping[int, ByTerm]:
        return notes_by_lease(self.acquisition) if self._with_notes else {}

    def differences(self, property_id: int | None = None) -> list[Sides]:
        """Between the file and the lease papers, by property and suite. They are no rows, and are in no total."""
        within = (pk for pk in self.with_lease_papers if property_id in (None, self.leases[pk].property_id))
        return [each for pk in within for each in self._differences_of(pk)]

    def certificates(self, property_id: int | None = None) -> list[CertificateFacts]:
        """By property and suite. The unmatched come last, and belong to no property."""
        leases = [pk for pk, lease in self.leases.items() if property_id in (None, lease.property_id)]
        matched = [each for pk in leases for each in self._facts.get(pk, ())]
        return matched if property_id else matched + self._facts.get(None, [])

    def rows(self, property_id: int | None = None, *, drafts: bool = False) -> list[Row]:
        """The exception list. With `drafts`, the seller's drafts' differences instead."""
        certificates = [each for each in self.certificates(property_id) if each.is_listed != drafts]
        return [row for each in certificates for row in self.listed[each.id]]

    def tracker(self, property_id: int | None = None) -> list[LeaseRow]:
        return [row for row in self._tracker if property_id in (None, self.leases[row.key].property_id)]

    def check_id_of(self, certificate: CertificateFacts) -> int:
        return self.papers[certificate.id].current_check_id or 0

    @cached_property
    def _facts(self) -> dict[int | None, list[CertificateFacts]]:
        by_lease = defaultdict(list)
        for paper in self.papers.values():
            by_lease[paper.lease_id].append(facts_of(paper, self.acquisition, self.places.get(paper.lease_id or 0)))
        return {lease_id: sorted(facts, key=lambda each: each.order) for lease_id, facts in by_lease.items()}

    @cached_property
    def _tracker(self) -> list[LeaseRow]:
        today = timezone.localdate()
        leases = [
            LeaseRow(pk, self.places[pk], lease.area, lease.monthly_rent, today, lease.requested_on, lease.due_on)
            for pk, lease in self.leases.items()
            if lease.in_file
        ]
        return list(tracked(leases, self.certificates(), self.listed))

    @cached_property
    def _every_property(self) -> dict[int, Property]:
        return Property.objects.of(self.acquisition).order_by("name").in_bulk()

    @cached_property
    def _marked_majors(self) -> set[int]:
        return {pk for pk, lease in self.leases.items() if lease.is_major}

    def _differences_of(self, pk: int) -> list[Sides]:
        facts = next((each for each in self._facts.get(pk, ()) if each.in_totals), None)
        returned = (facts, load(self.papers[facts.id].current_check__data, Check)) if facts else None
        found = differences_of(self.places[pk], self.with_lease_papers[pk], returned)
        return with_notes(found, self.lease_notes.get(pk, {})) if found else []

    def _large_leases(self, terms: DeliveryTerms) -> set[int]:
        if not (least := terms.major_area):
            return set()
        large = (lease for lease in self.leases.values() if lease.area and lease.area >= least)
        return {lease.pk for lease in large if terms.building_id in (None, lease.property_id)}


def facts_of(stored: Certificate | Paper, acquisition: Acquisition, place: Place | None = None) -> CertificateFacts:
    review_by = days_after(stored.received_on, acquisition.review_days, business=True)
    return stored_facts(stored, acquisition.closing_date, place, review_by)
