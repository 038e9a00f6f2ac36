"""One tenant's papers in the order of their own dates: those that count, those that do not, and those missing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from abstracts.folding.findings import name_of
from abstracts.folding.records import FiledPaper, Link
from reading.leases.records import LeasePaper, PaperKind, Role, Signing
from reading.values.number_words import ORDINALS, any_of, number_from_words

HIGHEST_NUMBER = 30  # a higher one is a file number
NEAR_DAYS = 45  # a paper is often recited by the day it was signed or took effect, not the day it bears

_NUMBERED = re.compile(
    rf"\b(?P<ordinal>{any_of(ORDINALS)}|\d\d?(?=st|nd|rd|th))\w* (?:\w+ )?(?:amend|modif|addend)"
    r"|(?:amendment|modification|addendum)(?: \w+){0,4}? (?:no\.? ?|number |# ?)(?P<number>\w+)",
    re.IGNORECASE,
)
_DRAFT, _UNSIGNED = "It is an unsigned draft.", "It is not signed."
_CHANGES_A_LEASE = re.compile(r"amend|modif|addend|agreement", re.IGNORECASE)  # as a mere notice does not
_ORDINAL_NAMES = {number: word.title() for word, number in ORDINALS.items()}


@dataclass(frozen=True)
class Chain:
    papers: tuple[FiledPaper, ...]  # those that count
    links: tuple[Link, ...]
    notices: tuple[str, ...]
    unsigned: tuple[FiledPaper, ...]  # set aside, though not marked as drafts: a signed copy may exist
    after_a_gap: tuple[FiledPaper, ...]  # each follows a paper that is not in hand

    @property
    def lease(self) -> FiledPaper | None:
        return next((each for each in self.papers if each.paper.kind is PaperKind.LEASE), None)


def chain_of(papers: Sequence[FiledPaper], as_of: date) -> Chain:
    ordered = _ordered([each for each in papers if each.paper.kind is not PaperKind.OTHER])
    ordered = [each for each in ordered if not each.paper.is_sublease] or ordered  # it changes no lease
    reasons = [_set_aside(each, ordered, as_of) for each in ordered]
    counted = tuple(each for each, reason in zip(ordered, reasons, strict=True) if not reason)
    links = [
        Link(name_of(each), each.paper.kind, each.paper.dated, each.cite(each.paper.opening), set_aside=reason)
        for each, reason in zip(ordered, reasons, strict=True)
    ]
    missing: list[Link] = []
    after_a_gap = []
    for each in counted:
        if lacking := list(_missing(each, [*links, *missing])):
            missing += lacking
            after_a_gap.append(each)
    unsigned = tuple(each for each, reason in zip(ordered, reasons, strict=True) if reason == _UNSIGNED)
    every = sorted([*missing, *links], key=lambda link: (link.kind is not PaperKind.LEASE, link.dated or date.max))
    return Chain(counted, tuple(every), tuple(_notices(counted, every)), unsigned, tuple(after_a_gap))


def number_of(name: str) -> int | None:
    match = _NUMBERED.search(name)
    written = (match["ordinal"] or match["number"]) if match else ""
    number = int(written) if written.isdecimal() and len(written) < 3 else number_from_words(written)
    return number if 0 < number <= HIGHEST_NUMBER else None


def _ordered(papers: Sequence[FiledPaper]) -> list[FiledPaper]:
    """An undated amendment follows the dated ones of a lower number. Of two copies, the signed one comes first."""

    def place(filed: FiledPaper) -> tuple[date, bool, int, bool, bool, str]:
        paper, number = filed.paper, number_of(filed.paper.title) or 0
        lower = [each.paper.dated for each in papers if 0 < (number_of(each.paper.title) or 0) < number]
        is_lease = paper.kind is PaperKind.LEASE
        day = paper.dated or (date.min if is_lease else max(filter(None, lower), default=date.max))
        return day, not is_lease, number, paper.signing is not Signing.SIGNED, paper.is_draft, filed.document

    return sorted(papers, key=place)


def _set_aside(filed: FiledPaper, ordered: Sequence[FiledPaper], as_of: date) -> str:
    paper, at = filed.paper, next(at for at, each in enumerate(ordered) if each is filed)
    if any(_is_copy(paper, each.paper) for each in ordered[:at]):
        return "It is another copy of a paper in hand."
    leases = [each for each in ordered if each.paper.kind is PaperKind.LEASE]
    in_force = [each for each in leases if (each.paper.dated or date.min) <= as_of and not _is_unsigned(each.paper)]
    lease = in_force[-1] if in_force else next(iter(leases), None)
    if paper.kind is PaperKind.LEASE and lease is filed:
        return ""
    if paper.dated and paper.dated > as_of and paper.kind is not PaperKind.COMMENCEMENT:
        return f"It is dated after {as_of}."
    if lease and len(leases) > 1 and paper.dated and paper.dated < (lease.paper.dated or date.min):
        return f"The lease of {lease.paper.dated} is later."
    if paper.kind is PaperKind.LEASE:
        return "" if lease and _is_copy(paper, lease.paper) else "Another lease of this tenant is taken."
    if not _is_unsigned(paper) or any(_recites(each.paper, paper) for each in ordered[at + 1 :]):
        return ""
    is_all_there_is = len(ordered) == 1 and paper.dated is not None
    return _DRAFT if paper.is_draft else "" if is_all_there_is else _UNSIGNED


def _is_unsigned(paper: LeasePaper) -> bool:
    return paper.signing is Signing.UNSIGNED or (paper.is_draft and paper.signing is not Signing.SIGNED)


def _is_copy(one: LeasePaper, other: LeasePaper) -> bool:
    is_alike = (one.kind, one.dated, number_of(one.title)) == (other.kind, other.dated, number_of(other.title))
    return is_alike and (one.dated is not None or one.title == other.title)


def _recites(later: LeasePaper, earlier: LeasePaper) -> bool:
    recited = [each.day for each in later.of(Role.PRIOR)]
    return not _is_unsigned(later) and not earlier.is_draft and earlier.dated is not None and earlier.dated in recited


def _missing(filed: FiledPaper, known: Sequence[Link]) -> Iterator[Link]:
    """Those that it recites, and those that its own number implies."""
    paper = filed.paper
    if paper.kind is PaperKind.LEASE:
        return
    if not any(link.kind is PaperKind.LEASE for link in known):
        recital = next((each.pin for each in paper.of(Role.LEASE)), paper.opening)
        yield Link("Original lease", PaperKind.LEASE, paper.lease_dated, filed.cite(recital), is_in_hand=False)
    numbers = {number_of(link.name) for link in known}
    days = [link.dated for link in known if link.dated and link.kind is not PaperKind.LEASE]
    for fact in paper.of(Role.PRIOR):
        before = " ".join(fact.pin.quote.split()).partition(fact.words)[0]
        named = re.split(r"(?:19|20)\d\d", before)[-1]
        number = max((number_of(match[0]) or 0 for match in list(_NUMBERED.finditer(named))[-1:]), default=0)
        is_known = number in numbers if number else any(abs((fact.day or day) - day).days <= NEAR_DAYS for day in days)
        if fact.day and fact.day not in days and not is_known and _CHANGES_A_LEASE.search(before):
            numbers.add(number or None)
            days.append(fact.day)
            yield Link(_named(number), PaperKind.AMENDMENT, fact.day, filed.cite(fact.pin), is_in_hand=False)
    unnumbered = sum(link.kind is PaperKind.AMENDMENT and not number_of(link.name) for link in known)
    lacking = [number for number in range(1, number_of(paper.title) or 0) if number not in numbers]
    for number in lacking[unnumbered:]:  # the first is often only "Amendment to Lease"
        yield Link(_named(number), PaperKind.AMENDMENT, None, filed.cite(paper.opening), is_in_hand=False)


def _named(number: int) -> str:
    return f"{_ORDINAL_NAMES[number]} Amendment" if number in _ORDINAL_NAMES else "Earlier paper"


def _notices(counted: Sequence[FiledPaper], links: Sequence[Link]) -> Iterator[str]:
    for link in links:
        name = f"{link.name} of {link.dated}" if link.dated else link.name
        if not link.is_in_hand:
            yield f"{name} is not among the papers, though {link.citation.source} shows that there is one."
        elif link.set_aside:
            yield f"{name} ({link.citation.source}) changes nothing. {link.set_aside}"
    for each in counted:
        if _is_unsigned(each.paper):
            yield f"This copy of {name_of(each)} ({each.source}) is not signed. It is read as if it were."
        if each.paper.dated is None:
            yield f"No date was found on {name_of(each)} ({each.source})."
