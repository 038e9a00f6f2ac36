from datetime import date

import pytest
from lxml import html

from abstracts.models import Lease
from reading.statements.records import CertificateKind
from tests.factories import AcquisitionFactory, certificate_for, lease_in
from tests.pages import fields_of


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
    as_analyst.post(url("tracker"), {"lease": [leases[0].public_id], "requested_on": "2019-12-01"})
    assert entered(acquisition, "requested_on") == [date(2019, 12, 1), None, None]
    assert entered(acquisition, "due_on")[0] == date(2020, 1, 1)


def test_all_means_every_lease_that_the_filters_leave(as_analyst, url, acquisition, manager, leases):
    as_analyst.post(url("tracker") + "?status=outstanding", {"which": "all", "assignee": manager.public_id})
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
    assert cause in as_analyst.post(url("tracker"), posted, follow=True).text


def test_a_refused_bulk_entry_keeps_its_ticks_and_entries(as_analyst, url, acquisition, leases):
    asked = {"lease": [leases[0].public_id, leases[2].public_id], "requested_on": "2026-09-02", "major": "yes"}
    page = as_analyst.post(url("tracker"), asked)
    assert "Zinnia Florist (9) would be due on Jan 1, 2020, before it was requested on Sep 2, 2026" in page.text
    (form,) = html.fromstring(page.text).xpath("//form[@class='ticking']")
    kept = form.form_values()
    assert [value for name, value in kept if name == "lease"] == [str(each) for each in asked["lease"]]
    assert (dict(kept)["requested_on"], dict(kept)["major"]) == ("2026-09-02", "yes")
    assert entered(acquisition, "requested_on") == [None] * 3


def test_going_back_never_leaves_the_site(as_analyst, url, leases):
    asked = {"contacted_on": "2020-01-05", "text": "Rang.", "back": "//example.com/"}
    assert as_analyst.post(url("contact", leases[0]), asked).url == url("lease", leases[0])


def test_an_older_lease_form_keeps_a_colleagues_date_and_names_it_where_both_changed_it(
    as_analyst, as_manager, url, acquisition, leases
):
    address = url("lease", leases[0])
    older = fields_of(as_analyst.get(address), "due_on")
    as_manager.post(address, fields_of(as_manager.get(address), "due_on") | {"due_on": "2020-02-02"})
    as_analyst.post(address, older | {"is_major": "on"})
    assert (entered(acquisition, "due_on")[0], entered(acquisition, "is_major")[0]) == (date(2020, 2, 2), True)
    assert "changed this to Feb 2, 2020" in as_analyst.post(address, older | {"due_on": "2020-03-03"}).text
    assert entered(acquisition, "due_on")[0] == date(2020, 2, 2)


def test_one_leases_page_can_clear_a_date_and_log_a_contact(as_analyst, url, acquisition, leases):
    as_analyst.post(url("lease", leases[0]), {"is_major": "on"})
    as_analyst.post(url("contact", leases[0]), {"contacted_on": "2020-01-05", "text": "Left a message."})
    assert (entered(acquisition, "due_on")[0], entered(acquisition, "is_major")[0]) == (None, True)
    assert "Left a message." in as_analyst.get(url("tracker")).text


@pytest.mark.parametrize(
    ("kind", "shown"), [(CertificateKind.DRAFT, "No differences"), (CertificateKind.RETURN, "CLEAR")]
)
def test_only_a_return_is_shown_as_clear(as_analyst, url, acquisition, kind, shown):
    certificate_for(lease_in(acquisition), kind=kind, signed=kind is CertificateKind.RETURN)
    rows = as_analyst.get(url("tracker")).content.decode().split("<tbody")[1]
    assert [words for words in ("No differences", "CLEAR") if f">{words}<" in rows] == [shown]
