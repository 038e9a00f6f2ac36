"""Each rule that a report obeys, broken in turn."""

import io
from dataclasses import replace
from datetime import date

import pytest

from abstracts.models import Lease, Property
from certificates.models import Certificate
from certificates.rows import Outcome
from reading.catalogue import Total
from reading.readers.records import Basis
from reading.statements.records import CertificateKind
from review.listing.totals import Split
from review.pack.exporting import write_export
from review.pack.verifying import verify
from review.reports import quality
from review.reports.audit import UnsoundReport, audit
from review.reports.formats import Format
from review.selectors.ledger import Ledger
from review.selectors.report import Reporter
from review.services import annotations
from tests.deal import exported, fill
from tests.factories import certificate_for


@pytest.fixture
def report(acquisition, analyst):
    return Reporter(fill(acquisition, analyst).acquisition, with_notes=True).report()


def with_first_row(report, **changes):
    return replace(report, rows=[replace(report.rows[0], **changes), *report.rows[1:]])


def with_first_finding(report, **changes):
    return with_first_row(report, finding=replace(report.rows[0].finding, **changes))


def with_balances_added_to_rent(report):
    rent = replace(report.totals[Total.MONTHLY_RENT], clerical=Split(25000, -54000, 2))
    return replace(report, totals=report.totals | {Total.MONTHLY_RENT: rent})


def with_lease(report, number, **changes):
    return replace(report, leases=[replace(x, **changes) if n == number else x for n, x in enumerate(report.leases)])


def with_quality(report, topic, names):
    return replace(report, quality=[replace(x, names=names) if x.topic == topic else x for x in report.quality])


BREAKS = {
    "not the certified value less the file's": lambda r: with_first_finding(r, amount_at_issue=-1),
    "unknown amount would be printed as a number": lambda r: with_first_finding(r, certified=None),
    "the file value has no source": lambda r: with_first_finding(r, file=replace(r.rows[0].finding.file, source="")),
    "the certified value has no quote": lambda r: with_first_row(r, citation=None),
    "holds the team's notes": lambda r: replace(r, with_notes=False),
    "monthly rent at issue is not the sum of its rows": with_balances_added_to_rent,
    "balances at issue is not the sum of its rows": lambda r: replace(r, own_totals=None),
    "not monthly rent and balances, apart": lambda r: replace(r, totals={Total.BALANCES: r.totals[Total.BALANCES]}),
    "Grocers LLC .100.: the tracker says CLEAR": lambda r: with_lease(r, 0, outcome=Outcome.CLEAR_TO_READ),
    "Cobalt Books .120.: the tracker says CLEAR": lambda r: with_lease(r, 2, outcome=Outcome.CLEAR),
    "not the sum of the tracker's rows": lambda r: with_lease(r, 0, area=1),
    'run quality lacks "Read by OCR"': lambda r: replace(r, quality=[x for x in r.quality if "OCR" not in x.topic]),
    "every outstanding lease": lambda r: with_quality(r, quality.OUTSTANDING, ()),
    "every unread row": lambda r: with_quality(r, quality.UNREAD, ()),
}


def test_a_report_that_breaks_a_rule_is_refused_with_the_rule_named(report):
    audit(report)
    for message, break_it in BREAKS.items():
        with pytest.raises(UnsoundReport, match=message):
            audit(break_it(report))


def test_a_deal_stays_sound_as_it_is_read_and_its_certificates_move(acquisition, analyst):
    deal = fill(acquisition, analyst)
    for row in Ledger(acquisition).rows():
        annotations.mark_read(Certificate.unscoped.get(public_id=row.certificate.id), row.key, analyst)
    annotations.record_reading(deal.asserted, "base-rent", analyst, "", Basis.DECLINES, "Struck out")
    certificate_for(deal.clear.lease, {"base-rent": "9.00"}, signed=False, dated=date(2026, 9, 30))
    certificate_for(deal.to_read.lease, note="We dispute the charges.", kind=CertificateKind.COVER_LETTER)
    certificate_for(deal.outstanding, {"prepaid-rent": "5.00"}, kind=CertificateKind.SELLER)
    Lease.objects.of(acquisition).filter(pk=deal.clerical.lease_id).update(in_file=False)
    for building in (None, *Property.objects.of(acquisition)):
        assert verify(io.BytesIO(exported(acquisition, analyst, "pack", building=building))).is_intact


def test_no_format_writes_an_unsound_report(report):
    for kind in set(Format) - {Format.ABSTRACT}:
        with pytest.raises(UnsoundReport):
            write_export(kind, with_balances_added_to_rent(report), [], io.BytesIO())
