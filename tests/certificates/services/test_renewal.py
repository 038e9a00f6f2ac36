import re
from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from abstracts.services.imports import import_files
from certificates import rulebook
from certificates.models import Certificate, Check, DocumentPage, DocumentStatus, ReaderStatus, Reading
from certificates.services import checking, editions, reading
from certificates.services.handling import change_kind, request_reading
from certificates.services.hosted import switch_hosted
from certificates.services.uploads import retry
from foundation.jobs.models import Job
from foundation.jobs.running import drain
from foundation.jobs.selectors import unfinished_jobs
from foundation.records.stored import dump
from reading.claims import model
from reading.encoder.base_files import FOLDER_SETTING, REVISION
from reading.encoder.shipped import shipped_hashes
from reading.intake.pages import Origin, Page
from reading.readers import identity, remark_model
from reading.readers.records import Basis
from reading.statements import find_statements
from reading.statements.records import CertificateKind, Header, Note, OtherPaper, Statements, pages_of
from review.selectors.ledger import Ledger
from review.services.annotations import add_note
from tests.factories import certificate_for, lease_in
from tests.model_server import TRUE_REPLY, answer, completion
from tests.packets import SAMPLE, TENANT, packet
from tests.papers import ROLL, Papers

RETURN = f"""TENANT ESTOPPEL CERTIFICATE

{TENANT} ("Tenant") leases Suite 240 at Quillon Yards and certifies:

1. The term expires on June 30, 2030.

2. Monthly base rent is $6,410.00.

3. Landlord holds a security deposit of $12,820.00.
""".encode()
NO_MODEL = "no model, reading code"


@pytest.fixture(autouse=True)
def local_reader(boxes_only, settings):
    settings.READER = "local"


@pytest.fixture
def lose_model(monkeypatch, tmp_path):
    """It gives a function that brings the model back."""

    def lose():
        for task in (remark_model.TASK, model.TASK):
            remark_model.adapted_encoder(task).forget()
        lost.setenv(FOLDER_SETTING, str(tmp_path))
        return lost.undo

    with monkeypatch.context() as lost:
        yield lose


@pytest.fixture
def upgrade(monkeypatch):
    return lambda: monkeypatch.setattr(identity, "READING_REVISION", identity.READING_REVISION + 1)


@pytest.fixture
def overview(acquisition, manager, client_of):
    return lambda: client_of(manager).get(reverse("overview", args=[acquisition.public_id])).text


def supervise(is_starting=True, **options):
    """A supervisor's rounds and a worker's jobs, until they rest."""
    for number in range(8):
        editions.queue_renewals(is_starting and not number)
        if not unfinished_jobs().exists():
            return
        drain(**options)
    pytest.fail("The renewals do not end")


def minutes_pass(minutes):
    ReaderStatus.objects.update(seen_at=timezone.now() - timedelta(minutes=minutes, seconds=1))


def rent_of(certificate):
    certificate.refresh_from_db()
    return certificate.current_check.record.findings[0]


def listed(acquisition):
    return {row.key for row in Ledger(acquisition).rows()}


def find_otherwise(monkeypatch, change):
    monkeypatch.setattr(reading, "find_statements", lambda *given: [change(*find_statements(*given))])


def test_a_stored_reading_names_every_model_though_it_has_no_remark(send):
    stored = send(RETURN, "return.txt").certificates.get().current_reading
    hashes = shipped_hashes()
    named = [f"{task} {hashes[f'{task}.safetensors'][:12]}" for task in ("claims", "remarks")]
    assert all(name in stored.made_with for name in [REVISION[:12], *named])
    assert stored.record.made_with == stored.made_with


def test_with_nothing_changed_nothing_is_queued(returned):
    returned()
    jobs = Job.objects.count()
    supervise()
    assert Job.objects.count() == jobs


def test_what_lacked_the_model_is_read_again_when_it_arrives(returned, send, lose_model, manager, overview):
    bring_back = lose_model()
    certificate, other = returned(), send(RETURN, "return.txt").certificates.get()
    add_note(certificate, "base-rent", manager, "Ask about the amendment")
    supervise()
    assert (rent_of(certificate).verdict, Reading.unscoped.count()) == ("AGREES", 2)
    assert other.current_reading.lacked_model and other.current_reading.made_with.startswith(NO_MODEL)
    assert "The reading model is missing" in overview() and "2 certificates will then" in overview()
    bring_back()
    minutes_pass(1)
    supervise(is_starting=False)
    assert (rent_of(certificate).verdict, rent_of(certificate).needs_reading) == ("TENANT-ASSERTED", False)
    assert (Reading.unscoped.count(), certificate.checks.count(), certificate.annotations.count()) == (4, 2, 1)
    assert "The reading model" not in overview()


