"""Whose certificate it is, for which premises, signed by whom and when, and what kind of paper it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from reading.claims.outputs import DATE_SIGNED, Stance
from reading.claims.records import FAINT, LIKELY, POSSIBLE, Claims
from reading.clauses.records import Paragraph
from reading.intake.pages import ILLEGIBLE, MarkKind, Page
from reading.names import split_suites
from reading.statements.answers import answers_to
from reading.statements.records import BoxState, CertificateKind, Header, ItemStatement
from reading.values import Kind
from reading.values.figure import Shape

_FLAGS = re.IGNORECASE
_SIGNING_LINE = r"(?:^|\t|\. )(?:by|(?:[\w'’]+ )?signature(?: and title| of \w+)?|signed|per):?[ \t]*"
_EMPTY_SIGNATURE = re.compile(rf"{_SIGNING_LINE}(?:_{{3,}}(?! ?(?:{re.escape(ILLEGIBLE)}|/s/))|$)", _FLAGS)
_SIGNATURE = re.compile(rf"/s/|\[digitally signed\]|{_SIGNING_LINE}[_ ]*{re.escape(ILLEGIBLE)}", _FLAGS)
_SELLERS = re.compile(
    r"^\W*(?:seller|landlord|owner|vendor)['’]?s? (?:\w+ )?(?:estoppel|certificat\w+)\b"
    r"|\b(?:seller|landlord|owner)\b[^.]{0,80}\b(?:in lieu of|in place of"
    r"|in the place of) (?:\w+ ){0,4}(?:tenant|lessee)",
    _FLAGS,
)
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
_SWORN = re.compile(r"\b(?:sworn|subscribed|acknowledged)\b[^.]{0,40}\bbefore me\b[^.]{0,30}", _FLAGS)
_COVERS = re.compile(r"\b(?:enclos\w+|attach\w+|please find|returning|herewith)\b", _FLAGS)


def is_mail(pages: Sequence[Page]) -> bool:
    """Intake gives a mail's body with its header lines on top."""
    return re.match(r"(?:(?:From|To|Cc|Date|Subject): .*\n){2}", pages[0].text) is not None


def signing_date(claims: Claims) -> date | None:
    """The last date of signing: a countersigned letter carries the sender's date first."""
    found = [each for each in answers_to(DATE_SIGNED, Kind.DATE, claims, FAINT) if each.value]
    likely = [each for each in found if each.probability >= LIKELY] or sorted(found, key=lambda each: each.probability)
    return likely[-1].value.day if likely and likely[-1].value else _sworn_date(claims.paragraphs)


def _sworn_date(paragraphs: Sequence[Paragraph]) -> date | None:
    """An affidavit is dated only by its notary."""
    for paragraph in paragraphs[-4:]:
        if sworn := _SWORN.search(paragraph.text):
            figures = (each for each in paragraph.wording.figures if sworn.start() < each.start <= sworn.end())
            return next((each.day for each in figures if each.shape is Shape.DATE), None)
    return None


def find_header(pages: Sequence[Page], claims: Claims, items: Sequence[ItemStatement]) -> Header:
    paragraphs = claims.paragraphs
    signer = next((name for name in _names(claims, "signer", FAINT) if any(map(str.isalpha, name))), "")
    signed = _is_signed(pages, paragraphs, signer)
    suites = [suite for name in _names(claims, "suite") for suite in split_suites(name)]
    tenants = [name for name in _names(claims, "tenant") if any(map(str.isalpha, name))]
    tenants += [match[1] for each in paragraphs if (match := _NAMED_BY_LABEL.match(each.text)) and "__" not in match[1]]
    letterhead = [each.text for each in paragraphs[:1] if len(each.text) < 80]
    return Header(
        kind=_kind(pages, claims, items, signed),
        suites=tuple(dict.fromkeys(suites)),
        tenant=tenants[0] if tenants else "",
        # Too faint to print, but enough not to report another tenant's name.
        other_names=tuple(dict.fromkeys([*tenants[1:], *_names(claims, "tenant", FAINT), *letterhead])),
        signer=signer.replace(ILLEGIBLE, "").strip(" _") if signed else "",
        signed=signed,
        dated=signing_date(claims),
    )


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
    if any(_SIGNATURE.search(paragraph.text) for paragraph in paragraphs):
        return True
    # A typed name under an empty signature line is not a signature.
    is_empty = [bool(_EMPTY_SIGNATURE.search(each.text)) and "_" in each.text for each in paragraphs]
    named = [at for at, each in enumerate(paragraphs) if signer and signer in each.text]
    return any(not any(is_empty[max(at - 2, 0) : at + 1]) for at in named[-1:])


def _kind(pages: Sequence[Page], claims: Claims, items: Sequence[ItemStatement], signed: bool) -> CertificateKind:
    paragraphs = claims.paragraphs
    stated = sum(item.box.state is not BoxState.NOT_STATED for item in items)
    if stated <= 1 and (is_mail(pages) or any(_COVERS.search(paragraph.text) for paragraph in paragraphs)):
        return CertificateKind.COVER_LETTER
    if any(_SELLERS.search(paragraph.text) for paragraph in paragraphs[:5]):
        return CertificateKind.SELLER
    is_marked_up = any(mark.kind in (MarkKind.ADDED, MarkKind.STRUCK) for page in pages for mark in page.marks)
    is_stamped = any(re.search(r"(?m)^\W*DRAFT\b", page.text) for page in pages)
    has_empty_date = any(each.value is None for each in answers_to(DATE_SIGNED, Kind.DATE, claims, LIKELY))
    is_untouched = not is_marked_up and (signing_date(claims) is None or has_empty_date)
    return CertificateKind.DRAFT if not signed and (is_stamped or is_untouched) else CertificateKind.RETURN
