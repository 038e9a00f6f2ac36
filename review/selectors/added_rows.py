"""The rows that analysts have added for what the machine missed."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q

from abstracts.models import Acquisition
from certificates.list_values import Paper
from certificates.models import Certificate
from certificates.rows import CertificateFacts, Row
from certificates.standing import Standing
from certificates.topic_order import topic_of, weight_of
from reading.intake.pages import Page
from reading.statements.records import CERTIFYING
from reading.topics import OTHER
from review.models import Annotation, AnnotationKind
from review.quoting import Quote, quotes_of, sums_in, words_of


class AddedRows:
    """A row stays with its words.

    It is on whichever paper now holds their page, and on any other version of the return that has the same words.
    """

    def __init__(self, acquisition: Acquisition) -> None:
        self._catalogue = acquisition.catalogue
        self._certificates = Certificate.objects.of(acquisition)
        self._loaded: dict[int, list[Page]] = {}
        self._by_lease: dict[int | None, list[Annotation]] = defaultdict(list)
        self._by_document: dict[int | None, list[Annotation]] = defaultdict(list)
        added = Annotation.objects.of(acquisition).filter(kind=AnnotationKind.ADDED)
        for each in added.select_related("author", "certificate__document"):
            made_on, document = each.certificate, each.certificate.document
            if made_on.lease_id and made_on.kind in CERTIFYING:
                self._by_lease[made_on.lease_id].append(each)
            for document_id in filter(None, (document.pk, document.joined_into_id, *document.part_ids)):
                self._by_document[document_id].append(each)

    def among(self, rows: list[Row], paper: Certificate | Paper, facts: CertificateFacts) -> list[Row]:
        """The machine's rows of a paper, with the analysts'. The latest topic and sum for some words stand."""
        added = {}
        for each, quote in self._held_by(paper):
            row = self._row(facts, each, quote)
            if each.certificate_id == paper.pk or not any(_says_as_much(other, row) for other in rows):
                added[row.key] = row
        return sorted((*rows, *added.values()), key=_order) if added else rows

    def certificates(self) -> set[int]:
        """Those that have one, by primary key. The one that counts speaks for its lease's other papers."""
        near = self._certificates.filter(Q(lease__in=list(self._by_lease)) | Q(document__in=list(self._by_document)))
        holding = [each for each in near if any(self._held_by(each))]
        leases = {each.lease_id for each in holding if each.standing not in (Standing.WITHDRAWN, Standing.DRAFT)}
        counting = self._certificates.filter(current_for__in=leases - {None})
        return {each.pk for each in (*holding, *counting)}

    def _held_by(self, paper: Certificate | Paper) -> Iterator[tuple[Annotation, Quote]]:
        versions = self._by_lease.get(paper.lease_id, []) if paper.kind in CERTIFYING else []
        for each in sorted({*versions, *self._by_document.get(paper.document_id, ())}, key=lambda each: each.pk):
            made_on, quote = each.certificate, each.quote
            # A later reading may cut a document into papers in another way.
            kept = tuple(pin for pin in quote if made_on.first_page <= pin.page <= made_on.last_page)
            if made_on.pk == paper.pk:
                held = kept
            elif made_on.document_id == paper.document_id and kept != quote:
                held = tuple(pin for pin in quote for page in self._pages(paper.pk) if page.holds(pin))
            elif made_on.document_id != paper.document_id or each in versions:
                words = words_of(quote)
                found = quotes_of(words, self._pages(paper.pk))
                held = next((same for same in found if _squeezed(words_of(same)) == _squeezed(words)), ())
            else:
                continue
            if held:
                yield each, held

    def _pages(self, certificate_id: int) -> list[Page]:
        if certificate_id not in self._loaded:  # only the last is kept, since papers are asked about one by one
            self._loaded = {certificate_id: self._certificates.get(pk=certificate_id).load_pages()}
        return self._loaded[certificate_id]

    def _row(self, facts: CertificateFacts, added: Annotation, quote: Quote) -> Row:
        topic = topic_of(added.topic, self._catalogue)
        return Row(
            facts,
            added.item_key,
            topic.label,
            quote[0],
            needs_reading=True,
            digest=added.fingerprint,
            topic=topic,
            amount=next((stated for stated in sums_in(quote) if stated.cents == added.amount), None),
            continued=quote[1:],
            added_by=str(added.author),
        )


def _says_as_much(row: Row, added: Row) -> bool:
    is_as_listed = row.is_listed and row.topic == added.topic and added.amount in (None, row.amount)
    return is_as_listed and _squeezed(added.quote) in _squeezed(row.quote)


def _order(row: Row) -> tuple[object, ...]:
    """Items, then disclosures by their weight, then the rest."""
    return row.finding is None, row.topic is None, weight_of(row.topic.key if row.topic else OTHER)


def _squeezed(words: str) -> str:
    return "".join(words.casefold().split())
