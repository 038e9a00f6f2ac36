from datetime import date
from decimal import Decimal

import pytest

from abstracts.models import Property
from certificates.services.handling import supply_date
from reading.readers.records import Basis
from reading.statements.records import CertificateKind
from review.models import DeliveryTerms, Measure
from review.selectors.coverage import coverage_of
from review.selectors.ledger import Ledger
from review.services.annotations import mark_read, record_reading
from tests.factories import certificate_for, lease_in

CLOSING = date(2026, 10, 1)


def counted(acquisition, **terms):
    DeliveryTerms.objects.of(acquisition).delete()
    DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75), **terms)
    return list(coverage_of(Ledger(acquisition), CLOSING))


def weights(counts):
    return [count.counted for count in counts]


@pytest.mark.parametrize(
    ("measure", "percent"), [(Measure.LEASED_AREA, "76.0"), (Measure.TOTAL_AREA, "53.1"), (Measure.RENT, "50.0")]
)
def test_one_building_gives_three_shares_by_the_three_measures(acquisition, measure, percent):
    certificate_for(lease_in(acquisition, area=7600))
    lease_in(acquisition, area=2400)
    Property.objects.of(acquisition).update(total_area=14300)
    assert counted(acquisition, measure=measure)[0].counts[0].percent == Decimal(percent)


def test_an_unknown_total_area_gives_no_share_at_all(acquisition):
    certificate_for(lease_in(acquisition))
    [coverage] = counted(acquisition, measure=Measure.TOTAL_AREA)
    assert (coverage.whole, coverage.counts) == (None, ())


def test_drafts_and_unsigned_returns_deliver_nothing(acquisition):
    certificate_for(lease_in(acquisition), kind=CertificateKind.DRAFT)
    certificate_for(lease_in(acquisition), signed=False)
    assert weights(counted(acquisition)[0].counts) == [0, 0, 0]


def test_a_clear_certificate_counts_at_the_last_level_once_its_statement_has_been_read(acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition), note="The roof leaks.")
    assert weights(counted(acquisition)[0].counts) == [2000, 2000, 0]
    mark_read(certificate, Ledger(acquisition).rows()[0].key, analyst)
    assert weights(counted(acquisition)[0].counts) == [2000, 2000, 2000]


def test_an_analysts_reading_and_signing_date_count_beside_the_machines(acquisition, analyst):
    misread = certificate_for(lease_in(acquisition, area=1000), {"base-rent": "8000.00"})
    record_reading(misread, "base-rent", analyst, "5000", Basis.RECORDS, "It is a 5.")
    supply_date(certificate_for(lease_in(acquisition, area=200), dated=None), date(2026, 9, 20), analyst)
    [coverage] = counted(acquisition, fresh_days=30)
    assert weights(coverage.counts) == [1200, 1000, 0]
    assert weights(coverage.own_counts)[:2] == [1200, 1200]
    assert coverage.own_counts[2].counted >= 1000


def test_majors_are_those_marked_named_or_large_enough(acquisition):
    marked, large, named = lease_in(acquisition, is_major=True), lease_in(acquisition, area=9000), lease_in(acquisition)
    lease_in(acquisition, area=8999)
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, major_area=9000).named_majors.add(named)
    assert Ledger(acquisition).majors == {marked.pk, large.pk, named.pk}


def test_terms_for_each_property_are_counted_apart(acquisition):
    certificate_for(lease_in(acquisition, building="Alder Court"))
    outstanding = lease_in(acquisition, building="Birch Plaza")
    alder, birch = counted(acquisition, each_property=True)
    assert (alder.scope, alder.counts[0].percent, alder.fewest) == ("Alder Court", 100, [])
    assert [holding.lease_id for holding in birch.fewest] == [outstanding.pk]
