"""Whose certificate it is, for which premises, signed by whom and when, and what kind of paper it is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from reading.intake.pages import ILLEGIBLE, MarkKind, Page
from reading.names import split_suites
from reading.statements.evidence import figures_in_role
from reading.statements.records import BoxState, CertificateKind, Header, ItemStatement
from reading.statements.tagged import Tagged
from reading.statements.tagging import MAYBE_TENANT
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
_SIGNED_BY = re.compile(r"\b[Bb]y:? ((?:[A-Z][\w'’.-]+ ){1,3}[A-Z][\w'’-]+)")
_SWORN = re.compile(r"\b(?:sworn|subscribed|acknowledged)\b[^.]{0,40}\bbefore me\b[^.]{0,30}", _FLAGS)
_COVERS = re.compile(r"\b(?:enclos\w+|attach\w+|please find|returning|herewith)\b", _FLAGS)


def is_mail(pages: Sequence[Page]) -> bool:
    """Intake gives a mail's body with its header lines on top."""
    return re.match(r"(?:(?:From|To|Cc|Date|Subject): .*\n){2}", pages[0].text) is not None


def signing_date(paragraphs: Sequence[Tagged]) -> date | None:
    """The last date of signing: a countersigned letter carries the sender's date first."""
    found = [each for each in figures_in_role("signed", Kind.DATE, paragraphs, least=0.04) if each.value]
    likely = [each for each in found if each.probability >= 0.5] or sorted(found, key=lambda each: each.probability)
    return likely[-1].value.day if likely and likely[-1].value else _sworn_date(paragraphs)


def _sworn_date(paragraphs: Sequence[Tagged]) -> date | None:
    """An affidavit is dated only by its notary."""
    for paragraph in paragraphs[-4:]:
        if sworn := _SWORN.search(paragraph.text):
            figures = (each for each in paragraph.wording.figures if sworn.start() < each.start <= sworn.end())
            return next((each.day for each in figures if each.shape is Shape.DATE), None)
    return None


def find_header(pages: Sequence[Page], paragraphs: Sequence[Tagged], items: Sequence[ItemStatement]) -> Header:
    signer = next((name for name in _names(paragraphs, "signer") if any(map(str.isalpha, name))), "")
    signer = signer or _faint_signer(paragraphs)
    signed = _is_signed(pages, paragraphs, signer)
    suites = [suite for name in _names(paragraphs, "suite") for suite in split_suites(name)]
    tenants = [name for name in _names(paragraphs, "tenant") if any(map(str.isalpha, name))]
    tenants += [match[1] for each in paragraphs if (match := _NAMED_BY_LABEL.match(each.text)) and "__" not in match[1]]
    letterhead = [each.text for each in paragraphs[:1] if len(each.text) < 80]
    return Header(
        kind=_kind(pages, paragraphs, items, signed),
        suites=tuple(dict.fromkeys(suites)),
        tenant=tenants[0] if tenants else "",
        other_names=tuple(dict.fromkeys([*tenants[1:], *_names(paragraphs, MAYBE_TENANT), *letterhead])),
        signer=signer.replace(ILLEGIBLE, "").strip(" _") if signed else "",
        signed=signed,
        dated=signing_date(paragraphs),
    )


def _names(paragraphs: Sequence[Tagged], flag: str) -> Iterator[str]:
    """Likeliest first, counting each time that a name is repeated."""
    weights: Counter[str] = Counter()
    for paragraph in paragraphs:
        for name in (name for name in paragraph.tags.names if name.flag == flag):
            if flag == "tenant" and _is_another_party(paragraph.text, name.start, name.end):
                continue
            words = _whole_words(paragraph.text, name.start, name.end)
            weights[words] += round(100 * name.probability * (1 if flag == "suite" else min(len(words.split()), 3)))
    return (name for name, _ in weights.most_common() if name)


def _is_another_party(text: str, start: int, end: int) -> bool:
    return bool(_BEFORE_OTHER_PARTY.search(text[:start]) or _AFTER_OTHER_PARTY.match(text, end))


def _faint_signer(paragraphs: Sequence[Tagged]) -> str:
    """A name after "by", in a closing line where the model saw some sign of one."""
    closing = (each for each in paragraphs[-4:] if any(each.sentences_as("signer", 0.05)))
    return next((match[1] for each in closing if (match := _SIGNED_BY.search(each.text))), "")


def _whole_words(text: str, start: int, end: int) -> str:
    before, after = re.search(r"[\w-]*$", text[:start]), re.match(r"[\w-]*(?:\.[A-Z]\b)*", text[end:])
    words = f"{before[0] if before else ''}{text[start:end]}{after[0] if after else ''}"
    return " ".join(words.split()).removeprefix("s/").removeprefix("/s/").strip(' ,:;("“_')


def _is_signed(pages: Sequence[Page], paragraphs: Sequence[Tagged], signer: str) -> bool:
    if any(mark.kind is MarkKind.SIGNATURE for page in pages for mark in page.marks):
        return True
    if any(_SIGNATURE.search(paragraph.text) for paragraph in paragraphs):
        return True
    # A typed name under an empty signature line is not a signature.
    is_empty = [bool(_EMPTY_SIGNATURE.search(each.text)) and "_" in each.text for each in paragraphs]
    named = [at for at, each in enumerate(paragraphs) if signer and signer in each.text]
    return any(not any(is_empty[max(at - 2, 0) : at + 1]) for at in named[-1:])


def _kind(
    pages: Sequence[Page], paragraphs: Sequence[Tagged], items: Sequence[ItemStatement], signed: bool
) -> CertificateKind:
    stated = sum(item.box.state is not BoxState.NOT_STATED for item in items)
    if stated <= 1 and (is_mail(pages) or any(_COVERS.search(paragraph.text) for paragraph in paragraphs)):
        return CertificateKind.COVER_LETTER
    if any(_SELLERS.search(paragraph.text) for paragraph in paragraphs[:5]):
        return CertificateKind.SELLER
    is_marked_up = any(mark.kind in (MarkKind.ADDED, MarkKind.STRUCK) for page in pages for mark in page.marks)
    is_stamped = any(re.search(r"(?m)^\W*DRAFT\b", page.text) for page in pages)
    is_untouched = not is_marked_up and (signing_date(paragraphs) is None or _has_empty_date(paragraphs))
    return CertificateKind.DRAFT if not signed and (is_stamped or is_untouched) else CertificateKind.RETURN


def _has_empty_date(paragraphs: Sequence[Tagged]) -> bool:
    return any(
        each.value is None and each.probability >= 0.5 for each in figures_in_role("signed", Kind.DATE, paragraphs)
    )
