"""Page images, drawn once. They are kept in memory alone, so none outlives its acquisition on a disk or in a backup."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from abstracts.models import LeaseDocument, Membership
from certificates.models import Document
from reading import intake

MOST_BYTES = 96 * 1024**2
PATIENCE_SECONDS = 3.0
FAILURE_KEPT_SECONDS = 600.0


class DrawingBusy(Exception):
    """One page is taking long. Requests that waited behind it would use up the site's threads."""


class RecentImages:
    """The most recently asked for, up to a size in all."""

    def __init__(self, most_bytes: int, patience: float = PATIENCE_SECONDS) -> None:
        self.most_bytes, self.patience = most_bytes, patience
        self._images: OrderedDict[Hashable, bytes] = OrderedDict()
        self._failures: dict[Hashable, tuple[float, str]] = {}  # until when, and why
        self._looking, self._drawing = threading.Lock(), threading.Lock()
        self._drawing_since = time.monotonic()

    def get(self, key: Hashable, draw: Callable[[], bytes | None]) -> bytes | None:
        """Raises DrawingBusy, or the Refused of this page's latest drawing, so that a reload does not repeat a hang."""
        if image := self._find(key):
            return image
        # One at a time: people who open the same page wait for one drawing, and the other pages keep a core.
        while not self._drawing.acquire(timeout=self.patience / 10):
            if time.monotonic() - self._drawing_since > self.patience:
                raise DrawingBusy
        try:
            self._drawing_since = time.monotonic()
            return self._find(key) or self._keep(key, self._drawn(key, draw))
        finally:
            self._drawing.release()

    def _drawn(self, key: Hashable, draw: Callable[[], bytes | None]) -> bytes | None:
        try:
            return draw()
        except intake.Refused as refused:
            with self._looking:
                self._failures[key] = (time.monotonic() + FAILURE_KEPT_SECONDS, refused.reason)
            raise

    def _find(self, key: Hashable) -> bytes | None:
        with self._looking:
            self._failures = {page: kept for page, kept in self._failures.items() if kept[0] > time.monotonic()}
            if key in self._failures:
                raise intake.Refused(self._failures[key][1])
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


def may_open(membership: Membership, document: Document) -> bool:
    """A ZIP, a mail or a refused file may hold anything, the buyer's workbook included."""
    return membership.is_team or document.is_form or any(not each.withdrawn for each in document.certificates.all())


def page_image_of(document: Document | LeaseDocument, number: int) -> bytes | None:
    """None where the document has no such page, or the page is only text. Raises Refused or DrawingBusy."""

    def draw() -> bytes | None:
        stored = document.pages.filter(number=number).first()
        return intake.page_image(document.content(), stored.page) if stored else None

    return _RECENT.get((document.public_id, number), draw)
