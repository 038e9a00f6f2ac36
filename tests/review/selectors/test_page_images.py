import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from reading.intake import Refused
from review.selectors.page_images import FAILURE_KEPT_SECONDS, DrawingBusy, RecentImages


def test_the_image_least_lately_asked_for_gives_way_when_the_size_is_reached():
    images, drawn = RecentImages(most_bytes=10), []
    for page in "abacab":
        assert images.get(page, lambda page=page: drawn.append(page) or page.encode() * 5) == page.encode() * 5
    assert drawn == list("abcb")


def test_an_image_larger_than_the_whole_is_still_given():
    assert RecentImages(most_bytes=1).get("page", lambda: b"large") == b"large"


def test_people_who_open_one_page_together_wait_for_one_drawing():
    images, drawn = RecentImages(most_bytes=10), []

    def draw():
        drawn.append(time.sleep(0.05))
        return b"image"

    with ThreadPoolExecutor(4) as people:
        assert set(people.map(lambda _: images.get("page", draw), range(4))) == {b"image"}
    assert len(drawn) == 1


def test_nobody_waits_behind_a_drawing_that_hangs_and_pages_already_drawn_are_still_given():
    images, started, released = RecentImages(most_bytes=10, patience=0.05), threading.Event(), threading.Event()
    images.get("drawn", lambda: b"one")
    with ThreadPoolExecutor(1) as person:
        person.submit(images.get, "bad", lambda: started.set() or (released.wait(20) and None))
        started.wait(20)
        with pytest.raises(DrawingBusy):
            images.get("other", lambda: b"two")
        assert images.get("drawn", lambda: b"again") == b"one"
        released.set()
    assert images.get("other", lambda: b"two") == b"two"


def test_a_page_that_failed_is_tried_again_only_later(monkeypatch):
    def fail():
        raise Refused("It hung.")

    images = RecentImages(most_bytes=10)
    for draw in (fail, lambda: b"image"):
        with pytest.raises(Refused, match="It hung"):
            images.get("page", draw)
    later = time.monotonic() + FAILURE_KEPT_SECONDS + 1
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert images.get("page", lambda: b"image") == b"image"
