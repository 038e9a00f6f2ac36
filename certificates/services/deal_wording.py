"""Keeping each stored certificate's shared wording, as `certificates.rulebook.shared_wording` gives it."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from abstracts.models import Acquisition
from certificates.models import Certificate, Reading
from certificates.rows import CertificateFacts, Place, rows_of
from certificates.rulebook.records import Check
from certificates.rulebook.shared_wording import Paper, shared_wording
from certificates.standing import Standing
from reading.catalogue import Catalogue

_ANY = CertificateFacts("", Place("", "", ""), "", Standing.PENDING)  # a row's key comes from its words alone


@dataclass(frozen=True)
class _Stored:
    pk: int
    paper: Paper
    counts_as: str
    counted_as: str
    shared: list[str]


def share_wording(acquisition: Acquisition, certificate: Certificate) -> list[Certificate]:
    """Follow a change in this one's reading or tenant. Gives the other certificates whose shared wording changed.

    The caller holds the acquisition's lock. One pass takes in every paper as it now stands, so that the order of
    the jobs plays no part, and an import costs one pass and not one for each certificate.
    """
    assert certificate.current_reading
    if not (certificate.current_reading.wording or certificate.wording_counted_as):
        return []
    deal, catalogue = Certificate.objects.of(acquisition), acquisition.catalogue
    [own] = _stored(deal.filter(pk=certificate.pk), catalogue)
    if own.counts_as == own.counted_as:
        return []
    papers = _stored(deal.filter(Q(current_reading__wording__gt="") | ~Q(wording_counted_as="")), catalogue)
    changed = []
    for each, shared in zip(papers, shared_wording([each.paper for each in papers], catalogue), strict=True):
        pointers = {"wording_counted_as": each.counts_as, "shared_wording": list(shared)}
        if each.pk == certificate.pk:
            certificate.point(**pointers)
        elif list(shared) != each.shared:
            changed.append(deal.select_related("current_reading", "lease__extract").get(pk=each.pk).point(**pointers))
        elif each.counts_as != each.counted_as:
            deal.filter(pk=each.pk).update(**pointers)
    return changed


def wording_to_subtract(certificate: Certificate, reading: Reading, catalogue: Catalogue) -> list[str]:
    """Its shared wording, less the sentences of any row that somebody has annotated: that row stays."""
    shared: list[str] = certificate.shared_wording
    keys = set(certificate.annotations.values_list("item_key", flat=True)) if shared else None
    if not keys:
        return shared
    notes = reading.statements.notes
    rows = rows_of(_ANY, Check((), notes, (), catalogue.version), catalogue=catalogue)
    annotated = {row.quote for row in rows if row.key in keys}
    kept = {sentence for note in notes if note.quote in annotated for sentence in note.doubted}
    return [sentence for sentence in shared if sentence not in kept]


def _stored(certificates: QuerySet[Certificate], catalogue: Catalogue) -> list[_Stored]:
    """From columns alone: no reading is decoded."""
    rows = certificates.order_by("id").values_list(
        *("pk", "withdrawn", "wording_counted_as", "shared_wording"),
        *("current_reading", "current_reading__wording", "current_reading__doubted_wording"),
        *("lease__tenant", "lease__in_file", "lease__extract__version"),
    )
    stored = []
    for pk, withdrawn, counted_as, shared, reading_id, wording, doubted, tenant, in_file, roll_id in rows:
        paper = Paper(tenant if in_file and roll_id else "", wording.split(), doubted.split(), withdrawn)
        key = paper.speaks_for(catalogue)
        stored.append(_Stored(pk, paper, key and f"{reading_id} {key}", counted_as, shared))
    return stored
