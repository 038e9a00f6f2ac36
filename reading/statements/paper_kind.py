"""What kind of paper it is: the model of papers, weighed with what the paper was found to state."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from reading.claims.outputs import DATE_SIGNED, Stance
from reading.claims.records import LIKELY, Claims
from reading.intake.pages import MarkKind, Page
from reading.papers.kinds import ESTOPPELS, Chances, PageKind
from reading.papers.replies import thread_start
from reading.statements.answers import answers_to
from reading.statements.header import has_empty_signature, signing_date, with_labelled_suite
from reading.statements.records import BoxState, CertificateKind, Header, ItemStatement, OtherPaper
from reading.values import Kind
from reading.values.figure import Shape

# A return must be this likely to count, and this unlikely to be filed away, with nobody asked.
SURE_OF_A_RETURN, SURE_OF_NO_RETURN = 0.75, 0.15
SURE_OF_THE_REST = 0.5
# By how many items it states, a factor on the chance that it is an estoppel.
_FOR_ITEMS_STATED = (0.1, 0.35, 1.0, 3.0, 6.0, 10.0)
MANY_DENIALS, _FOR_MANY_DENIALS = 5, 2.0
AN_ESTOPPELS_ITEMS, AN_ESTOPPELS_DENIALS = 4, 6
_NEUTRAL = _FOR_ITEMS_STATED.index(1.0)
# These give figures too, so that stating items says little against them.
_STATE_ITEMS_TOO = (
    PageKind.BRING_DOWN,
    PageKind.LEASE,
    PageKind.AMENDMENT,
    PageKind.OTHER,
    PageKind.NOTICE,
    PageKind.COVER,
)

_KINDS = {
    PageKind.ESTOPPEL: CertificateKind.RETURN,
    PageKind.SELLER: CertificateKind.SELLER,
    PageKind.BRING_DOWN: CertificateKind.BRING_DOWN,
    PageKind.COVER: CertificateKind.COVER_LETTER,
    PageKind.RIDER: CertificateKind.COVER_LETTER,
}
_STAMPED = re.compile(r"(?m)^\W*DRAFT\b")
_SIGNED_BY = re.compile(r"(?:by|per|signed|signature):[ _]*[^\s_]|.{0,12}/s/", re.IGNORECASE)
_SELLERS_BLOCK = re.compile(r"(?:seller|landlord|lessor|owner|vendor)(?::|, [^:]{0,40}:)", re.IGNORECASE)
_EARLIER_PAPER = re.compile(r"\b(?:estoppel|certificat\w+|acknowledge?ment|letter|form|statement)\b", re.IGNORECASE)
_OF_SOMETHING_ELSE = re.compile(
    r"\b(?:lease|amendment|agreement)\W+(?:dated|of)\W+(?:as of )?$|\b(?:through|expir\w+|ends?|until)\b[^.]{0,12}$",
    re.I,
)


def with_kind(
    header: Header, chances: Chances | None, pages: Sequence[Page], claims: Claims, items: Sequence[ItemStatement]
) -> Header:
    if chances is None:
        return replace(header, is_kind_unsure=True)
    header = with_likeliest_kind(header, _weighed(chances, pages[0], claims, items))
    if header.kind in (CertificateKind.OTHER_PAPER, CertificateKind.COVER_LETTER) and _certifies(claims, items):
        header = replace(header, kind=CertificateKind.RETURN, paper=None, is_kind_unsure=True)
    if header.kind in (CertificateKind.OTHER_PAPER, CertificateKind.BRING_DOWN):
        header = with_labelled_suite(header, claims)
    if header.kind is CertificateKind.BRING_DOWN:
        named = _date_reaffirmed(claims, header.dated)
        return replace(header, reaffirms=named, dated=signing_date(claims, other_than=named))
    if header.kind is CertificateKind.RETURN and _only_the_seller_signs(claims):
        return replace(header, kind=CertificateKind.SELLER, is_kind_unsure=True)
    is_draft = header.kind is CertificateKind.RETURN and not header.signed and _shows_a_draft(pages, claims)
    return replace(header, kind=CertificateKind.DRAFT) if is_draft else header


def with_likeliest_kind(header: Header, chances: Chances) -> Header:
    def chance_of(kind: CertificateKind) -> float:
        return chances.of(*_page_kinds(kind))

    kind = max(dict.fromkeys((*_KINDS.values(), CertificateKind.OTHER_PAPER)), key=chance_of)
    if kind is CertificateKind.RETURN:
        is_sure = chance_of(kind) >= SURE_OF_A_RETURN
    else:
        is_sure = chance_of(kind) >= SURE_OF_THE_REST and chance_of(CertificateKind.RETURN) <= SURE_OF_NO_RETURN
    paper = OtherPaper[chances.likeliest(_page_kinds(kind)).name] if kind is CertificateKind.OTHER_PAPER else None
    return replace(header, kind=kind, paper=paper, is_kind_unsure=not is_sure)


def _page_kinds(kind: CertificateKind) -> list[PageKind]:
    return [each for each in PageKind if _KINDS.get(each, CertificateKind.OTHER_PAPER) is kind]


def _weighed(chances: Chances, first: Page, claims: Claims, items: Sequence[ItemStatement]) -> Chances:
    pins = [item.box.pin for item in items if item.box.state is not BoxState.NOT_STATED]
    stated = len(pins)
    if thread := thread_start(first.text):  # what it only quotes counts neither way
        stated = max(sum(pin is not None and pin.start < thread for pin in pins), min(stated, _NEUTRAL))
    factor = _FOR_ITEMS_STATED[min(stated, len(_FOR_ITEMS_STATED) - 1)]
    factors = dict.fromkeys(ESTOPPELS, factor * (_FOR_MANY_DENIALS if _denials(claims) >= MANY_DENIALS else 1))
    return chances.weighed(factors | dict.fromkeys(_STATE_ITEMS_TOO, max(factor, 1) ** 0.75))


def _denials(claims: Claims) -> int:
    return len({claim.topic for each in claims.sentences for claim in claims.within(each, Stance.DENIES)})


def _certifies(claims: Claims, items: Sequence[ItemStatement]) -> bool:
    """It says what an estoppel says, so it is never filed away on its looks alone."""
    stated = sum(item.box.state is not BoxState.NOT_STATED for item in items)
    return stated >= AN_ESTOPPELS_ITEMS and _denials(claims) >= AN_ESTOPPELS_DENIALS


def _only_the_seller_signs(claims: Claims) -> bool:
    """However like a tenant's its words are. A tenant's pen may have been missed, so a person is asked."""
    lines = [each.text for each in claims.paragraphs]
    signed = [above for above, line in pairwise(lines) if _SIGNED_BY.match(line)]
    return len(signed) == 1 and _SELLERS_BLOCK.match(signed[0]) is not None


def _shows_a_draft(pages: Sequence[Page], claims: Claims) -> bool:
    """It is stamped so, or nobody has touched it and its lines to sign are there and empty."""
    if any(_STAMPED.search(page.text) for page in pages):
        return True
    is_marked_up = any(mark.kind in (MarkKind.ADDED, MarkKind.STRUCK) for page in pages for mark in page.marks)
    dates = [each.value for each in answers_to(DATE_SIGNED, Kind.DATE, claims, LIKELY)]
    return not is_marked_up and (None in dates or (has_empty_signature(claims) and not dates))


def _date_reaffirmed(claims: Claims, signed: date | None) -> date | None:
    """The date that stands nearest to a word for the earlier certificate, and is not the bring-down's own."""
    dates = [day for _, day in sorted(_beside_an_earlier_paper(claims))]
    is_its_own = signing_date(claims, other_than=signed) is None or len(set(dates)) > 1
    return next((day for day in dates if day != signed or not is_its_own), dates[0] if dates else None)


def _beside_an_earlier_paper(claims: Claims) -> Iterator[tuple[int, date]]:
    for sentence in claims.sentences:
        text = sentence.paragraph.text
        cues = list(_EARLIER_PAPER.finditer(text, sentence.start, sentence.end))
        for figure in sentence.paragraph.wording.figures:
            is_within = figure.shape is Shape.DATE and sentence.start <= figure.start < sentence.end
            if cues and is_within and figure.day and not _OF_SOMETHING_ELSE.search(text[: figure.start]):
                yield min(min(abs(figure.start - cue.end()), abs(cue.start() - figure.end)) for cue in cues), figure.day
