"""The stored documents behind a report, a few at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from django.db.models import Count

from certificates import models as stored
from foundation.records.files import read_kept
from review.reports.originals import Case, Original
from review.reports.records import CertificateFacts, Standing
from review.selectors.report import Reporter

CHECKS_A_QUERY = 100


def originals_of(reporter: Reporter) -> Iterator[Original]:
    """Every certificate of the report with its earlier versions, then the sources of the file. Nothing withdrawn."""
    documents = stored.Document.objects.of(reporter.acquisition).annotate(held=Count("certificates"))
    shared = dict(documents.filter(held__gt=1).values_list("pk", "held"))
    for document, held in groupby(_cases(reporter), lambda pair: pair[0]):
        cases = [case for _, case in held]
        number = shared.get(document.pk, 1)
        yield Original(document.name, document.content, document.load_pages, cases, number > 1, number > len(cases))
    version = reporter.acquisition.file_version
    for source in version.sources.order_by("id") if version else ():
        yield Original(source.name, partial(read_kept, source.original.name))


def _cases(reporter: Reporter) -> Iterator[tuple[stored.Document, Case]]:
    facts = _facts_by_check(reporter)
    checks = stored.Check.objects.of(reporter.acquisition)
    in_order = checks.order_by("certificate__document", "certificate__place").values_list("pk", flat=True)
    wanted = [pk for pk in in_order if pk in facts]
    related = checks.select_related("certificate__document", "reading", "extract", "catalogue_version")
    for start in range(0, len(wanted), CHECKS_A_QUERY):
        batch = wanted[start : start + CHECKS_A_QUERY]
        for check in map(related.in_bulk(batch).__getitem__, batch):
            reading, catalogue = check.reading, check.catalogue_version.catalogue
            case = Case(facts[check.pk], reading.statements, reading.record, check.lease_file, catalogue, check.record)
            yield check.certificate.document, case


def _facts_by_check(reporter: Reporter) -> dict[int, CertificateFacts]:
    ledger, building = reporter.ledger, reporter.building
    papers = ledger.papers_in_order(building.pk if building else None)
    facts = {paper.current_check_id: reporter.facts[paper.id] for paper in papers}
    earlier = stored.Certificate.objects.of(reporter.acquisition).filter(standing=stored.Standing.SUPERSEDED)
    for each in (earlier.filter(lease__property=building) if building else earlier).select_related("document"):
        if each.pk not in ledger.papers and each.current_check_id and each.lease_id and each.lease_id in ledger.leases:
            place, name = reporter.place(each.lease_id), each.document.name
            facts[each.current_check_id] = CertificateFacts(
                str(each.public_id), place, name, Standing.SUPERSEDED, False
            )
    return facts
