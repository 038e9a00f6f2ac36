import pytest

from foundation.jobs import registry
from foundation.jobs.models import Queue

calls = []


def succeed(attempt):
    calls.append(attempt.subject)


def explode(attempt):
    raise ValueError("the tenant's confidential words")


def give_up(subject, reason):
    calls.append((subject, reason))


@pytest.fixture
def ran(db, monkeypatch, settings):
    """Registers small tasks, and lists their calls."""
    calls.clear()
    monkeypatch.setitem(registry.TASKS, "quick", registry.Task(f"{__name__}.succeed", Queue.QUICK))
    monkeypatch.setitem(registry.TASKS, "slow", registry.Task(f"{__name__}.succeed", Queue.OCR))
    failing = registry.Task(f"{__name__}.explode", Queue.QUICK, f"{__name__}.give_up")
    monkeypatch.setitem(registry.TASKS, "failing", failing)
    return calls
