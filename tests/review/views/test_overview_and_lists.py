import re
from datetime import date, timedelta
from html import unescape

import pytest
from django.utils import timezone

from abstracts.models import Acquisition, Membership
from reading.readers.records import Basis
from reading.values.typed import dollars
from review.models import DeliveryTerms
from review.services.annotations import add_note, record_reading, set_follow_up
from tests.factories import certificate_for, lease_in

ABATED = {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}


@pytest.fixture
def returns(acquisition):
    return [
        certificate_for(lease_in(acquisition, tenant="Aspen Law"), {"security-deposit": "9460.00"}, ABATED),
        certificate_for(lease_in(acquisition, tenant="Maple Grocery"), {"base-rent": "5100.00"}),
        certificate_for(lease_in(acquisition, building="Birch Plaza"), {"base-rent": "4950.00"}),
    ]


def test_every_amount_on_the_overview_links_to_the_rows_that_make_it(as_analyst, url, returns):
    links = re.findall(r'href="([^"]*total=[^"]*)">(?:<b>)?([-+]\$[\d,.]+)', as_analyst.get(url("overview")).text)
    assert len(links) >= 10
    for address, amount in links:
        rows = as_analyst.get(unescape(address)).context["rows"]
        assert dollars(sum(row.finding.amount_at_issue for row in rows), signed=True) == amount


def test_each_property_has_its_own_counts_and_totals(as_analyst, url, returns):
    summaries = as_analyst.get(url("overview")).context["summaries"]
    found = [(each.name, counts.returned, [machine.net for machine, _ in sums]) for each, counts, sums in summaries]
    assert found == [("Alder Court", 2, [-110000, -54000]), ("Birch Plaza", 1, [-5000, 0])]


def test_what_is_new_counts_from_the_last_visit_and_survives_a_reload(as_analyst, url, acquisition, analyst, returns):
    left = timezone.now()
    certificate_for(lease_in(acquisition), remarks=ABATED)
    Membership.objects.filter(user=analyst).update(previous_visit_at=left, last_seen_at=left)
    for _ in range(2):
        news = as_analyst.get(url("overview")).context["news"]
        assert (news["arrived"], news["new_rows"]) == (1, 1)


def test_half_an_hour_away_ends_a_visit(as_analyst, url, analyst):
    left = timezone.now() - timedelta(minutes=31)
    Membership.objects.filter(user=analyst).update(last_seen_at=left)
    assert as_analyst.get(url("overview")).context["news"]["since"] == left


def test_an_amount_that_is_unknown_or_not_money_is_given_in_words(as_analyst, url, acquisition):
    certificate_for(lease_in(acquisition), {"base-rent": None, "renewal-options": "2"})
    table = as_analyst.get(url("exceptions")).text.partition("<tbody>")[2].partition("</tbody>")[0]
    assert "unknown" in table and "not money" in table and "$0.00" not in table


def test_the_weekly_call_groups_rows_by_whom_they_wait_on(as_analyst, url, analyst, returns):
    set_follow_up(returns[1], "base-rent", analyst, "tenant", None)
    set_follow_up(returns[1], "base-rent", analyst, "counsel", date(2026, 10, 2))
    set_follow_up(returns[0], "base-rent", analyst, "seller", None)
    groups = [each["group"] for each in as_analyst.get(url("call")).context["rows"]]
    assert groups == [("Waiting on the seller", 1), ("Waiting on counsel", 1), *[("Waiting on nobody yet", 2)] * 2]


def test_the_weekly_call_says_what_came_what_changed_and_what_now_agrees(as_analyst, url, returns, monkeypatch):
    since = timezone.now()
    monkeypatch.setattr("review.views.lists._since", lambda request: since)
    certificate_for(returns[0].lease, {"renewal-options": "2"}, ABATED, dated=date(2026, 9, 20))
    context = as_analyst.get(url("call")).context
    assert context["sizes"] == {"arrived": 1, "new": 1, "gone": 1, "overdue": 0, "notes": 0}
    assert [each["row"].key for each in context["rows"] if each["is_new"]] == ["renewal-options"]
    assert [label for _, label in context["gone"]] == ["Security deposit held by landlord"]


def test_the_weekly_call_counts_changes_from_the_chosen_date(as_analyst, url, returns):
    tomorrow = timezone.localdate() + timedelta(days=1)
    assert as_analyst.get(url("call"), {"since": tomorrow}).context["sizes"]["arrived"] == 0
    assert as_analyst.get(url("call"), {"since": "never"}).context["sizes"]["arrived"] == 3


def test_a_manager_enters_terms_and_moving_the_closing_date_recomputes_them(as_manager, url, acquisition, returns):
    terms = {
        "party": "agreement",
        "share": "75",
        "measure": "leased-area",
        "fresh_days": "30",
        "named": "ASPEN LAW LLC",
    }
    as_manager.post(url("new-terms"), terms)
    assert DeliveryTerms.objects.of(acquisition).get().named_majors.get() == returns[0].lease

    def fresh(**asked):
        return as_manager.get(url("coverage"), asked).context["cards"][0]["coverage"].counts[1].counted

    as_manager.post(url("closing-date"), {"closing": "2026-10-14"})
    assert (fresh(), fresh(closing="2026-10-15")) == (6000, 0)
    assert not re.search(r"satisf|waive|\bmet\b", as_manager.get(url("coverage")).text, re.IGNORECASE)


