"""The amendments that a certificate names or that came with it, and whether it gives them as all."""

import re
from collections.abc import Iterable, Iterator

from reading.claims.outputs import Stance
from reading.claims.records import Claims
from reading.intake.pages import Page, Pin
from reading.papers.model import shown_text
from reading.statements.amendments import NAMED, is_ordinary_amendment, named_amendments
from reading.statements.records import NamedAmendment
from reading.topics import AMENDMENT
from reading.values.figure import Shape
from reading.values.figures import find_figures

_TITLE = re.compile(r"amend|modif|addend|supplement|exten[sd]|renew|variation|agreement", re.IGNORECASE)
_MADE_ON = re.compile(r"\b(?:made|entered into|dated?|effective)\b[^.]{0,25}$|^\s*$", re.IGNORECASE)
_OF_THE_LEASE = re.compile(r"\b(?:a|the|that certain|their|original) (?:\w+ ){0,3}lease,? dated\b[^.]{0,25}$", re.I)
_LEAVES_THEM_UNNAMED = re.compile(
    r"\bas (?:\w+ )?(?:amended|modified)\b(?!,? by\b)|\b(?:all|any|its|with) amendments\b"
    r"|\b(?:amend|modif)[^.]*\b(?:attached|exhibit|schedule)\b",
    re.IGNORECASE,
)
_UNAMENDED = re.compile(r"amend|modif|chang|alter|supplement", re.IGNORECASE)


def amendments_named_in(claims: Claims) -> tuple[NamedAmendment, ...]:
    return named_amendments(_statements(claims))


def lists_amendments(claims: Claims, named: Iterable[NamedAmendment]) -> bool:
    """It names some, or says that there are none. "The Lease, as amended" does neither."""
    if any(is_ordinary_amendment(each.name) for each in named):
        return True
    is_denied = any(_UNAMENDED.search(each.sentence.text) for each in claims.of(Stance.DENIES, AMENDMENT))
    return is_denied and not any(_LEAVES_THEM_UNNAMED.search(each.text) for each in claims.paragraphs)


def with_those_in_hand(named: Iterable[NamedAmendment], first_pages: Iterable[Page]) -> tuple[NamedAmendment, ...]:
    in_hand = [_beginning_on(page) for page in first_pages]
    numbered = {each.name.casefold() for each in in_hand if is_ordinary_amendment(each.name)}
    return (*in_hand, *(each for each in named if each.name.casefold() not in numbered))


def _beginning_on(page: Page) -> NamedAmendment:
    """By its title and its own date."""
    lines = list(re.finditer(r"\S.*\S|\S", shown_text(page)[:2000]))
    if not lines:
        return NamedAmendment("amendment", is_in_hand=True)
    title = next((line for line in lines[:10] if _TITLE.search(line[0])), lines[0])
    name = next((match[0] for match in NAMED.finditer(title[0]) if not match["dated_only"]), "amendment")
    figures = ((line[0][: each.start], each) for line in lines for each in find_figures(line[0]))
    dates = ((lead, figure.day) for lead, figure in figures if figure.shape is Shape.DATE)
    dated = next((day for lead, day in dates if _MADE_ON.search(lead) and not _OF_THE_LEASE.search(lead)), None)
    return NamedAmendment(name.title() if name.isupper() else name, dated, page.pin(*title.span()), is_in_hand=True)


def _statements(claims: Claims) -> Iterator[tuple[str, Pin]]:
    for paragraph in claims.paragraphs:
        for words in dict.fromkeys(paragraph.statement_at(each.start) for each in paragraph.clauses):
            yield words.text, paragraph.pin_at(words.start)
