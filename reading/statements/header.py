"""Whose certificate it is, for which premises, and signed by whom and when."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise

from reading.claims.labels import header_claims
from reading.claims.outputs import DATE_SIGNED, Stance
from reading.claims.records import FAINT, LIKELY, POSSIBLE, Claim, Claims
from reading.clauses.records import Paragraph
from reading.intake.pages import ILLEGIBLE, MarkKind, Page
from reading.names import split_suites
from reading.papers.replies import is_mail_text
from reading.statements.answers import answers_to
from reading.statements.records import Header, LeaseDate
from reading.values import Kind
from reading.values.figure import Shape

_FLAGS = re.IGNORECASE
_SIGNING_LINE = r"(?:^|\t|\. )(?:by|(?:[\w'’]+ )?signature(?: and title| of \w+)?|signed|per):?[ \t]*"
EMPTY_SIGNATURE = re.compile(rf"{_SIGNING_LINE}(?:_{{3,}}(?! ?(?:{re.escape(ILLEGIBLE)}|/s/))|$)", _FLAGS)
SIGNATURE = re.compile(rf"/s/|\[digitally signed\]|{_SIGNING_LINE}[_ ]*{re.escape(ILLEGIBLE)}", _FLAGS)
# A name in one of these places is another party's, however much it looks like a tenant's.
_OTHER_PARTY = r"(?:landlord|lessor|owner|seller|vendor|buyer|purchaser|lender|bank|mortgagee|agent)"
_BEFORE_OTHER_PARTY = re.compile(
    rf"(?:^to:.*|{_OTHER_PARTY}[\"”]?(?::| means| is)"
    r"|\b(?:sent on behalf of|benefit of|(?:owned|requested|sale|sold) by|sold to"
    r"|(?:leases?|holds?|rents?|hired) [^.]{0,40}from))\s*$",
    _FLAGS,
)
_AFTER_OTHER_PARTY = re.compile(rf"[^.;]{{0,12}}?(?:\((?:the )?[\"“]?|, as )(?:\w+ )?{_OTHER_PARTY}", _FLAGS)
_NAMED_BY_LABEL = re.compile(r"(?:organi[sz]ation|business|company|occupant)(?: name)?[:\t]\s*([^\t:]{3,80})$", _FLAGS)
_PLACE = r"((?:The )?[A-Z][\w'’&-]*(?: (?:[A-Z][\w'’&-]*|at|on|of|the|&)){0,4} [A-Z][\w'’-]+)"
_LABELLED_PROPERTY = (
    rf"(?:^|\t)(?i:property|project|building|(?:shopping )?cent(?:er|re))(?i: name)?[:\t]\s*{_PLACE}(?=$|[\t,;(]| \()"
)
# A town follows the suite in an address, but then no street follows the town.
_PROPERTY_AFTER_SUITE = rf"(?:, {_PLACE}(?=, \d+ [A-Z]|;|$)|,? (?:at|in) {_PLACE}(?=$|[,;.]| [(a-z]))"
_BLANK_TO_SIGN = re.compile(r"(?:(?:tenant|lessee|name|title|its|dated?|x)\b[^_]{0,25}?)?_{3,}", _FLAGS)
_MORE_OF_A_YEAR = re.compile(r"(?<=\D\d\d)[ _]*\d[ _]*\d(?![\d:])")  # "12/10/20 2 6", where a form prints the 20
_SWORN = re.compile(r"\b(?:sworn|subscribed|acknowledged)\b[^.]{0,40}\bbefore me\b[^.]{0,30}", _FLAGS)


def is_mail(pages: Sequence[Page]) -> bool:
    return is_mail_text(pages[0].text)


def signing_date(claims: Claims, other_than: date | None = None) -> date | None:
    """The last date of signing: a countersigned letter carries the sender's date first."""
    found = [each for each in answers_to(DATE_SIGNED, Kind.DATE, claims, FAINT) if each.value]
    found = [each for each in found if each.value and each.value.day != other_than]
    likely = [each for each in found if each.probability >= LIKELY] or sorted(found, key=lambda each: each.probability)
    return likely[-1].value.day if likely and likely[-1].value else _sworn_date(claims.paragraphs)


def with_doubt_of_its_date(header: Header, claims: Claims, lease_dates: Sequence[LeaseDate]) -> Header:
    """A figure may be unclear, or cut short by a gap in its digits. Nobody certifies a lease that is not yet made."""
    answers = answers_to(DATE_SIGNED, Kind.DATE, claims, FAINT)
    given = [each.claim for each in answers if each.value and each.value.day == header.dated]
    is_unclear = bool(given) and all(claim.is_unclear or _is_cut_short(claim) for claim in given)
    is_too_early = bool(header.dated and lease_dates and all(header.dated < each.day for each in lease_dates))
    return replace(header, is_date_unsure=is_unclear or is_too_early)


