"""The report of a run with no database."""

from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from certificates.compared import placed
from certificates.pipeline import compare
from certificates.rulebook import recheck
from certificates.standing import Standing
from reading.catalogue import Total, default_catalogue
from reading.statements.records import CertificateKind
from review.reports import quality
from review.reports.audit import audit
from review.reports.comparison import Comparison
from tests.factories import DATA


@pytest.fixture(scope="module")
def packet():
    return next(compare([DATA / "packet.txt"], reader="columns"))


def version(packet, **header):
    statements = replace(packet.statements, header=replace(packet.statements.header, **header))
    return replace(packet, statements=statements, fingerprint=(str(header), 0))


def report_of(*results, leases=()):
    report = Comparison(list(placed(results, default_catalogue())), leases, default_catalogue()).report(
        datetime(2026, 10, 1, tzinfo=UTC)
    )
    audit(report)
    return report


def named(report, topic):
    return next(line.names for line in report.quality if line.topic.startswith(topic))


def test_a_lease_counts_once_whatever_its_versions_and_copies(packet):
    earlier, draft = version(packet, dated=date(2026, 1, 1)), version(packet, kind=CertificateKind.DRAFT, signed=False)
    report = report_of(earlier, packet, packet, draft, leases=[packet.file])
    assert {row.certificate.dated for row in report.rows} == {date(2026, 9, 14)}
    assert len(report.rows) == len(report_of(packet).rows)
    assert report.totals[Total.BALANCES].net == -54000


def test_a_later_unsigned_version_is_listed_and_not_counted(packet):
    report = report_of(packet, version(packet, signed=False, dated=date(2026, 9, 30)))
    assert {(row.certificate.standing, row.certificate.in_totals) for row in report.rows} == {
        (Standing.RETURNED, True),
        (Standing.UNSIGNED, False),
    }
    assert report.totals[Total.BALANCES].net == -54000


def test_a_draft_is_named_and_leaves_its_lease_outstanding(packet):
    report = report_of(version(packet, kind=CertificateKind.DRAFT, signed=False))
    assert report.rows == []
    assert named(report, "Drafts") == ("Marrowgate Physiotherapy LLC (Suite 240), packet.txt",)
    assert named(report, quality.OUTSTANDING) == ("Marrowgate Physiotherapy LLC (Suite 240), draft only",)


def test_refusals_unmatched_certificates_and_fallbacks_are_named(packet):
    unread = replace(packet, file=None, check=recheck(packet.statements, None, None, default_catalogue()))
    report = report_of(unread, *compare([("empty.pdf", b"")]))
    assert named(report, quality.REFUSED) == ("empty.pdf: The file is empty.",)
    assert len(named(report, quality.UNMATCHED)) == 1
    assert named(report, quality.FALLBACKS)[0].endswith("There was no reading, so the box is taken.")