def test_a_new_adapter_has_all_read_again_a_few_at_a_time_with_progress(returned, monkeypatch, overview):
    for suite in ("240", "310", "320"):
        returned(suite=suite)
    monkeypatch.setattr(identity, "shipped_hashes", lambda: shipped_hashes() | {"remarks.safetensors": "f" * 64})
    monkeypatch.setattr(editions, "AT_A_TIME", 2)
    editions.queue_renewals(True)
    editions.queue_renewals(False)
    assert (unfinished_jobs().count(), "0 of 3" in overview()) == (2, True)
    drain()
    assert "2 of 3" in overview()
    supervise(is_starting=False)
    assert all("remarks ffff" in each.current_check.reading.made_with for each in Certificate.unscoped.all())
    assert (Reading.unscoped.count(), "up to date" in overview()) == (6, False)


def test_a_new_rulebook_is_a_recheck_with_no_reading_and_no_model(returned, monkeypatch, lose_model):
    certificate, real = returned(), rulebook.recheck
    lose_model()
    for module in (checking, editions):
        monkeypatch.setattr(module, "RULEBOOK_VERSION", "NEXT")
    monkeypatch.setattr(rulebook, "recheck", lambda *given: replace(real(*given), rulebook_version="NEXT"))
    supervise()
    certificate.refresh_from_db()
    assert (certificate.current_check.rulebook_version, certificate.awaits_model) == ("NEXT", False)
    assert (Reading.unscoped.count(), Check.unscoped.count()) == (1, 2)


@pytest.mark.parametrize("cause", ["an upgrade", "a request"])
def test_a_missing_model_replaces_no_good_reading(returned, lose_model, upgrade, manager, cause):
    certificate = returned()
    bring_back = lose_model()
    (upgrade if cause == "an upgrade" else partial(request_reading, certificate, manager))()
    supervise()
    supervise()
    assert (rent_of(certificate).verdict, certificate.readings.count()) == ("TENANT-ASSERTED", 1)
    bring_back()
    supervise()
    assert (rent_of(certificate).verdict, certificate.readings.count()) == ("TENANT-ASSERTED", 2)


def test_the_setting_for_boxes_alone_undoes_no_models_reading(returned, upgrade, settings):
    certificate = returned()
    settings.READER = "columns"
    upgrade()
    supervise()
    assert (rent_of(certificate).verdict, certificate.readings.count()) == ("TENANT-ASSERTED", 2)


def test_no_row_leaves_the_list_when_a_new_reader_misses_it(acquisition, returned, upgrade, monkeypatch):
    certificate = returned()
    before = listed(acquisition)

    def blind(found):
        items = {key: replace(item, remarks=()) for key, item in found.items.items()}
        return replace(found, items=items, notes=(), header=replace(found.header, kind=CertificateKind.DRAFT))

    find_otherwise(monkeypatch, blind)
    for _ in range(2):
        upgrade()
        supervise()
        rent = rent_of(certificate)
        assert (rent.verdict, rent.needs_reading) == ("AGREES", True)
        assert "An earlier reading had $5,210.00 (asserts)." in rent.reason
        assert any(key.startswith("passage") for key in before) and listed(acquisition) > before


def test_the_same_reading_again_flags_nothing_more(returned, upgrade):
    certificate = returned()
    before = certificate.current_check
    upgrade()
    supervise()
    certificate.refresh_from_db()
    assert certificate.current_check != before and certificate.current_check.record == before.record


def test_a_hosted_claim_stays_and_nothing_is_asked(acquisition, manager, endpoint, send, upgrade, monkeypatch):
    remark = re.search(r"Under .*", SAMPLE)[0]
    endpoint.will_say(completion(TRUE_REPLY | {"base-rent": answer("5210.00", remark=remark, basis="asserts")}))
    switch_hosted(acquisition, True, manager)
    certificate = send(packet()).certificates.get()
    assert rent_of(certificate).basis is Basis.ASSERTS
    assert certificate.current_reading.record.items["base-rent"].reader == "openai"

    def unremarked(found):
        items = {key: replace(item, remarks=()) for key, item in found.items.items()}
        return replace(found, items=items, header=replace(found.header, tenant="Another question LLC"))

    find_otherwise(monkeypatch, unremarked)
    upgrade()
    supervise()
    rent, renewed = rent_of(certificate), certificate.current_reading
    assert (rent.verdict, "The readers differ" in rent.reason) == ("TENANT-ASSERTED", True)
    assert (len(endpoint.requests), renewed.calls, certificate.readings.count()) == (1, 0, 2)


def test_a_reading_that_a_renewal_makes_due_is_not_hosted_either(
    acquisition, manager, endpoint, send, import_roll, lose_model, monkeypatch
):
    def found_as_draft(found):
        return replace(found, header=replace(found.header, kind=CertificateKind.DRAFT))

    import_roll()
    signed = send(RETURN + b"\nSigned: T. Okonkwo, September 14, 2026", "return.txt").certificates.get()
    bring_back = lose_model()
    draft = send(packet()).certificates.get()
    switch_hosted(acquisition, True, manager)
    bring_back()
    find_otherwise(monkeypatch, found_as_draft)
    supervise()
    signed.refresh_from_db()
    assert (signed.current_reading.draft, endpoint.requests) == (draft, [])


