"""The lease papers, as the screens and the API show them."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from abstracts.arranging import ArrangedLease
from abstracts.folding.records import TERM_LABELS, LeaseAbstract, Link, Right, Term
from abstracts.lease_file import LeaseFile
from abstracts.models import Acquisition, LeaseDocument, LeaseDocumentStatus
from abstracts.services.lease_papers import all_said, selection_in_force, unopened_paths
from abstracts.services.planning import Plan
from reading import leases
from reading.catalogue import Catalogue

DOCUMENT_STATES = {
    "all": Q(),
    "reading": Q(status__in=LeaseDocument.UNFINISHED),
    "unread": Q(status__in=[LeaseDocumentStatus.REFUSED, LeaseDocumentStatus.FAILED]),
}


def lease_documents(acquisition: Acquisition, state: str = "all") -> QuerySet[LeaseDocument]:
    return LeaseDocument.objects.of(acquisition).filter(DOCUMENT_STATES.get(state, Q())).order_by("name", "id")


def document_counts(acquisition: Acquisition) -> dict[str, int]:
    counts = {name: Count("pk", filter=state) for name, state in DOCUMENT_STATES.items()}
    return LeaseDocument.objects.of(acquisition).aggregate(**counts)


def due_for_reading(acquisition: Acquisition) -> QuerySet[LeaseDocument]:
    """Those that failed, and those that an earlier reader read."""
    finished = LeaseDocument.objects.of(acquisition).exclude(status__in=LeaseDocument.UNFINISHED)
    is_outdated = Q(reading__isnull=False) & ~Q(reading__reader__startswith=leases.lease_reader_id())
    return finished.filter(Q(status=LeaseDocumentStatus.FAILED) | is_outdated)


def count_unimported(acquisition: Acquisition) -> int:
    """Documents whose latest reading, or lack of one, is not in the file, and that nobody has left out."""
    said = dict(all_said(acquisition))
    left_out = {place.document for place, sorting in said.items() if sorting.is_left_out}
    selection = selection_in_force(acquisition)
    in_force = {each.reading for each in selection.papers}
    unopened = set(unopened_paths(acquisition)) - set(selection.unopened) if in_force else set()
    read = LeaseDocument.objects.of(acquisition).filter(status=LeaseDocumentStatus.READ).exclude(sha256__in=left_out)
    return len(set(read.values_list("reading__public_id", flat=True)) - in_force) + len(unopened)


@dataclass(frozen=True)
class ShownAbstract:
    """What abstracts/parts/abstract.html shows."""

    abstract: LeaseAbstract
    terms: list[tuple[str, Term]]  # by label
    rights: list[tuple[str, Right]]

    @property
    def unsure(self) -> int:
        return sum(term.is_unsure for _, term in self.terms)

    @property
    def gaps(self) -> int:
        return sum(not link.is_in_hand for link in self.abstract.chain)


def shown_abstract(abstract: LeaseAbstract, catalogue: Catalogue) -> ShownAbstract:
    labels = {topic.key: topic.label for topic in catalogue.all_topics}
    terms = [(label, abstract.terms.get(key, Term())) for key, label in TERM_LABELS.items()]
    rights = sorted(abstract.rights, key=lambda each: not each.stands)
    return ShownAbstract(abstract, terms, [(labels.get(each.topic, each.topic), each) for each in rights])


@dataclass(frozen=True)
class PreviewedLease:
    arranged: ArrangedLease
    listed: tuple[LeaseFile, ...]  # the leases of the file that take it: none, or one for each row of the roll
    is_changed: bool  # the version in force has another abstract for one of them

    @property
    def abstract(self) -> LeaseAbstract:
        return next((each.abstract for each in self.listed if each.abstract), self.arranged.abstract)

    @property
    def words(self) -> str:
        """What a search looks in."""
        listed = (word for each in self.listed for word in (each.tenant, each.property, *each.suites))
        files = (each.source for each in self.arranged.papers)
        return " ".join([self.abstract.tenant, *self.abstract.suites, *listed, *files])


def previewed_leases(plan: Plan) -> list[PreviewedLease]:
    """First those that the file would leave out, and then those that would change."""
    listed: dict[tuple[Link, ...], list[LeaseFile]] = {}
    changed = set()
    for planned in plan.leases:
        if abstract := planned.file.abstract:
            listed.setdefault(abstract.chain, []).append(planned.file)
            extract = planned.lease.extract if planned.lease else None
            if extract and extract.lease_file.abstract not in (None, abstract):
                changed.add(abstract.chain)
    every = [
        PreviewedLease(each, tuple(listed.get(each.abstract.chain, ())), each.abstract.chain in changed)
        for each in plan.arrangement.leases
    ]
    return sorted(every, key=lambda each: (bool(each.listed), not each.is_changed, each.abstract.tenant.casefold()))
