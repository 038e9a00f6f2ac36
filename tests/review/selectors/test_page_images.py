import time
from concurrent.futures import ThreadPoolExecutor

from review.selectors.page_images import RecentImages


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
