import os
import pickle
import signal
import sys
import time

import pytest

from reading.intake.refusal import Refused, check_size
from reading.intake.side_process import Failed, SideProcess, TooSlow


@pytest.fixture
def side():
    process = SideProcess(seconds=60)
    yield process
    process.stop()


def test_one_other_process_does_all_the_work_and_outlives_a_refusal(side):
    first = side.run(os.getpid)
    with pytest.raises(Refused) as refused:
        side.run(check_size, 0)
    assert refused.value.reason == "The file is empty."
    assert side.run(os.getpid) == first != os.getpid()


@pytest.mark.parametrize(("work", "cause"), [((os.abort,), "it crashed"), ((int, "x"), "ValueError: invalid literal")])
def test_a_failure_names_its_cause_and_the_next_work_is_done(side, work, cause):
    with pytest.raises(Failed, match=cause):
        side.run(*work)
    assert side.run(abs, -1) == 1


def test_a_hang_is_ended_and_the_next_work_is_done(side):
    side.seconds = 0.2
    with pytest.raises(TooSlow):
        side.run(time.sleep, 60)
    side.seconds = 60
    assert side.run(abs, -1) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_a_hang_ends_itself_when_no_parent_keeps_the_time(side):
    child = side._running()
    pickle.dump((time.sleep, (60,), 0.1), child.stdin)
    child.stdin.flush()
    assert child.wait(30) == -signal.SIGALRM
