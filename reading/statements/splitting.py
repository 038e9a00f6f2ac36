"""Which pages make up each certificate in a document, and which are lease pages attached behind it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.intake.pages import MarkKind, Page
from reading.visible_text import blanked

ENOUGH_ITEMS = 3
SAME_OPENING = 85

_FLAGS = re.IGNORECASE | re.MULTILINE
_TITLE = re.compile(
    r"^.{0,45}\b(?:estoppel|certificat(?:e|ion)|statement of lease|acknowledge?ment of lease|questionnaire)\b.{0,45}$",
    _FLAGS,
)
_LETTER = re.compile(r"^(?:dear |ladies and gentlemen|to whom it may)", _FLAGS)
_ANNEX = re.compile(
    r"\b(?:exhibit|schedule|addendum|rider|attachment|annex)\b.{0,8}\bto\b|continu|signature page|page [2-9]", _FLAGS
)
_TENANTS_PAGE = re.compile(
    r"^.{0,40}\b(?:exceptions|disclosures|qualifications|tenant['’]s comments)\b.{0,40}$", _FLAGS
)
_LEASE = re.compile(
    r"^\W*(?!(?-i:[a-z]))(?:[\w/-]+ ){0,4}(?:lease(?: agreement)?|agreement of lease|(?:amendment"
    r"|addendum) (?:to|of) lease(?: agreement)?"
    r"|lease amendment)[^\w.\n]*$|^this (?:\w+ ){0,3}(?:lease|amendment)\b.{0,60}\b(?:is )?(?:made|entered|dated)\b",
    _FLAGS,
)
_SIGNATURE = re.compile(
    r"^by\b|\bby:|\bsign(?:ed|ature)\b|/s/|\bsincerely\b|\byours\b|\bexecuted\b|\bwitness\b|\bdated?:", _FLAGS
)


@dataclass
class Bundle:
    pages: list[Page]
    attached: list[Page] = field(default_factory=list)


def split_certificates(pages: Sequence[Page], catalogue: Catalogue) -> list[Bundle]:
    bundles = [Bundle([pages[0]])]
    for index, page in enumerate(pages[1:], 1):
        current, opening = bundles[-1], _opening(page)
        is_whole = _states_items(current.pages, catalogue)
        if is_whole and _begins_another(current, page) and _states_items(pages[index : index + 2], catalogue):
            bundles.append(Bundle([page]))
        elif _TENANTS_PAGE.search(opening):
            current.pages.append(page)
        elif is_whole and _is_signed(current) and (current.attached or _LEASE.search(opening)):
            current.attached.append(page)
        else:
            current.pages.append(page)
    return bundles


def _opening(page: Page, lines: int = 3) -> str:
    text = blanked(page, (MarkKind.FURNITURE, MarkKind.HIDDEN))
    return "\n".join([line.strip() for line in text.splitlines() if line.strip()][:lines])


def _states_items(pages: Sequence[Page], catalogue: Catalogue) -> bool:
    return len(items_named("\n".join(page.text for page in pages[:6]), catalogue)) >= ENOUGH_ITEMS


def _is_signed(bundle: Bundle) -> bool:
    return any(_SIGNATURE.search(page.text) for page in reversed(bundle.pages))


def _begins_another(current: Bundle, page: Page) -> bool:
    opening = _opening(page)
    if _ANNEX.search(opening) or _TENANTS_PAGE.search(opening):
        return False
    if fuzz.ratio(_opening(current.pages[0])[:200], opening[:200]) >= SAME_OPENING:
        return True
    # A lease has its own article on estoppel certificates.
    has_title = any(not re.match(r"(?i)\W*(?:\d|article|section)", title[0]) for title in _TITLE.finditer(opening))
    is_cover = _LETTER.search(_opening(current.pages[0], 10)) and re.search(
        r"(?i)enclos|attached", current.pages[0].text
    )
    begins = has_title or _LETTER.search(_opening(page, 10)) is not None
    return begins and _is_signed(current) and not (is_cover and len(current.pages) == 1)
