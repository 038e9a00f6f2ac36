"""The papers that one document holds, each with its kind, its signing and its facts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from reading.claims.records import LIKELY
from reading.intake.pages import MarkKind
from reading.leases.facts import Found, definitions_in, fact_of
from reading.leases.outputs import AMOUNTS, TITLES
from reading.leases.passages import Passage
from reading.leases.recitals import with_recitals_as_past
from reading.leases.records import NAMES_A_LETTER_OF_CREDIT, LeasePaper, PaperKind, Role, Says, Signing
from reading.names import plain_words
from reading.papers.kinds import CERTIFICATES, PageKind
from reading.papers.model import kind_chances
from reading.statements.header import EMPTY_SIGNATURE, SIGNATURE

OPENING_LETTERS = 6000  # a title further in than this is not the paper's own
FEWEST_TERMS = 2
CLOSING_LINES = 20
SURE_TITLE, SURELY_A_CERTIFICATE = 0.8, 0.97

_STAMPED = re.compile(r"(?m)^\W*(?:[\w'’/]+ ){0,3}DRAFT\b|^(?!.*(?i:sight|form of)).{0,40}\b[Dd]raft\b[^a-z\n]{0,30}$")
_FILED_AS = re.compile(r"\d[.-]\d|-\d|\.htm")  # a filing's header repeats the title after its own numbers
_CERTIFIES = re.compile(r"estoppel|certif[yi](?!cate)|default|purchaser|buyer|lender", re.IGNORECASE)
_SUBLEASE = re.compile(r"^(?!.*(?:consent|(?<!sub-)\blease\b)).*\bsub-?lease", re.IGNORECASE)
_AS_SECURITY = re.compile(r"\b(?:security|deposit)\b[^.]{0,250}?(?P<letter>letter of credit)", re.IGNORECASE)
_TERMS = {*AMOUNTS, Role.AREA, Role.START, Role.END, Role.LENGTH, Role.LENGTH_YEARS, Role.DEPOSIT}
_LIKE_A = {PageKind.LEASE: PaperKind.LEASE, PageKind.AMENDMENT: PaperKind.AMENDMENT}
_FOLLOWS_A_LEASE = (PaperKind.AMENDMENT, PaperKind.ASSIGNMENT)


def papers_of(passages: Sequence[Passage], found: Sequence[Found]) -> tuple[LeasePaper, ...]:
    """Any reader's findings become papers here."""
    found = sorted(found, key=lambda each: each.place)
    titles = [each for each in found if each.tag in TITLES and each.probability >= LIKELY]
    places = [0, *sorted({each.place for each in titles}), len(passages[0].whole.text)]
    openings = [0]
    for start, end in pairwise(places[1:]):
        if start and _opens_another(
            *(_paper(passages, found, *span) for span in ((openings[-1], start), (start, end)))
        ):
            openings.append(start)
    papers = [_paper(passages, found, *span) for span in pairwise([*openings, places[-1]])]
    return tuple(map(_with_sublease, (_checked(papers[0], passages[0]), *papers[1:])))


def _opens_another(paper: LeasePaper, rest: LeasePaper) -> bool:
    """A cover's title comes again over the preamble, and a lease's exhibits have titles but no dates of their own."""
    if not paper.title and paper.letters < OPENING_LETTERS and paper.signing is not Signing.SIGNED:
        return False  # only a letterhead
    is_dated_apart = rest.dated is not None and paper.dated is not None and rest.dated != paper.dated
    is_closed = paper.signing is not Signing.UNSEEN
    if plain_words(rest.title) == plain_words(paper.title) or rest.kind is PaperKind.LEASE is paper.kind:
        return is_dated_apart and is_closed
    return is_dated_apart or (is_closed and rest.kind in (*_FOLLOWS_A_LEASE, PaperKind.LEASE))


