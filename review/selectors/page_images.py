"""Page images, drawn once. They are kept in memory alone, so none outlives its acquisition on a disk or in a backup."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable

from certificates import intake
from certificates.models import Document

MOST_BYTES = 96 * 1024**2


class RecentImages:
    """The most recently asked for, up to a size in all."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._images: OrderedDict[Hashable, bytes] = OrderedDict()
        self._looking, self._drawing = threading.Lock(), threading.Lock()

    def get(self, key: Hashable, draw: Callable[[], bytes | None]) -> bytes | None:
        if image := self._find(key):
            return image
        # One at a time: people who open the same page wait for one drawing, and the other pages keep a core.
        with self._drawing:
            return self._find(key) or self._keep(key, draw())

    def _find(self, key: Hashable) -> bytes | None:
        with self._looking:
            if key in self._images:
                self._images.move_to_end(key)
            return self._images.get(key)

    def _keep(self, key: Hashable, image: bytes | None) -> bytes | None:
        if image:
            with self._looking:
                self._images[key] = image
                size = sum(map(len, self._images.values()))
                while size > self.most_bytes:
                    size -= len(self._images.popitem(last=False)[1])
        return image


_RECENT = RecentImages(MOST_BYTES)


def page_image_of(document: Document, number: int) -> bytes | None:
    """None where the document has no such page, or the page is only text."""

    def draw() -> bytes | None:
        stored = document.pages.filter(number=number).first()
        return intake.page_image(document.content(), stored.page) if stored else None

    return _RECENT.get((document.public_id, number), draw)