def test_a_renewal_that_fails_is_shown_and_waits_for_a_retry(returned, upgrade, monkeypatch, settings, manager):
    certificate, settings.JOB_ATTEMPTS = returned(), 1
    upgrade()
    with monkeypatch.context() as broken:
        find_otherwise(broken, lambda _: 1 / 0)
        supervise(raise_errors=False)
    assert (rent_of(certificate).verdict, certificate.document.status) == ("TENANT-ASSERTED", DocumentStatus.FAILED)
    retry(certificate.document, manager)
    drain()
    supervise()
    assert certificate.readings.count() == 2


def test_workers_of_two_releases_do_not_take_turns(returned, monkeypatch):
    certificate = returned()
    supervise()
    with monkeypatch.context() as newer:
        newer.setattr(identity, "READING_REVISION", identity.READING_REVISION + 1)
        editions.queue_renewals(True)
    drain()  # the older worker takes the job
    assert certificate.readings.count() == 1
    with monkeypatch.context() as newer:
        newer.setattr(identity, "READING_REVISION", identity.READING_REVISION + 1)
        supervise(is_starting=False)
    minutes_pass(1)
    supervise(is_starting=False)
    assert certificate.readings.count() == 2
    minutes_pass(5)  # the newer one has gone for good
    supervise(is_starting=False)
    assert certificate.readings.count() == 3


def test_the_upgrade_marks_the_stored_readings_that_lacked_the_model(returned, send, lose_model, monkeypatch):
    in_the_first_release = "The statement model is not available, so this was found by its label alone."
    monkeypatch.setattr("reading.statements.answers.BY_LABEL", in_the_first_release)
    returned(suite="310")
    lose_model()
    returned()
    send(RETURN, "return.txt")
    Reading._base_manager.update(lacked_model=False)
    import_module("certificates.migrations.0002_editions").mark_readings_that_lacked_the_model(apps, None)
    assert [each.lacked_model for each in Reading.unscoped.order_by("id")] == [False, True, True]


def test_an_unsigned_claim_that_was_put_aside_is_listed_after_the_upgrade(returned):
    returned()
    hidden = returned(dated="2026-09-20").point(signed=False, signed_by_person=True)
    returned(dated="2026-09-25").point(signed=False, signed_by_person=True)
    import_module("certificates.migrations.0003_standings").settle_unsigned_again(apps, None)
    supervise()
    hidden.refresh_from_db()
    assert (hidden.standing, hidden.readings.count()) == ("unsigned", 1)


def test_a_paper_that_was_taken_for_the_return_gives_way_unless_a_person_chose_its_kind(
    acquisition, send, manager, upgrade, monkeypatch
):
    papers = Papers(monkeypatch)
    import_files(acquisition, [("roll.csv", ROLL.encode())], manager)
    signed = send(papers.certificate(dated=date(2026, 9, 1))).certificates.get()
    contents = [papers.certificate(), papers.certificate("200")]
    mistaken, chosen = (send(content).certificates.get() for content in contents)
    change_kind(chosen, CertificateKind.RETURN, manager)
    for content in contents:
        papers.read_otherwise(content, kind=CertificateKind.OTHER_PAPER, paper=OtherPaper.SNDA)
    upgrade()
    supervise()
    stored = Certificate.unscoped.in_bulk()
    assert [stored[each.pk].label for each in (signed, mistaken, chosen)] == ["Returned", "SNDA", "Returned"]


def test_pages_that_were_set_aside_are_read_and_a_paper_among_them_becomes_its_own(
    acquisition, manager, upgrade, monkeypatch
):
    certificate = certificate_for(lease_in(acquisition))
    first = certificate.current_reading.statements
    rider, notice = (Page(number, f"Page {number}: the roof leaks.", Origin.PLAIN) for number in (2, 3))
    for page in (rider, notice):
        stored = {"number": page.number, "sha256": page.sha256, "data": dump(page)}
        DocumentPage.objects.create(acquisition=acquisition, document=certificate.document, **stored)
    found = [
        replace(first, last_page=2, notes=(Note(rider.pin(0, 23)),)),
        Statements(3, 3, Header(CertificateKind.OTHER_PAPER), notes=(Note(notice.pin(0, 23)),)),
    ]
    monkeypatch.setattr(reading, "find_statements", lambda pages, *_: [each for each in found if pages_of(each, pages)])
    for _ in range(2):
        upgrade()
        supervise()
    papers = certificate.document.certificates.order_by("place")
    assert [(each.first_page, each.last_page) for each in papers] == [(1, 2), (3, 3)]
    assert [row.quote[:6] for row in Ledger(acquisition).rows() if row.topic] == ["Page 2", "Page 3"]
