"""The lease papers beside the file and the certificate: on the screens, in the API and in the exports."""

import re
from datetime import date
from html import unescape

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from abstracts.citations import clause_url
from abstracts.models import Lease
from abstracts.services.imports import import_files
from foundation.jobs.running import drain
from reading.values import Value
from review.selectors.ledger import Ledger
from review.services.lease_notes import add_lease_note
from tests.deal import all_text, api_client_of, csv_rows, exported, members_of, sheet_rows, workbook_in
from tests.disclosing import disclosing
from tests.factories import certificate_for, lease_in
from tests.lease_room import import_leases
from tests.three_ways import AS_OF, EXPANSION, ITS_END, PAPERS, PURCHASE, RENT_CLAUSE, UNCITED, leased

NOTE = "Counsel says that it is really $7,777.00."
RIGHTS = [
    ("purchase-right", "Tenant may buy the building.", None),
    ("expansion-right", "Tenant may take the next suite.", None),
    ("exclusive", "Nobody else may sell spectacles.", None),
    ("dispute", "Tenant has sued over the parking.", None),
]


@pytest.fixture
def lease(acquisition):
    return leased(acquisition)


def address(route, acquisition, *records):
    return reverse(route, args=[each.public_id for each in (acquisition, *records)])


def words_on(client, *place):
    response = client.get(address(*place))
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.content.decode().replace("><", "> <"))).split())


def api(user, route, acquisition, **asked):
    return api_client_of(user).get(address(route, acquisition), asked).json()


def test_a_difference_is_on_every_screen_before_any_certificate_is_back(acquisition, manager, client_of, lease):
    for route in ("overview", "exceptions", "lease-differences"):
        words = words_on(client_of(manager), route, acquisition)
        assert "2 differences · 1 lease with papers" in words
        assert "Sep 1, 2026 $5,150.00 $5,000.00 -$150.00 against the lease no certificate yet" in words
        assert "Area in square feet 2,400 2,000 Differs from the lease" in words
    assert "$5,150.00 $5,000.00 -$150.00 against the lease" in words_on(client_of(manager), "lease", acquisition, lease)


def test_leases_imported_after_a_return_stand_beside_it_and_confirm_no_figure_of_their_own(
    acquisition, manager, client_of
):
    import_files(
        acquisition, [("roll.csv", b'Suite,Tenant,Security Deposit\n210,"Marsh Optics, Inc.",9000\n')], manager
    )
    lease = Lease.objects.of(acquisition).get()
    certificate_for(lease)
    acquisition.refresh_from_db()
    import_leases(acquisition, PAPERS, manager, AS_OF)
    drain()
    words = words_on(client_of(manager), "lease", acquisition, lease)
    assert "2,400 no value not stated" in words
    assert "$10,000.00 $9,000.00 -$1,000.00 against the lease $10,000.00" in words
    rows = csv_rows(members_of(exported(acquisition, manager, "pack"))["reports/exceptions.csv"])
    deposits = [(row["Listed as"], row["Lease value"]) for row in rows if row["Item key"] == "security-deposit"]
    assert deposits == [("exception", "10000.00"), ("lease difference", "10000.00")]


def test_a_deal_with_no_lease_papers_hears_nothing_of_them(acquisition, manager, client_of):
    certificate = disclosing(lease := lease_in(acquisition), *RIGHTS)
    places = [("overview",), ("exceptions",), ("disclosures",), ("lease", lease), ("certificate", certificate)]
    for route, *records in places:
        words = words_on(client_of(manager), route, acquisition, *records).lower()
        assert not re.search("lease papers|against the leases|lease, file", words), route
    assert {row["Lease value"] for row in csv_rows(exported(acquisition, manager, "csv"))} == {""}
    assert "Three ways" not in workbook_in(exported(acquisition, manager, "xlsx")).sheetnames


