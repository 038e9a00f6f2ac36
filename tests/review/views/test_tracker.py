from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from abstracts.models import Lease
from reading.statements.records import CertificateKind
from tests.factories import AcquisitionFactory, certificate_for, lease_in


@pytest.fixture
def leases(acquisition, analyst):
    late = lease_in(acquisition, "9", "Zinnia Florist", 900, due_on=date(2020, 1, 1), assignee=analyst)
    back = lease_in(acquisition, "10", "Maple Grocery", 9000, is_major=True)
    certificate_for(back, {"base-rent": "4900.00"})
    return late, back, lease_in(acquisition, "1", "Aspen Law", None, building="Birch Plaza")


def tenants(client, url, **asked):
    return [row.place.tenant[0] for row in client.get(url("tracker"), asked).context["page"]]


@pytest.mark.parametrize(
    ("asked", "initials"),
    [
        ({}, "ZMA"),
        ({"sort": "tenant"}, "AMZ"),
        ({"sort": "area"}, "ZMA"),
        ({"sort": "-area"}, "MZA"),
        ({"sort": "-suite"}, "AMZ"),
        ({"sort": "nonsense", "page": "x", "status": "y"}, "ZMA"),
        ({"status": "overdue"}, "Z"),
        ({"status": "outstanding"}, "ZA"),
        ({"status": "exceptions"}, "M"),
        ({"major": "1"}, "M"),
        ({"assignee": "nobody"}, "MA"),
        ({"q": "GROC 10"}, "M"),
    ],
)
def test_the_address_holds_the_sorting_and_the_filters(as_analyst, url, leases, asked, initials):
    assert tenants(as_analyst, url, **asked) == list(initials)


def test_it_can_be_narrowed_to_a_property_of_this_acquisition_only(as_analyst, url, leases):
    assert tenants(as_analyst, url, property=leases[2].property.public_id) == ["A"]
    elsewhere = lease_in(AcquisitionFactory()).property
    assert as_analyst.get(url("tracker"), {"property": elsewhere.public_id}).status_code == 404


def entered(acquisition, column):
    return list(Lease.objects.of(acquisition).order_by("id").values_list(column, flat=True))


def test_dates_are_set_for_the_ticked_leases_and_an_empty_field_changes_nothing(as_analyst, url, acquisition, leases):
    as_analyst.post(url("track-many"), {"lease": [leases[0].public_id], "requested_on": "2019-12-01"})
    assert entered(acquisition, "requested_on") == [date(2019, 12, 1), None, None]
    assert entered(acquisition, "due_on")[0] == date(2020, 1, 1)


def test_all_means_every_lease_that_the_filters_leave(as_analyst, url, acquisition, manager, leases):
    as_analyst.post(url("track-many") + "?status=outstanding", {"which": "all", "assignee": manager.public_id})
    assert entered(acquisition, "assignee") == [manager.pk, None, manager.pk]


@pytest.mark.parametrize(
    ("posted", "cause"),
    [
        ({"due_on": "2026-09-01"}, "Tick at least one lease."),
        ({"which": "all"}, "Enter a date"),
        ({"which": "all", "requested_on": "2026-09-02", "due_on": "2026-09-01"}, "due before it was requested"),
    ],
)
def test_a_bad_bulk_entry_is_refused_with_its_cause(as_analyst, url, leases, posted, cause):
    assert cause in as_analyst.post(url("track-many"), posted, follow=True).text


def test_going_back_never_leaves_the_site(as_analyst, url):
    assert as_analyst.post(url("track-many"), {"back": "//example.com/"}).url == url("tracker")


def test_one_leases_page_can_clear_a_date_and_log_a_contact(as_analyst, url, acquisition, leases):
    as_analyst.post(url("lease", leases[0]), {"is_major": "on"})
    as_analyst.post(url("contact", leases[0]), {"contacted_on": "2020-01-05", "text": "Left a message."})
    assert (entered(acquisition, "due_on")[0], entered(acquisition, "is_major")[0]) == (None, True)
    assert "Left a message." in as_analyst.get(url("tracker")).text


def test_the_sellers_sheet_sets_dates_and_says_what_it_left_out(as_analyst, url, acquisition, leases):
    sheet = SimpleUploadedFile("s.csv", b"Suite,Sent,Received\n10,2020-08-24,2020-09-02\n77,2020-08-24,\n")
    page = as_analyst.post(url("seller-sheet"), {"sheet": sheet}).text
    assert entered(acquisition, "requested_on") == [None, date(2020, 8, 24), None]
    assert leases[1].certificates.get().received_on == date(2020, 9, 2)
    assert "row 3: left out, because no lease in the file fits" in page


@pytest.mark.parametrize(
    ("kind", "shown"), [(CertificateKind.DRAFT, "No differences"), (CertificateKind.RETURN, "CLEAR")]
)
def test_only_a_return_is_shown_as_clear(as_analyst, url, acquisition, kind, shown):
    certificate_for(lease_in(acquisition), kind=kind, signed=kind is CertificateKind.RETURN)
    rows = as_analyst.get(url("tracker")).content.decode().split("<tbody")[1]
    assert [words for words in ("No differences", "CLEAR") if f">{words}<" in rows] == [shown]
