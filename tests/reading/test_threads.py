import threading

import pytest

from reading.threads import in_order, thread_count


def test_results_keep_their_order_when_a_later_one_ends_first():
    second_ended = threading.Event()

    def work(number):
        if number == 0:
            assert second_ended.wait(30)
        second_ended.set()
        return number * 10

    assert list(in_order(work, range(5), threads=2)) == [0, 10, 20, 30, 40]


def test_only_enough_is_taken_to_keep_the_threads_busy():
    numbers = iter(range(100))
    assert next(in_order(str, numbers, threads=2)) == "0"
    assert next(numbers) <= 5


@pytest.mark.parametrize(("setting", "counts"), [("3", {3}), ("0", {1, 2, 3, 4}), ("many", {1, 2, 3, 4})])
def test_the_setting_gives_the_threads_where_it_is_a_count(monkeypatch, setting, counts):
    monkeypatch.setenv("OMP_NUM_THREADS", setting)
    assert thread_count() in counts