def test_a_difference_is_in_no_total_and_leaves_a_clear_certificate_clear(acquisition, manager, client_of, lease):
    certificate = certificate_for(lease)
    summary = api(manager, "api-exceptions-summary", acquisition)
    assert (summary["lease_differences"], summary["counts"]["clear"]) == (2, 1)
    assert summary["totals"]["monthly_rent_at_issue"]["net"] == "0.00"
    words = words_on(client_of(manager), "certificate", acquisition, certificate)
    assert words.count("Lease differs") == 1
    assert "Lease $5,150.00 Certified $5,000.00 Roll or abstract $5,000.00" in words


def test_a_certificate_has_the_leases_rent_for_its_own_date(acquisition, lease):
    certificate_for(lease, {"base-rent": "5321.00"}, dated=date(2027, 7, 2))
    assert Ledger(acquisition).rows()[0].lease.value == Value.of_cents(532100)


def test_a_lease_value_links_to_its_clause_for_the_team_alone(acquisition, manager, viewer, client_of, lease):
    certificate = certificate_for(lease, {"base-rent": "5150.00"})
    link = clause_url(lease.extract.lease_file.in_lease("base-rent").citations[0], acquisition)
    assert RENT_CLAUSE in client_of(manager).get(link).content.decode()
    for route, *records in [("overview",), ("exceptions",), ("lease", lease), ("certificate", certificate)]:
        place = address(route, acquisition, *records)
        linked = [link in client_of(user).get(place).content.decode() for user in (manager, viewer)]
        assert linked == [True, False], route


def test_beside_each_disclosed_right_is_its_clause_or_that_none_was_found(acquisition, manager, client_of, lease):
    certificate = disclosing(lease, *RIGHTS)
    for place in [("certificate", acquisition, certificate), ("exceptions", acquisition)]:
        words = words_on(client_of(manager), *place)
        assert f"Stands in the lease {PURCHASE}" in words
        assert re.search(f"Lapsed in the lease .* ends it. {EXPANSION} .* {ITS_END}", words)
        assert words.count("Not found in the lease papers") == 1
    says = {"purchase-right": "stands", "expansion-right": "lapsed", "exclusive": "not found in the lease papers"}
    rows = api(manager, "api-exceptions-list", acquisition)["results"]
    assert {row["disclosure"]["topic"]: row["in_lease"]["says"] for row in rows if row["in_lease"]} == says
    rows = csv_rows(exported(acquisition, manager, "csv"))
    assert {row["Topic"]: row["Lease value"] for row in rows if row["Topic"]} == says | {"dispute": ""}


def test_another_area_on_a_certificate_stands_beside_the_files_and_the_leases(acquisition, manager, lease):
    disclosing(lease, figures=[("area", "The Premises have 2,400 square feet.", Value.of_count(2400))])
    row, difference, _ = csv_rows(exported(acquisition, manager, "csv", with_notes=False))
    assert (row["Topic"], row["File value"], row["Lease value"]) == ("area", "2000", "2400")
    assert (difference["File value"], difference["Certified value"]) == ("2000", "2400")


def test_the_api_gives_all_three_values_with_the_clause(acquisition, viewer, lease):
    certificate = certificate_for(lease, {"base-rent": "4900.00"})
    area, rent = api(viewer, "api-lease-differences-list", acquisition)["results"]
    assert (area["key"], area["file_minus_lease"], area["certified_value"]) == ("area", None, None)
    assert (rent["in_lease"]["value"], rent["file_value"], rent["certified_value"]) == ("5150.00", "5000.00", "4900.00")
    assert (rent["file_minus_lease"], rent["certificate"]) == ("-150.00", str(certificate.public_id))
    cited = rent["in_lease"]["citations"][0]
    assert (cited["source"], cited["page"], RENT_CLAUSE in cited["quote"]) == ("marsh-lease.txt", 2, True)
    findings = {each["key"]: each["in_lease"] for each in api(viewer, "api-findings-list", acquisition)["results"]}
    assert (findings["base-rent"], findings["prepaid-rent"]) == (rent["in_lease"], None)
    assert api(viewer, "api-lease-differences-list", acquisition, q="nobody")["count"] == 0