def test_a_named_major_whom_the_file_lacks_is_refused(as_manager, url, returns):
    terms = {"party": "lender", "share": "75", "measure": "rent", "named": "Aspen Law\nNobody Inc"}
    assert "no tenant named Nobody Inc" in as_manager.post(url("new-terms"), terms).text


def test_an_acquisition_is_created_and_is_deleted_only_by_typing_its_name(as_manager, acquisition):
    overview = as_manager.post("/acquisitions/new/", {"name": "Cedar Park", "review_days": "5"}).url
    assert "Three steps" in as_manager.get(overview).text
    assert "nothing was deleted" in as_manager.post(f"{overview}settings/delete/", {"typed_name": "Cedar"}).text
    home = as_manager.post(f"{overview}settings/delete/", {"typed_name": "Cedar Park"}, follow=True)
    assert "Deleted Cedar Park" in home.text
    assert not Acquisition.objects.filter(name="Cedar Park").exists()


def test_wherever_a_disposition_is_shown_the_analysts_stands_beside_it(as_analyst, url, acquisition, analyst):
    certificate = certificate_for(lease_in(acquisition))
    record_reading(certificate, "base-rent", analyst, "4000", Basis.ASSERTS, "Written in the margin.")
    for address in (url("overview"), url("uploads"), url("lease", certificate.lease)):
        assert "EXCEPTIONS by an analyst" in as_analyst.get(address).text
    for address in (url("tracker"), url("queue") + "?show=all"):
        assert "EXCEPTIONS with the analyst's reading" in as_analyst.get(address).text


def test_a_filter_finds_a_row_by_either_reading_and_each_total_is_of_its_own(as_analyst, url, analyst, returns):
    record_reading(returns[1], "base-rent", analyst, "4700", Basis.ASSERTS, "Written in the margin.")
    record_reading(returns[2], "security-deposit", analyst, "9000", Basis.RECORDS, "It is a nine.")

    def found(**asked):
        context = as_analyst.get(url("exceptions"), asked).context
        return len(context["rows"]), [(machine.net, own.net) for machine, own in context["totals"]]

    assert found(verdict="TENANT-ASSERTED") == (2, [(-120000, -150000), (0, 0)])
    assert found(total="balances") == (2, [(0, 0), (-54000, -154000)])
    assert found(verdict="CLERICAL", direction="up") == (1, [(10000, 0), (0, 0)])
    assert found(verdict="CLERICAL", direction="up", by="analysts") == (0, [(0, 0), (0, 0)])


@pytest.mark.parametrize(
    ("typed", "tenant"),
    [
        ("suite 7210", "Corner Store"),
        ("Ste. #7210", "Corner Store"),
        ("store", "Corner Store"),
        ("nobody known", "Nobody Known LLC"),
    ],
)
def test_search_finds_a_suite_as_the_screen_writes_it_and_an_unmatched_name(
    as_analyst, url, acquisition, typed, tenant
):
    for lease in (lease_in(acquisition, "7210", "Corner Store"), lease_in(acquisition, "7300"), None):
        certificate_for(lease, note="The roof leaks.", acquisition=acquisition)
    rows = as_analyst.get(url("exceptions"), {"q": typed}).context["rows"]
    assert {row.certificate.place.tenant for row in rows} == {tenant}


def test_the_weekly_call_names_the_overdue_and_has_a_clear_certificates_note(as_analyst, url, acquisition, analyst):
    past = timezone.localdate() - timedelta(days=3)
    lease_in(acquisition, tenant="Tardy Tailors", due_on=past)
    lease_in(acquisition, tenant="Prompt Printers", due_on=past + timedelta(days=9))
    add_note(certificate_for(lease_in(acquisition, due_on=past)), "", analyst, "The signer has left the firm.")
    page = as_analyst.get(url("call"))
    assert [lease.place.tenant for lease in page.context["overdue"]] == ["Tardy Tailors"]
    assert "Tardy Tailors" in page.text and "The signer has left the firm." in page.text


@pytest.mark.parametrize("route", ["tracker", "coverage", "call", "exceptions"])
def test_a_printed_page_names_the_deal_and_the_day(as_analyst, url, acquisition, returns, route):
    today = timezone.localdate()
    heading = f'"print-only"><b>{acquisition.name}</b> · as it stood on {today:%b} {today.day}, {today.year}'
    assert heading in as_analyst.get(url(route)).text


def test_no_name_or_quote_can_reverse_the_rest_of_a_page(as_analyst, url, acquisition):
    certificate = certificate_for(lease_in(acquisition, tenant="Evil \u202eLLC"), note="We are owed \u2067\u202e005$.")
    for address in (url("tracker"), url("exceptions"), url("call"), url("certificate", certificate)):
        text = as_analyst.get(address).text
        assert "Evil \u2060LLC" in text and not re.search("[\u202e\u2067]", text)
