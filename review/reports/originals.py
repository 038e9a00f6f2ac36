"""The documents behind a report, for the binder and the pack. Each is loaded only when its turn comes."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass

from abstracts.lease_file import LeaseFile
from certificates.rows import CertificateFacts
from certificates.rulebook.records import Check
from reading.catalogue import Catalogue
from reading.intake.formats import DOCX, TEXT, media_type
from reading.intake.pages import Page
from reading.readers.records import Reading
from reading.statements.records import Statements, pages_of

_SUFFIXES = {
    "application/pdf": ".pdf",
    DOCX: ".docx",
    "application/msword": ".doc",
    "application/rtf": ".rtf",
    "application/vnd.oasis.opendocument.text": ".odt",
    "text/html": ".html",
    "image/avif": ".avif",
    "image/bmp": ".bmp",
    "image/gif": ".gif",
    "image/heic": ".heic",
    "image/webp": ".webp",
    "image/jpeg": ".jpg",
    "image/png": ".png",
    "image/tiff": ".tif",
    TEXT: ".txt",
}
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)")
LONGEST_NAME = 120  # bytes


@dataclass(frozen=True)
class Case:
    """One certificate, with all that its findings follow from."""

    facts: CertificateFacts
    statements: Statements
    reading: Reading
    file: LeaseFile | None
    catalogue: Catalogue
    check: Check


@dataclass(frozen=True)
class Original:
    name: str
    content: Callable[[], bytes]
    pages: Callable[[], Sequence[Page]] = tuple
    cases: Sequence[Case] = ()
    holds_others: bool = False  # it holds papers that are not the report's: another property's, or withdrawn

    def pages_of(self, cases: Sequence[Case]) -> list[Page]:
        pages = self.pages()
        return [page for case in cases for page in pages_of(case.statements, pages)]

    @property
    def given_suffix(self) -> str:
        return _given_suffix(self.name)


@dataclass(frozen=True, kw_only=True)
class LeaseOriginal(Original):
    """A lease paper that the team supplied. Only those that are cited are ever loaded."""

    sha256: str  # by which a citation names it
    pages_numbered: Callable[[Collection[int]], Iterable[Page]]


def safe_name(text: str) -> str:
    """One part of a path that every system can unzip, in the text's own script."""
    printable = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
    name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable).split())
    name = name.encode()[:LONGEST_NAME].decode(errors="ignore").strip(". ") or "unnamed"
    return f"_{name}" if _RESERVED_ON_WINDOWS.match(name) else name


def suffix_of(name: str, content: bytes) -> str:
    """By the bytes, so that a scan saved under the wrong name still opens."""
    return _SUFFIXES.get(media_type(content)) or _given_suffix(name)


def _given_suffix(name: str) -> str:
    return ending[0] if (ending := re.search(r"\.[A-Za-z0-9]{1,5}\Z", name)) else ""