def test_the_csv_and_the_workbook_have_the_three_values_and_the_differences_apart(acquisition, manager, lease):
    certificate_for(lease, {"base-rent": "4900.00"})
    titles = ("Listed as", "Lease value", "File value", "Certified value", "Counts toward", "Amount at issue")
    assert [tuple(row[title] for title in titles) for row in csv_rows(exported(acquisition, manager, "csv"))] == [
        ("exception", "5150.00", "5000.00", "4900.00", "monthly rent", "-100.00"),
        ("lease difference", "2400", "2000", "not stated", "", ""),
        ("lease difference", "5150.00", "5000.00", "4900.00", "", ""),
    ]
    book = workbook_in(exported(acquisition, manager, "xlsx"))
    [row], (_, difference) = sheet_rows(book["Three ways"]), sheet_rows(book["File against leases"])
    assert list(row.values())[3:6] == list(difference.values())[3:6] == [5150, 5000, 4900]
    assert (difference["File minus lease"], RENT_CLAUSE in difference["Lease clause"]) == (-150, True)
    assert (len(sheet_rows(book["Exceptions"])), sheet_rows(book["Tracker"])[0]["Lease differences"]) == (1, 2)


def test_the_button_downloads_the_abstract(acquisition, analyst, client_of, lease):
    client = client_of(analyst)
    assert 'value="abstract"' in client.get(address("lease-differences", acquisition)).content.decode()
    response = client.post(address("exports", acquisition), {"format": "abstract"}, follow=True)
    assert "Citations" in workbook_in(response.getvalue()).sheetnames


def test_a_propertys_export_has_no_difference_of_another(acquisition, manager, lease):
    other = lease_in(acquisition, building="Birch Row").property
    assert "Marsh" not in all_text(exported(acquisition, manager, "pack", building=other))


def test_a_note_is_shown_as_a_note_to_the_team_and_changes_no_value(acquisition, analyst, viewer, client_of, lease):
    certificate = certificate_for(lease, {"base-rent": "4900.00"})
    before = csv_rows(exported(acquisition, analyst, "csv"))
    client_of(analyst).post(address("lease-note", acquisition, lease), {"key": "base-rent", "text": NOTE})
    for route, *records in [("lease", lease), ("certificate", certificate), ("lease-differences",)]:
        seen = [NOTE in words_on(client_of(user), route, acquisition, *records) for user in (analyst, viewer)]
        assert seen == [True, False], route
    after = csv_rows(exported(acquisition, analyst, "csv"))
    assert after[-1]["Notes"].startswith(NOTE)
    assert [row | {"Notes": ""} for row in after] == before
    assert [note["text"] for note in api(analyst, "api-lease-notes-list", acquisition)["results"]] == [NOTE]
    noted = [api(user, "api-lease-differences-list", acquisition)["results"][1]["notes"] for user in (analyst, viewer)]
    assert noted == [[NOTE], []]


@pytest.mark.parametrize(("key", "text", "cause"), [("area", " ", "is empty"), ("colour", "Blue", "no such term")])
def test_a_bad_note_is_refused_with_its_cause(acquisition, analyst, client_of, lease, key, text, cause):
    sent = {"key": key, "text": text}
    response = client_of(analyst).post(address("lease-note", acquisition, lease), sent, follow=True)
    assert (cause in response.content.decode(), lease.notes.count()) == (True, 0)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "pdf", "pack"])
def test_an_outsiders_copy_has_the_clauses_that_it_cites_and_no_other_word_of_the_lease(acquisition, manager, kind):
    lease = leased(acquisition, from_lease=["security-deposit"])
    disclosing(lease, RIGHTS[0], boxes={"security-deposit": "9000.00"})
    add_lease_note(lease, "base-rent", manager, NOTE)
    copy = all_text(exported(acquisition, manager, kind, with_notes=False))
    cited = [RENT_CLAUSE, PURCHASE, "paid a deposit of $10,000.00"]
    uncited = [UNCITED, EXPANSION, ITS_END, "63,852", "5321", "option to renew", "Oake", NOTE]
    assert [words for words in (*cited, *uncited) if words in copy] == cited
