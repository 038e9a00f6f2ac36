import pytest

from reading.statements.records import CertificateKind
from review.models import DeliveryTerms
from tests.factories import certificate_for, lease_in


@pytest.fixture
def leases(acquisition):
    """Of 2,000 sq ft each. Alder Court has a return and a seller's certificate, and Birch Plaza nothing."""
    leases = [lease_in(acquisition, building=name) for name in ["Alder Court"] * 2 + ["Birch Plaza"] * 2]
    certificate_for(leases[0])
    certificate_for(leases[1], kind=CertificateKind.SELLER)
    return leases


def test_a_total_area_below_the_leased_area_of_its_scope_is_refused(as_manager, url, leases):
    terms = {"party": "agreement", "share": "75", "measure": "total-area", "total_area": "5000"}
    assert "leases alone come to 8,000 sq ft" in as_manager.post(url("new-terms"), terms).text
    assert as_manager.post(url("new-terms"), terms | {"scope": leases[0].property.public_id}).status_code == 302


def test_a_total_area_that_the_file_has_outgrown_gives_no_share_above_the_truth(as_manager, url, acquisition, leases):
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, measure="total-area", total_area=317)
    page = as_manager.get(url("coverage"))
    assert page.context["cards"][0]["coverage"].counts[0].percent == 25
    assert "given as 317 sq ft, which is less than the leases come to" in page.text


def test_the_overview_gives_coverages_share_too_where_the_seller_adds_to_it(as_manager, url, acquisition, leases):
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, seller_cap=10)
    assert '<b class="percent">35.0%' in as_manager.get(url("coverage")).text
    assert "25.0% of leased area returned by tenants, 35.0% with the seller" in as_manager.get(url("overview")).text


@pytest.mark.parametrize(
    ("scope", "of_all", "of_alder"),
    [
        ("whole", "Target 75% (", "Target 75% of the whole acquisition ("),
        ("each", "Target 75% of each property (", "Target 75% ("),
        ("alder", None, "Target 75% ("),
        ("birch", None, None),
    ],
)
def test_the_target_is_always_one_that_the_terms_state(as_manager, url, acquisition, leases, scope, of_all, of_alder):
    alder = leases[0].property
    building = {"alder": alder, "birch": leases[2].property}.get(scope)
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, building=building, each_property=scope == "each")
    for asked, share, target in (({}, "25.0%", of_all), ({"property": alder.public_id}, "50.0%", of_alder)):
        text = as_manager.get(url("overview"), asked).text
        assert f"{share} of " in text
        assert target in text if target else "Target" not in text


def test_the_whole_acquisitions_total_area_is_not_one_propertys(as_manager, url, acquisition, leases):
    DeliveryTerms.objects.create(acquisition=acquisition, share=75, measure="total-area", total_area=20_000)
    assert "50.0% of leases" in as_manager.get(url("overview"), {"property": leases[0].property.public_id}).text
