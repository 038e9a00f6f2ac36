import pytest

from foundation.jobs import registry
from foundation.jobs.attempt import Attempt
from foundation.jobs.models import Job, JobState, Queue
from foundation.jobs.queue import enqueue, enqueue_each
from foundation.jobs.registry import Task, Turn
from foundation.jobs.running import drain, run_in_turn


@pytest.fixture(autouse=True)
def later_tasks(ran, monkeypatch):
    run = registry.TASKS["quick"].run
    monkeypatch.setitem(registry.TASKS, "lease", Task(run, Queue.QUICK, turn=Turn.LEASES))
    monkeypatch.setitem(registry.TASKS, "roll", Task(run, Queue.QUICK, turn=Turn.ROLLS))


def test_an_earlier_turn_comes_before_age_and_before_the_order_of_the_queues(ran):
    enqueue_each("lease", ["first lease", "second lease"])
    enqueue("roll", "roll")
    enqueue("slow", "return")
    drain()
    assert ran == ["return", "roll", "first lease", "second lease"]


def test_a_broker_that_delivers_a_lease_first_still_has_the_return_read_first(ran):
    enqueue_each("lease", ["first lease", "second lease"])
    enqueue("quick", "return")
    for job in Job.objects.order_by("id"):
        run_in_turn(job.pk, [Queue.QUICK])
    assert ran == ["return", "first lease", "second lease"]


def test_a_job_does_not_give_way_to_work_that_its_worker_would_never_take(ran):
    enqueue("lease", 1)
    attempt = Attempt.claim(Job.objects.get().pk, "one", [Queue.QUICK])
    enqueue("slow", "another lane's")
    attempt.give_way()
    assert attempt.held().get().state == JobState.RUNNING
