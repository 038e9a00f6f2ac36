"""The stored documents behind a report, a few at a time."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby

from django.db.models import Count

from abstracts.models import LeaseDocument
from certificates.models import Certificate, Check, Document
from certificates.rows import CertificateFacts
from certificates.standing import Standing
from foundation.records.files import read_kept
from reading.intake.pages import Page
from review.reports.originals import Case, LeaseOriginal, Original
from review.selectors.ledger import facts_of
from review.selectors.own_readings import TO_RECHECK
from review.selectors.report import Reporter


def originals_of(reporter: Reporter) -> Iterator[Original]:
    """Every certificate of the report with its earlier versions, then the sources of the file. Nothing withdrawn."""
    documents = Document.objects.of(reporter.acquisition).annotate(held=Count("certificates"))
    shared = dict(documents.filter(held__gt=1).values_list("pk", "held"))
    facts = _facts_by_check(reporter)
    checks = Check.objects.of(reporter.acquisition).filter(pk__in=facts)
    related = checks.select_related("certificate__document", *TO_RECHECK)
    in_order = related.order_by("certificate__document", "certificate__place").iterator(100)
    for document, held in groupby(in_order, lambda check: check.certificate.document):
        cases = [_case(facts[check.pk], check) for check in held]
        number = shared.get(document.pk, 1)
        yield Original(document.name, document.content, document.load_pages, cases, number > len(cases))
    version = reporter.acquisition.file_version
    for source in version.sources.order_by("id") if version else ():
        yield Original(source.name, partial(read_kept, source.original.name))
    for paper in LeaseDocument.objects.of(reporter.acquisition).order_by("id"):
        yield LeaseOriginal(paper.name, paper.content, sha256=paper.sha256, pages_numbered=partial(_pages, paper))


def _pages(paper: LeaseDocument, numbers: Collection[int]) -> Iterator[Page]:
    return (row.page for row in paper.pages.filter(number__in=numbers).order_by("number").iterator(20))


def _case(facts: CertificateFacts, check: Check) -> Case:
    reading, catalogue = check.reading, check.catalogue_version.catalogue
    return Case(facts, reading.statements, reading.record, check.lease_file, catalogue, check.record)


def _facts_by_check(reporter: Reporter) -> dict[int, CertificateFacts]:
    ledger, building = reporter.ledger, reporter.building
    facts = {ledger.check_id_of(each): each for each in ledger.certificates(building.pk if building else None)}
    earlier = Certificate.objects.of(reporter.acquisition).filter(standing=Standing.SUPERSEDED)
    for each in (earlier.filter(lease__property=building) if building else earlier).select_related("document"):
        place = ledger.places.get(each.lease_id or 0)
        if place and each.current_check_id and str(each.public_id) not in ledger.papers:
            facts[each.current_check_id] = facts_of(each, reporter.acquisition, place)
    return facts