def _paper(passages: Sequence[Passage], found: Sequence[Found], start: int, end: int) -> LeasePaper:
    whole = passages[0].whole
    text, own = whole.text[start:end], [each for each in found if start <= each.place < end]
    titles = [each for each in own if each.tag in TITLES and each.place < start + OPENING_LETTERS]
    sure = [each for each in titles if each.probability >= SURE_TITLE] or titles
    first = max((each for each in sure if each.place <= sure[0].place + 5), key=_chance, default=None)
    first = next((each for each in sure if first and each.tag == first.tag and not _FILED_AS.search(each.words)), first)
    if first and TITLES[first.tag] in _FOLLOWS_A_LEASE:
        own = sorted(with_recitals_as_past(own, whole.text, start, end), key=lambda each: each.place)
    read = dict.fromkeys(each.passage for each in own)
    opening, closing = (whole.place_of(at)[0] for at in (start, end - 1))
    pages = [page for page in whole.pages if opening.number <= page.number <= closing.number]
    is_sealed = any(mark.kind is MarkKind.SIGNATURE for page in pages for mark in page.marks)
    stamps = [text[:1000], text[-300:], *(page.text[m.start : m.end] for page in pages[:1] for m in page.marks)]
    return LeasePaper(
        TITLES[first.tag] if first else PaperKind.OTHER,
        first.words if first else "",
        first.pin if first else whole.pin(start, start + len(text.partition("\n")[0][:200].rstrip()), start),
        closing.number,
        Signing.SIGNED if is_sealed else _signing(text),
        any(map(_STAMPED.search, stamps)),
        len(text),
        tuple(fact_of(each) for each in (*own, *_letter_of_credit(passages, start, end)) if each.tag not in TITLES),
        tuple(each for passage in read for each in definitions_in(passage, [f for f in own if f.passage is passage])),
    )


def _chance(found: Found) -> float:
    return found.probability


def _signing(text: str) -> Signing:
    lines = re.sub(r"(?<=:)\n(?=_)", " ", text).splitlines()
    if any(map(SIGNATURE.search, lines)):
        return Signing.SIGNED
    is_empty = any(EMPTY_SIGNATURE.search(line) and "_" in line for line in lines)
    has_bare_lines = sum(bool(re.fullmatch(r"(?:_{8,}\s*)+", line)) for line in lines[-CLOSING_LINES:]) > 1
    return Signing.UNSIGNED if is_empty or has_bare_lines else Signing.UNSEEN


def _checked(paper: LeasePaper, opening: Passage) -> LeasePaper:
    """A document's first paper may have no title, or one that its words do not bear out."""
    chances = kind_chances(opening.whole.pages[:2])
    kind = paper.kind
    is_certified = chances.likeliest() in CERTIFICATES and _CERTIFIES.search(opening.whole.text)
    if not (paper.title or is_certified) and chances.likeliest() not in (PageKind.SNDA, PageKind.GUARANTY):
        kind = _LIKE_A.get(chances.likeliest()) or _of_a_letter(paper)
    if kind is PaperKind.LEASE and len(_terms_in(paper)) < FEWEST_TERMS:
        kind = PaperKind.OTHER
    if kind is not PaperKind.COMMENCEMENT and chances.of(*CERTIFICATES) >= SURELY_A_CERTIFICATE:
        kind = PaperKind.OTHER
    return replace(paper, kind=kind)


def _with_sublease(paper: LeasePaper) -> LeasePaper:
    """One that sets a rent is a lease of its own. The tenant that it names is its landlord, so that name is dropped."""
    if not _SUBLEASE.search(paper.title):
        return paper
    lets = _terms_in(paper) - set(AMOUNTS) and _terms_in(paper) & set(AMOUNTS)
    kind = PaperKind.LEASE if lets and paper.kind is PaperKind.OTHER else paper.kind
    if kind is PaperKind.OTHER:
        return paper
    facts = tuple(each for each in paper.facts if each.tag not in (Says.TENANT, Role.LEASE))
    return replace(paper, kind=kind, facts=facts, is_sublease=True)


def _terms_in(paper: LeasePaper) -> set[str]:
    return {each.tag for each in paper.facts if each.tag in _TERMS and each.probability >= LIKELY}


def _letter_of_credit(whole: Sequence[Passage], start: int, end: int) -> Iterator[Found]:
    """A summary page may give as "the deposit" a sum that a later clause makes a letter of credit."""
    for passage in (each for each in whole if start <= each.start < end):
        if mention := _AS_SECURITY.search(passage.text):
            yield Found(NAMES_A_LETTER_OF_CREDIT, passage, *mention.span("letter"), 1.0)
            return


def _of_a_letter(paper: LeasePaper) -> PaperKind:
    """A signed letter about a lease is what it does."""
    if paper.signing is Signing.UNSIGNED or not paper.of(Role.LEASE):
        return PaperKind.OTHER
    if paper.of(Says.EXERCISED) or paper.of(Role.LONGER):
        return PaperKind.AMENDMENT
    return PaperKind.COMMENCEMENT if paper.of(Role.START) else PaperKind.OTHER
