"""The pages of a printed roll, within its limits."""

from abstracts.rent_roll.records import RollRefused
from abstracts.rent_roll.sheets.grid import MOST_BYTES
from reading import intake
from reading.intake import formats
from reading.intake.pages import Page, PageStore

MOST_PAGES = 300
MOST_SCANNED_PAGES = 100
MOST_QUICK_PAGES = 20


def is_printed(data: bytes) -> bool:
    return len(data) <= MOST_BYTES and formats.media_type(data) in (formats.PDF, *formats.PICTURES)


def pages_of(name: str, data: bytes) -> list[Page]:
    try:
        return read_within_limits(name, data)
    except intake.Refused as refused:
        raise RollRefused(f"{name}: {refused.reason}") from refused


def pages_if_quick(name: str, data: bytes) -> list[Page] | None:
    """None for a scan or a long file, which may yet be a lease and so is held to no limit here. Raises Refused."""
    try:
        return intake.read_pages(name, data, typed_only=True) if _page_count(data) <= MOST_QUICK_PAGES else None
    except intake.NeedsOcr:
        return None


def read_within_limits(name: str, data: bytes, store: PageStore | None = None) -> list[Page]:
    """Raises Refused, and does so before any OCR if the file is past a limit."""
    check_limits(data)
    return intake.read_pages(name, data, store)


def check_limits(data: bytes) -> None:
    if (count := _page_count(data)) > MOST_PAGES:
        raise _too_long(count, "a printed", MOST_PAGES)
    if count > MOST_SCANNED_PAGES and intake.needs_ocr(data):
        raise _too_long(count, "a scanned", MOST_SCANNED_PAGES)


def _page_count(data: bytes) -> int:
    # Only here, so that reading a spreadsheet loads neither library.
    from reading.intake.pdf.opening import opened, page_numbers
    from reading.intake.scan.pictures import count_pages

    if formats.media_type(data) == formats.PDF:
        with opened(data) as document:
            return len(page_numbers(document))
    return count_pages(data)


def _too_long(count: int, kind: str, limit: int) -> intake.Refused:
    return intake.Refused(
        f"The file has {count:,} pages, and the limit for {kind} rent roll is {limit}. "
        "Split it, or export the report as XLSX or CSV."
    )
