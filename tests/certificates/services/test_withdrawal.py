from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.urls import reverse

from certificates.models import Arrival, Certificate, Document
from certificates.services import reading
from certificates.services.uploads import upload
from certificates.services.withdrawal import reinstate, reinstate_document, withdraw, withdraw_document
from foundation.jobs.running import drain
from tests.packets import packet, zipped

GOOD, OTHER, WRONG = (packet(suite=suite, tenant=f"Tenant {suite} LLC") for suite in ("110", "120", "900"))
WHOLE = zipped({"good.txt": GOOD, "other.txt": OTHER, "wrong.txt": WRONG})


@pytest.fixture
def in_view(acquisition):
    """The suites whose certificates count."""

    def suites():
        drain()
        counting = Certificate.objects.of(acquisition).filter(standing="returned", document__withdrawn=False)
        return sorted(suite[-3:] for suite in counting.values_list("suite", flat=True))

    return suites


@pytest.fixture
def two_in_one(send, monkeypatch):
    find = reading.find_statements
    monkeypatch.setattr(reading, "find_statements", lambda *given: find(*given) * 2)
    return send(GOOD, "both.txt")


def test_uploading_a_withdrawn_file_again_brings_it_back(send, manager, in_view):
    withdraw_document(send(GOOD), manager)
    withdraw(send(OTHER).certificates.get(), manager)
    assert in_view() == []
    send(GOOD), send(OTHER)
    assert in_view() == ["110", "120"]


def test_a_zip_sent_again_without_its_wrong_file_brings_back_the_good_ones(send, manager, in_view):
    withdraw_document(send(WHOLE, "batch.zip"), manager)
    assert in_view() == []
    mended = send(zipped({"good.txt": GOOD, "other.txt": OTHER}), "batch.zip")
    assert in_view() == ["110", "120"]
    withdraw_document(mended, manager)
    assert in_view() == []


@pytest.mark.parametrize("from_its_own_screen", [False, True])
def test_bringing_back_a_zip_leaves_out_what_was_withdrawn_separately(send, manager, in_view, from_its_own_screen):
    archive = send(WHOLE, "batch.zip")
    wrong = archive.members.get(name="wrong.txt")
    withdraw(wrong.certificates.get(), manager) if from_its_own_screen else withdraw_document(wrong, manager)
    withdraw_document(archive, manager)
    reinstate_document(archive, manager)
    assert in_view() == ["110", "120"]


def test_a_file_withdrawn_separately_stays_so_when_another_zip_holds_it(send, manager, in_view):
    withdraw_document(send(WRONG, "wrong.txt"), manager)
    assert "wrong.txt stays withdrawn" in send(WHOLE, "batch.zip").reason
    assert in_view() == ["110", "120"]


@pytest.mark.parametrize("order", [(WHOLE, GOOD), (GOOD, WHOLE)], ids=["in the ZIP first", "alone first"])
def test_withdrawing_a_zip_leaves_a_file_that_was_also_uploaded_alone(send, manager, in_view, order):
    sent = {content: send(content) for content in order}
    withdraw_document(sent[WHOLE], manager)
    assert in_view() == ["110"]


def test_one_file_of_a_withdrawn_zip_can_be_brought_back(send, manager, in_view):
    archive = send(WHOLE, "batch.zip")
    withdraw_document(archive, manager)
    reinstate_document(archive.members.get(name="good.txt"), manager)
    reinstate(archive.members.get(name="other.txt").certificates.get(), manager)
    assert in_view() == ["110", "120"]


def test_a_zip_withdrawn_before_it_is_unpacked_brings_nothing_into_view(acquisition, manager, in_view):
    archive = upload(acquisition, ContentFile(WHOLE, "batch.zip"), manager).document
    withdraw_document(archive, manager)
    assert in_view() == []
    reinstate_document(archive, manager)
    assert in_view() == ["110", "120", "900"]


def test_a_certificate_withdrawn_from_its_own_screen_is_under_withdrawn(acquisition, manager, client_of, send, request):
    alone, both = send(OTHER, "alone.txt"), request.getfixturevalue("two_in_one")
    client, withdrawn = client_of(manager), [alone.certificates.get(), both.certificates.get(place=1)]
    for certificate in withdrawn:
        client.post(reverse("withdraw-certificate", args=[acquisition.public_id, certificate.public_id]))
    shown = client.get(reverse("uploads", args=[acquisition.public_id]), {"show": "withdrawn"})
    assert (list(shown.context["page"]), shown.context["counts"]["withdrawn"]) == ([both, alone], 2)
    assert shown.text.count(">Bring back<") == 2


def test_bringing_back_one_certificate_of_a_withdrawn_file_leaves_out_its_others(manager, two_in_one):
    withdraw_document(two_in_one, manager)
    reinstate(two_in_one.certificates.get(place=1), manager)
    assert [each.withdrawn for each in two_in_one.certificates.order_by("place")] == [True, False]


def test_what_an_earlier_release_withdrew_keeps_its_cause(acquisition, send, manager, in_view):
    archive = send(WHOLE, "batch.zip")
    withdraw_document(archive.members.get(name="wrong.txt"), manager)
    withdraw_document(archive, manager)
    reinstate_document(archive.members.get(name="other.txt"), manager)
    alone = send(packet(suite="130", tenant="Tenant 130 LLC"))
    withdraw(alone.certificates.get(), manager)
    Arrival._base_manager.all().delete()
    Document.objects.of(acquisition).update(withdrawn_itself=False, withdrawn_places=[])
    Document.objects.of(acquisition).filter(pk=alone.pk).update(withdrawn=False)

    import_module("certificates.migrations.0007_first_arrivals").record_what_is_known(apps, None)
    assert Document.objects.of(acquisition).get(pk=alone.pk).withdrawn_places == [0]
    reinstate_document(archive, manager)
    assert in_view() == ["110", "120"]
    withdraw_document(archive, manager)
    assert in_view() == ["120"]
