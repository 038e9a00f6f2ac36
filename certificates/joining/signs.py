"""What a file's own layout says of its place in a return: the first page, a later one, or a rider."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.intake.pages import MarkKind, Origin, Page
from reading.visible_text import blanked

ITEMS_OF_A_RETURN = 3
OPENING_LINES = 4
LONGEST_HEADING = 100
LONGEST_SIGNATURE_PAGE = 500

_FLAGS = re.IGNORECASE | re.MULTILINE
_TITLE = re.compile(r"estoppel|certificat|statement|acknowledg|questionnaire|confirmation|agreement|amendment", _FLAGS)
_OPENS = r"\A\W*(?:(?:tenant|lessee)(?:['’]s)? )?"
_ANNEX_WORD = rf"{_OPENS}(?:rider|exhibit|schedule|addendum|attachment|annex|exceptions|continuation)\b"
_ANNEX = re.compile(rf"{_ANNEX_WORD}.{{0,12}}?\s(?:to|of) (?:[\w'’]+ ){{0,3}}(?:estoppel|certificat)", _FLAGS)
_BARE_ANNEX = re.compile(rf"{_ANNEX_WORD}(?!.*\blease\b)", _FLAGS)
_BARE_RIDER = re.compile(rf"{_OPENS}(?:rider|exceptions)\b(?!.*\blease\b)", _FLAGS)
_GOES_ON = re.compile(r"\bcontinued\b|signature page(?! follows)", _FLAGS)
_ADDRESSED = re.compile(r"^(?:(?:to|re|subject):|dear |ladies and gentlemen|to whom it may)", _FLAGS)
_FOLIO = re.compile(r"^[-–— ]*(\d{1,2})[-–— ]*$|^(\d{1,2}) (?:of|/) \d{1,2}$|\bpage (\d{1,2})(?: of \d{1,2})?$", _FLAGS)
_NUMBERED = re.compile(r"^\(?(\d{1,2})[.)]\s", _FLAGS)
_SIGNING = re.compile(
    r"(?:^|\t)(?:by|per|signed|(?:[\w'’]+ )?signature)(?: ?[:_]|\t|$)|/s/|\bsincerely\b|\btruly\b|\bfaithfully\b",
    _FLAGS,
)
_TENANT = re.compile(r"^(?:tenant|lessee):[ \t]*([^\t\n_]{3,80})", _FLAGS)


class Place(Enum):
    FIRST = auto()
    LATER = auto()
    ANNEX = auto()
    UNMARKED = auto()  # a scan that does not open a paper, and has no sign of a later page either
    APART = auto()  # some other paper, or one that has no page pictures


@dataclass(frozen=True)
class Signs:
    place: Place
    folio: int = 0  # its printed page number
    paragraph: int = 0  # the number of a paragraph that it opens with
    signs: bool = False  # it has a place for a signature
    items: int = 0  # how many it speaks of
    tenant: str = ""  # where it labels one

    @property
    def follows(self) -> bool:
        return self.place in (Place.LATER, Place.ANNEX, Place.UNMARKED)


def can_be_joined(pages: Sequence[Page]) -> bool:
    return bool(pages) and all(page.origin in (Origin.PDF, Origin.OCR) for page in pages)


def signs_of(pages: Sequence[Page], catalogue: Catalogue) -> Signs:
    if not can_be_joined(pages):
        return Signs(Place.APART)
    printed = _lines(pages[0].text)
    text = "\n".join(line for page in pages for line in _lines(blanked(page, (MarkKind.FURNITURE, MarkKind.HIDDEN))))
    folio = _FOLIO.search("\n".join([*printed[-2:], *printed[:1]]))
    numbered, tenant = _NUMBERED.search("\n".join(text.splitlines()[:OPENING_LINES])), _TENANT.search(text)
    page, paragraph = int(folio[folio.lastindex or 0]) if folio else 0, int(numbered[1]) if numbered else 0
    signs, items = bool(_SIGNING.search(text)), len(items_named(text, catalogue))
    found = Signs(Place.APART, page, paragraph, signs, items, tenant[1].strip() if tenant else "")
    return replace(found, place=_place(text, found, is_scan=pages[0].origin is Origin.OCR))


def _place(text: str, found: Signs, *, is_scan: bool) -> Place:
    lines = text.splitlines() or [""]
    headings = "\n".join(line for line in lines[:OPENING_LINES] if len(line) < LONGEST_HEADING and line[-1:] != ".")
    opening = Place.FIRST if found.items > 1 or "estoppel" in headings.casefold() else Place.APART
    if _ANNEX.match("\n".join(lines[:2])):
        return Place.ANNEX
    if _GOES_ON.search(headings) or (found.folio > 1 and found.paragraph > 2):  # a title is then a running header
        return Place.LATER
    if _TITLE.search(headings) or _ADDRESSED.search("\n".join(lines[:8])):
        return opening
    if (_BARE_ANNEX if is_scan else _BARE_RIDER).match(text):  # an exhibit in a PDF of its own may be any paper's
        return Place.ANNEX
    is_signature_page = found.signs and len(text) < LONGEST_SIGNATURE_PAGE and found.items < 2
    if found.folio > 1 or found.paragraph > 2 or text[:1].islower() or is_signature_page:
        return Place.LATER
    if 1 in (found.folio, found.paragraph) or (lines[0].isupper() and not found.paragraph):
        return opening
    if found.items >= ITEMS_OF_A_RETURN:
        return Place.FIRST
    return Place.UNMARKED if is_scan else Place.APART


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