def _is_cut_short(claim: Claim) -> bool:
    return claim.figure is not None and _MORE_OF_A_YEAR.match(claim.paragraph.text, claim.figure.end) is not None


def _sworn_date(paragraphs: Sequence[Paragraph]) -> date | None:
    """An affidavit is dated only by its notary."""
    for paragraph in paragraphs[-4:]:
        if sworn := _SWORN.search(paragraph.text):
            figures = (each for each in paragraph.wording.figures if sworn.start() < each.start <= sworn.end())
            return next((each.day for each in figures if each.shape is Shape.DATE), None)
    return None


def find_header(pages: Sequence[Page], claims: Claims) -> Header:
    """All but its kind."""
    paragraphs = claims.paragraphs
    signer = next((name for name in _names(claims, "signer", FAINT) if any(map(str.isalpha, name))), "")
    signed = _is_signed(pages, paragraphs, signer)
    suites = [suite for name in _names(claims, "suite") for suite in split_suites(name)]
    tenants = [name for name in _names(claims, "tenant") if any(map(str.isalpha, name))]
    tenants += [match[1] for each in paragraphs if (match := _NAMED_BY_LABEL.match(each.text)) and "__" not in match[1]]
    letterhead = [each.text for each in paragraphs[:1] if len(each.text) < 80]
    return Header(
        property=_property(paragraphs, suites),
        suites=tuple(dict.fromkeys(suites)),
        tenant=tenants[0] if tenants else "",
        # Too faint to print, but enough not to report another tenant's name.
        other_names=tuple(dict.fromkeys([*tenants[1:], *_names(claims, "tenant", FAINT), *letterhead])),
        signer=signer.replace(ILLEGIBLE, "").strip(" _") if signed else "",
        signed=signed,
        dated=signing_date(claims),
    )


def has_empty_signature(claims: Claims) -> bool:
    """A line to sign or date, left blank. A bare line under a prompt is for something else."""
    texts = [each.text for each in claims.paragraphs]
    closing = (text for above, text in pairwise(texts[-9:]) if not above.endswith((":", "_")) or text[0] != "_")
    return any(map(EMPTY_SIGNATURE.search, texts)) or any(map(_BLANK_TO_SIGN.match, closing))


def _property(paragraphs: Sequence[Paragraph], suites: Sequence[str]) -> str:
    """Only a name that is labelled as the property's, or that follows the suite of the premises."""
    patterns = [_LABELLED_PROPERTY, *(rf"\b{re.escape(suite)}{_PROPERTY_AFTER_SUITE}" for suite in suites[:1])]
    matches = (re.search(pattern, each.text) for pattern in patterns for each in paragraphs)
    return next((match[match.lastindex or 0] for match in matches if match), "")


def with_labelled_suite(header: Header, claims: Claims) -> Header:
    """The model looks for a certificate's premises, and may pass over those of another kind of paper."""
    labelled = (claim for each in claims.paragraphs for claim in header_claims(each) if claim.topic == "suite")
    suites = {claim.words.text for claim in labelled}
    return replace(header, suites=tuple(suites)) if len(suites) == 1 and not header.suites else header


def _names(claims: Claims, whose: str, least: float = POSSIBLE) -> Iterator[str]:
    """Likeliest first, counting each time that a name is repeated."""
    weights: Counter[str] = Counter()
    for claim in claims.of(Stance.NAMES, whose, least):
        place = claim.paragraph.text, claim.words.start, claim.words.end
        if not (whose == "tenant" and least > FAINT and _is_another_party(*place)):
            words = _whole_words(*place)
            weights[words] += round(100 * claim.probability * (1 if whose == "suite" else min(len(words.split()), 3)))
    return (name for name, _ in weights.most_common() if name)


def _is_another_party(text: str, start: int, end: int) -> bool:
    return bool(_BEFORE_OTHER_PARTY.search(text[:start]) or _AFTER_OTHER_PARTY.match(text, end))


def _whole_words(text: str, start: int, end: int) -> str:
    before, after = re.search(r"[\w-]*$", text[:start]), re.match(r"[\w-]*(?:\.[A-Z]\b)*", text[end:])
    words = f"{before[0] if before else ''}{text[start:end]}{after[0] if after else ''}"
    return " ".join(words.split()).removeprefix("s/").removeprefix("/s/").strip(' ,:;("“_')


def _is_signed(pages: Sequence[Page], paragraphs: Sequence[Paragraph], signer: str) -> bool:
    if any(mark.kind is MarkKind.SIGNATURE for page in pages for mark in page.marks):
        return True
    if any(SIGNATURE.search(paragraph.text) for paragraph in paragraphs):
        return True
    # A typed name under an empty signature line is not a signature.
    is_empty = [bool(EMPTY_SIGNATURE.search(each.text)) and "_" in each.text for each in paragraphs]
    named = [at for at, each in enumerate(paragraphs) if signer and signer in each.text]
    return any(not any(is_empty[max(at - 2, 0) : at + 1]) for at in named[-1:])
