from dataclasses import replace
from unittest import mock

import msgspec
import pytest
from django.core.files.base import ContentFile
from django.db import IntegrityError, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from abstracts.models import Lease
from abstracts.services.acquisitions import request_refresh
from abstracts.services.imports import import_files
from certificates import pipeline
from certificates.models import Certificate, Check, checks
from certificates.services import reading
from certificates.services.handling import move_match, request_reading
from certificates.services.storing import store_check
from certificates.services.uploads import upload
from certificates.services.withdrawal import reinstate, withdraw
from evals.blast import cases
from evals.stored_cases import stored_cases
from foundation.jobs.models import Job, JobState, Queue
from foundation.jobs.running import drain, run_job
from review.selectors.ledger import Ledger
from review.services.annotations import add_note
from tests.factories import AcquisitionFactory
from tests.made_up_returns import ROLL, TENANTS, find_made_up
from tests.packets import rent_roll


@pytest.fixture(autouse=True)
def deal(monkeypatch, import_roll):
    for module in (pipeline, reading, cases):
        monkeypatch.setattr(module, "find_statements", find_made_up)
    import_roll(leases=ROLL.items())


@pytest.fixture
def paper(send):
    return lambda text: send(text.encode()).certificates.get()


def listed(certificate):
    certificate.refresh_from_db()
    return [note.quote for note in certificate.current_check.record.notes]


def lease_at(acquisition, suite):
    return Lease.objects.of(acquisition).get(suite_label=suite, in_file=True)


def test_an_arrival_rechecks_only_those_whose_shared_wording_it_changes_and_decodes_no_other_reading(paper):
    doubts, other = paper("210 roof? mould?"), paper("260 lift? form")
    with mock.patch.object(checks, "load", wraps=checks.load) as load:
        paper("240 roof form")
    assert (listed(doubts), listed(other)) == (["mould?"], ["lift?"])
    assert (doubts.checks.count(), other.checks.count()) == (2, 1)
    decoded = [call.args[0] for call in load.call_args_list]
    assert doubts.current_reading.statements_data in decoded
    assert other.current_reading.statements_data not in decoded


def test_a_note_comes_back_when_the_other_paper_is_withdrawn_and_goes_when_that_is_brought_back(paper, manager):
    doubts, other = paper("210 roof?"), paper("240 roof")
    withdraw(other, manager)
    assert listed(doubts) == ["roof?"]
    reinstate(other, manager)
    drain()
    assert (listed(doubts), doubts.checks.count()) == ([], 2)


def test_a_note_follows_the_other_papers_match(acquisition, paper, manager):
    doubts, other = paper("210 roof?"), paper("240 roof")
    for suite, notes in (("220", ["roof?"]), ("260", []), (None, ["roof?"])):
        move_match(other, suite and lease_at(acquisition, suite), manager)
        assert listed(doubts) == notes


def test_a_note_comes_back_when_the_other_paper_is_read_again_without_its_words(paper, manager, monkeypatch):
    doubts, other = paper("210 roof?"), paper("240 roof")
    monkeypatch.setattr(reading, "find_statements", lambda *given: [replace(find_made_up(*given)[0], wording=())])
    request_reading(other, manager)
    drain()
    assert listed(doubts) == ["roof?"]


def test_a_roll_that_gives_both_leases_one_tenant_brings_the_note_back(paper, import_roll):
    doubts, _ = paper("210 roof?"), paper("240 roof")
    import_roll(leases=(ROLL | {"240": ROLL["210"]}).items())
    assert listed(doubts) == ["roof?"]


def test_a_tenant_renamed_on_both_its_leases_never_passes_for_two(acquisition, paper):
    both = paper("210 roof?"), paper("220 roof?")
    Lease.objects.of(acquisition).filter(suite_label__in=["210", "220"]).update(tenant="Clearsight Eyewear")
    request_refresh(acquisition)
    drain()
    assert [listed(each) for each in both] == [["roof?"], ["roof?"]]
    assert not Check.objects.of(acquisition).exclude(shared_digest="").exists()


def test_a_row_that_somebody_has_annotated_stays(acquisition, paper, analyst):
    doubts = paper("210 roof? mould?")
    [row] = [row for row in Ledger(acquisition).rows() if row.quote == "roof?"]
    add_note(doubts, row.key, analyst, "Asked the seller.")
    paper("240 roof mould")
    assert listed(doubts) == ["roof?"]


def test_a_stored_check_replays_to_the_same_outcome(acquisition, paper):
    paper("210 roof?"), paper("240 roof")
    held, outcomes = stored_cases(acquisition)
    assert cases.replay(held, acquisition.catalogue) == outcomes
    assert cases.replay([msgspec.structs.replace(held[0], shared=())], acquisition.catalogue) != outcomes[:1]


def test_a_check_is_unique_on_its_shared_wording_too(paper):
    paper("240 roof")
    check = paper("210 roof?").current_check
    with pytest.raises(IntegrityError), transaction.atomic():
        store_check(check.reading, check.extract, check.catalogue_version, ["roof"], check.record)


WORDS = st.lists(
    st.tuples(st.sampled_from(["roof", "lift", "mould"]), st.sampled_from(["", "?", "?", "!"])),
    min_size=1,
    unique_by=lambda word: word[0],
)
TEXTS = st.builds(lambda suite, words: " ".join([suite, *map("".join, words)]), st.sampled_from([*TENANTS]), WORDS)


@settings(derandomize=True, deadline=None, max_examples=10, suppress_health_check=list(HealthCheck))
@given(st.lists(TEXTS, min_size=3, max_size=6, unique=True), st.randoms(use_true_random=False))
def test_the_site_and_the_command_list_the_same_notes_in_any_order_of_uploads_jobs_and_withdrawals(
    manager, texts, chance
):
    acquisition = AcquisitionFactory(by=manager)
    import_files(acquisition, [("rent-roll.csv", rent_roll(leases=ROLL.items()))], manager)
    stored = Certificate.objects.of(acquisition).order_by("id")
    waiting = Job.objects.filter(state=JobState.QUEUED).order_by("id").values_list("id", flat=True)
    for text in chance.sample(texts, len(texts)):
        upload(acquisition, ContentFile(text.encode(), f"{texts.index(text)}.txt"), manager)
        drain([Queue.READING])
        for job_id in chance.sample(list(waiting.all()), chance.randint(0, waiting.count())):
            run_job(job_id, raise_errors=True)
        if chance.random() < 0.3:
            turned = chance.choice(list(stored.all()))
            (reinstate if turned.withdrawn else withdraw)(turned, manager)
    drain()

    on_site = {each.document.name: listed(each) for each in stored.filter(withdrawn=False)}
    files = [(f"{n}.txt", text.encode()) for n, text in enumerate(texts) if f"{n}.txt" in on_site]
    leases = [lease.extract.lease_file for lease in Lease.objects.of(acquisition)]
    results = pipeline.compare(files, leases, reader="columns")
    assert on_site == {each.source: [note.quote for note in each.check.notes] for each in results}
