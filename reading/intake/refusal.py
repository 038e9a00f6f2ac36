"""Why a file is not read, and the limits beyond which none is."""

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 250 * MEGABYTE  # a lease of 300 pages, scanned in colour
MAX_PAGES = 1000
MAX_PIXELS = 120_000_000  # a 108-megapixel phone photo fits, and so does a letter page at 1,100 dpi
MAX_PAGE_CHARACTERS = 100_000
MAX_EXPANDED_BYTES = 500 * MEGABYTE
MAX_MEMBERS = 2000
MAX_NESTING = 5
MAX_WORD_XML_BYTES = 50 * MEGABYTE

NO_WORDS = "The file is empty: no words were found in it."


class Refused(Exception):
    """A file that cannot be read. The reason names the cause and, where there is one, the remedy."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class NeedsOcr(Exception):
    """A page is a scan, and only typed ones were asked for."""


def check_size(size: int) -> None:
    if size == 0:
        raise Refused("The file is empty.")
    if size > MAX_FILE_BYTES:
        raise Refused(
            f"The file is {size / MEGABYTE:,.1f} MB and the limit is {MAX_FILE_BYTES // MEGABYTE} MB. "
            "Split it, or scan it at 200 to 300 dpi."
        )


def check_page_count(count: int) -> None:
    if count > MAX_PAGES:
        raise Refused(f"The file has {count:,} pages and the limit is {MAX_PAGES:,}. Split it into smaller files.")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Refused(
            f"A picture is {width:,} by {height:,} pixels and the limit is {MAX_PIXELS // 1_000_000} megapixels. "
            "Scan it at 200 to 300 dpi."
        )
