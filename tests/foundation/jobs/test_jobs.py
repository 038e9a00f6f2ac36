from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from foundation.jobs import broker
from foundation.jobs.attempt import Attempt, LeaseLost
from foundation.jobs.models import Job, JobState, Worker
from foundation.jobs.queue import enqueue
from foundation.jobs.registry import TASKS
from foundation.jobs.running import drain, run_job
from foundation.jobs.selectors import unserved_queues
from foundation.jobs.sweeper import prune, release_jobs_of, sweep

LONG_AGO = timezone.now() - timedelta(days=30)


def claimed(name="quick", worker="one"):
    enqueue(name, 7)
    return Attempt.claim(Job.objects.get().pk, worker)


def lapse():
    Job.objects.update(leased_until=LONG_AGO, run_after=LONG_AGO)
    sweep()
    Job.objects.update(run_after=LONG_AGO)


def test_every_registered_task_can_be_imported():
    for task in TASKS.values():
        assert callable(import_string(task.run))
        assert not task.give_up or callable(import_string(task.give_up))


def test_a_job_delivered_twice_runs_once(ran):
    enqueue("quick", 7)
    for _ in range(2):
        run_job(Job.objects.get().pk)
    assert ran == ["7"]
    assert Job.objects.get().state == JobState.DONE


def test_a_job_exists_only_if_its_cause_commits(ran):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        enqueue("quick", 7)
        raise ZeroDivisionError
    assert not Job.objects.exists()


def test_the_same_task_waits_once_but_is_queued_again_behind_a_running_one(ran):
    enqueue("quick", 7)
    claimed()
    enqueue("quick", 7)
    assert sorted(Job.objects.values_list("state", flat=True)) == [JobState.QUEUED, JobState.RUNNING]


def test_quick_jobs_pass_older_scans(ran):
    enqueue("slow", "scan")
    enqueue("quick", "recheck")
    drain()
    assert ran == ["recheck", "scan"]


def test_only_one_worker_claims_a_job(ran):
    first = claimed()
    assert Attempt.claim(first.job.pk, "two") is None


def test_the_sweeper_leaves_a_live_lease_alone(ran):
    attempt = claimed()
    sweep()
    assert attempt.renew()


@pytest.mark.parametrize("write", ["writing", "finishing"])
def test_a_worker_that_lost_its_lease_can_write_nothing(ran, write):
    sleeper = claimed()
    lapse()
    successor = Attempt.claim(sleeper.job.pk, "two")
    with pytest.raises(LeaseLost), getattr(sleeper, write)():
        ran.append("stale write")
    with successor.finishing():
        ran.append("fresh write")
    assert ran == ["fresh write"]


def test_a_job_whose_last_write_fails_is_not_done(ran):
    attempt = claimed()
    with pytest.raises(ZeroDivisionError), attempt.finishing():
        raise ZeroDivisionError
    assert Job.objects.get().state == JobState.RUNNING


def test_a_job_that_keeps_failing_gives_up_visibly_without_quoting_the_error(ran):
    enqueue("failing", 7)
    for _ in range(5):
        drain(raise_errors=False)
        Job.objects.update(run_after=LONG_AGO)
    job = Job.objects.get()
    assert (job.state, job.attempts) == (JobState.FAILED, 3)
    assert ran == [("7", "Tried 3 times. It met an unexpected error (ValueError).")]


def test_a_dead_workers_job_is_queued_again_at_once(ran):
    claimed(worker="gone")
    release_jobs_of("gone")
    drain()
    assert ran == ["7"]


def test_stopping_a_worker_costs_its_job_no_attempt(ran):
    claimed().hand_back()
    assert Job.objects.get(state=JobState.QUEUED).attempts == 0


@pytest.mark.parametrize(("backlog", "expected"), [(0, 8), (50, 5), (None, 0)])
def test_overdue_jobs_are_sent_again_sparingly_behind_a_backlog(ran, settings, monkeypatch, backlog, expected):
    for number in range(8):
        enqueue("quick", number)
    sent = []
    settings.REDIS_URL = "redis://unused"
    monkeypatch.setattr(broker, "backlog", lambda queue: backlog)
    monkeypatch.setattr(broker, "send", lambda queue, ids: sent.extend(ids) or True)
    sweep()
    assert not sent
    Job.objects.update(sent_at=LONG_AGO)
    sweep()
    sweep()
    assert len(sent) == expected


def test_old_finished_jobs_are_pruned_and_failed_ones_kept(ran):
    for state in (JobState.DONE, JobState.FAILED):
        Job.objects.create(name="quick", queue="quick", state=state, finished_at=LONG_AGO)
    prune()
    assert Job.objects.get().state == JobState.FAILED


def test_a_queue_is_unserved_once_its_worker_falls_silent(db):
    Worker.objects.create(name="a", queues="quick,reading", seen_at=timezone.now())
    Worker.objects.create(name="b", queues="ocr", seen_at=LONG_AGO)
    assert unserved_queues() == ["ocr"]
