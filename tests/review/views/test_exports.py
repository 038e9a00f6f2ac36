import hashlib
import re
from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from abstracts.models import Membership
from foundation.activity.log import activity_of
from foundation.jobs.running import drain
from review.models import ApiToken, Export
from review.services import exports
from tests.deal import SECRETS, all_text, csv_rows, export_of, exported, fill, sheet_rows, workbook_in
from tests.factories import certificate_for

WITH_A_LIST = ["csv", "xlsx", "pdf", "pack"]


@pytest.fixture
def deal(acquisition, analyst):
    return fill(acquisition, analyst)


def at(route, deal, *more):
    return reverse(route, args=[deal.acquisition.public_id, *more])


def newest(deal):
    return Export.objects.of(deal.acquisition).latest("id")


def test_a_download_button_gives_the_file_which_is_stored_with_its_author_time_and_hash(deal, client_of, manager):
    response = client_of(manager).post(at("exports", deal), {"format": "csv"}, follow=True)
    content, export = response.getvalue(), newest(deal)
    assert len(csv_rows(content)) == export.row_count == 14
    assert (export.author, export.sha256, export.size) == (manager, hashlib.sha256(content).hexdigest(), len(content))
    assert f"{export.made_at.year}" in response["Content-Disposition"]
    assert activity_of(deal.acquisition).first().action == "export.made"


@pytest.mark.parametrize("kind", WITH_A_LIST)
def test_the_teams_notes_are_in_the_teams_copy_and_in_no_sellers_or_viewers(deal, client_of, manager, viewer, kind):
    def words(user, **more):
        client_of(user).post(at("exports", deal), {"format": kind, "since": "last", **more})
        drain()
        return all_text(client_of(user).get(at("export-download", deal, newest(deal).public_id)).getvalue())

    team = words(manager)
    assert all(secret in team for secret in SECRETS)
    for copy in (words(manager, for_seller="on"), words(viewer)):
        assert "Anchor Grocers" in copy
        assert not any(secret in copy for secret in (*SECRETS, "counsel"))


def test_an_export_with_notes_does_not_exist_for_a_viewer_even_one_who_made_it(deal, client_of, analyst, outsider):
    hidden, shown = (export_of(deal.acquisition, analyst, "csv", with_notes=flag) for flag in (True, False))
    Membership.objects.filter(user=analyst).update(role="viewer")
    client = client_of(analyst)
    assert list(client.get(at("exports", deal)).context["page"]) == [shown]
    for route in ("export", "export-download"):
        assert client.get(at(route, deal, hidden.public_id)).status_code == 404
        assert client.get(at(route, deal, shown.public_id)).status_code == 200
        assert client_of(outsider).get(at(route, deal, shown.public_id)).status_code == 404


def test_the_next_export_and_the_page_show_what_changed_since(deal, client_of, manager):
    first = export_of(deal.acquisition, manager, "csv")
    certificate_for(deal.clerical.lease, {"base-rent": "5300.00"}, dated=date(2026, 9, 20))
    certificate_for(deal.outstanding, {"renewal-options": "3"})
    book = workbook_in(exported(deal.acquisition, manager, "xlsx", since=first))
    changes = sheet_rows(book["Changes"])
    assert [(row["Tenant"], row["Change"], row["Item"]) for row in changes] == [
        ("Birch Dental", "Changed", "Certificate"),
        ("Elm Tailors", "Changed", "Certificate"),
        ("Birch Dental", "Changed", "Monthly base rent now payable"),
        ("Elm Tailors", "New", "Renewal options remaining"),
        ("Birch Dental", "No longer listed", "Prepaid rent held by landlord"),
    ]
    assert "+$250.00" in changes[2]["Before"] and "+$300.00" in changes[2]["Now"]
    assert [row["Since the earlier export"] for row in sheet_rows(book["Exceptions"])[1:3]] == ["unchanged", "changed"]
    page = client_of(manager).get(at("export", deal, first.public_id)).text
    for text in (page, all_text(exported(deal.acquisition, manager, "pdf", since=first))):
        assert "5 changes since" in text
        assert "Monthly rent at issue: -$950.00 then, -$900.00 now. Balances at issue: unchanged." in text


def test_changes_are_not_shown_against_an_export_of_another_scope(deal, client_of, manager):
    whole = export_of(deal.acquisition, manager, "csv")
    asked = {"format": "csv", "since": whole.public_id, "property": deal.elsewhere.lease.property.public_id}
    assert "only since a finished export of Birch Row" in client_of(manager).post(at("exports", deal), asked).text
    assert newest(deal) == whole


def test_a_long_list_waits_for_a_worker(deal, client_of, manager, monkeypatch):
    monkeypatch.setattr(exports, "MOST_CERTIFICATES_AT_ONCE", 2)
    client = client_of(manager)
    assert "Being made" in client.post(at("exports", deal), {"format": "csv"}, follow=True).text
    assert client.get(at("export-download", deal, newest(deal).public_id)).status_code == 404
    drain()
    assert client.get(at("export-download", deal, newest(deal).public_id)).status_code == 200


def test_a_pack_whose_original_is_lost_fails_with_the_cause(deal, client_of, manager):
    default_storage.delete(deal.clear.document.original.name)
    client_of(manager).post(at("exports", deal), {"format": "pack"})
    drain()
    assert "A stored original is missing" in client_of(manager).get(at("exports", deal)).text


def test_the_verify_page_tells_our_pack_from_anothers_and_from_a_damaged_one(deal, client_of, viewer, monkeypatch):
    def verified(content, key=""):
        asked = {"pack": SimpleUploadedFile("<b>.zip", content), "key": key}
        return client_of(viewer).post(reverse("verify"), asked).text

    ours = exported(deal.acquisition, viewer, "pack")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("ESTOPPEL_SIGNING_KEY", "another installation's")
        theirs = exported(deal.acquisition, viewer, "pack")
    their_key = newest(deal).key_fingerprint
    assert "sealed with this installation&#x27;s own key" in verified(ours)
    assert "issuer is unconfirmed" in verified(theirs)
    assert "sealed with the key that you gave" in verified(theirs, their_key)
    assert "sealed with another key" in verified(ours, their_key)
    assert "FAILED" in verified(ours[:-40])
    assert "all 64 characters" in verified(ours, "abc")


def test_a_token_is_shown_once_kept_hashed_and_revoked_only_by_its_owner(client_of, client, manager, outsider):
    owner = client_of(manager)
    secret = re.search(r"estoppel_[0-9a-f]{64}", owner.post(reverse("tokens"), {"name": "Warehouse"}).text)[0]
    token = ApiToken.objects.get()
    assert secret not in owner.get(reverse("tokens")).text
    assert secret not in str(list(ApiToken.objects.values()))

    def status():
        return client.get("/api/v1/acquisitions/", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert client_of(outsider).post(reverse("revoke-token", args=[token.public_id])).status_code == 404
    assert status() == 200
    owner.post(reverse("revoke-token", args=[token.public_id]))
    assert status() == 401
