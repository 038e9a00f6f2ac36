"""Which papers of a document stand by themselves, and what each of the others is to the one that it came with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.encoder.verified import ModelUnavailable, noted
from reading.intake.pages import Page
from reading.papers.cutting import Paper, cut_into_papers
from reading.papers.kinds import CERTIFICATES, ESTOPPELS, INSTRUMENTS, MESSAGES, Chances, PageKind
from reading.papers.model import kind_chances

# A paper that may well be a certificate stands by itself, where a person sees it. One is left unread only when sure.
MAY_BE, SURE = 0.35, 0.8
ENOUGH_ITEMS = 3


@dataclass
class Bundle:
    own: list[Page]  # the paper that stands by itself, with its riders
    chances: Chances | None  # of that paper's kind; None where the model cannot be had
    enclosures: list[Paper] = field(default_factory=list)  # read for disclosures alone
    attached: list[Paper] = field(default_factory=list)  # instruments, which state nothing

    @property
    def amendments(self) -> list[Paper]:
        return [paper for paper in self.attached if paper.kind is PageKind.AMENDMENT]

    @property
    def pages_read(self) -> list[Page]:
        others = (page for paper in (*self.enclosures, *self.amendments) for page in paper.pages)
        return sorted((*self.own, *others), key=lambda page: page.number)


def find_bundles(pages: Sequence[Page], catalogue: Catalogue) -> list[Bundle]:
    try:
        papers = cut_into_papers(pages)
    except ModelUnavailable as error:
        noted(error)
        return [Bundle(list(pages), None)]
    leaders = _leaders(papers, catalogue)
    bundles = {at: Bundle(list(papers[at].pages), papers[at].chances) for at in leaders}
    # Letters between certificates go with the next one, unless the file has each behind its certificate.
    letters_follow = papers[-1].kind is PageKind.COVER and papers[0].kind is not PageKind.COVER
    for at, paper in enumerate(papers):
        if at not in bundles:
            goes_ahead = paper.kind is PageKind.COVER and at + 1 in bundles and not letters_follow
            leader = at + 1 if goes_ahead else max((each for each in leaders if each < at), default=leaders[0])
            _add(paper, bundles[leader], catalogue, after_lease=_has_lease(papers[leader:at]))
    return list(bundles.values())


def _leaders(papers: Sequence[Paper], catalogue: Catalogue) -> list[int]:
    """Each certificate, and ahead of the first whatever is not merely its wrapping."""
    certificates: list[int] = []
    for at, paper in enumerate(papers):
        since = papers[certificates[-1] if certificates else 0 : at]
        is_specimen = _has_lease(since) and _is_blank(paper)
        is_new = not certificates or (_is_whole(since, catalogue) and _is_whole(_with_riders(papers[at:]), catalogue))
        is_a_schedule = bool(certificates) and paper.chances.of(PageKind.RIDER) >= MAY_BE
        is_a_cover = paper.kind is PageKind.COVER and any(each.kind in CERTIFICATES for each in papers[at + 1 : at + 2])
        if paper.chances.of(*CERTIFICATES) >= MAY_BE and is_new and not (is_specimen or is_a_schedule or is_a_cover):
            certificates.append(at)
    ahead = papers[: certificates[0]] if certificates else papers
    others = [at for at, paper in enumerate(ahead) if _stands_alone(paper, ahead[:at], bool(certificates))]
    return [*others, *certificates] or [0]


def _with_riders(papers: Sequence[Paper]) -> list[Paper]:
    return [papers[0], *takewhile(lambda paper: paper.kind is PageKind.RIDER, papers[1:])]


def _is_whole(papers: Sequence[Paper], catalogue: Catalogue) -> bool:
    """A title page, or a signature page under the form's heading, is no certificate by itself."""
    named = items_named("\n".join(paper.text for paper in papers[:3]), catalogue)
    return papers[0].kind is PageKind.BRING_DOWN or len(named) >= ENOUGH_ITEMS


def _stands_alone(paper: Paper, before: Sequence[Paper], precedes_a_certificate: bool) -> bool:
    if paper.kind in MESSAGES and precedes_a_certificate:
        return False
    if _has_lease(before):  # its exhibits are of every kind
        return max(paper.chances.of(*MESSAGES), paper.chances.of(PageKind.AMENDMENT)) >= SURE
    if paper.kind is PageKind.RIDER:
        return not before or before[-1].kind in INSTRUMENTS
    return paper.kind in (*MESSAGES, *INSTRUMENTS)


def _is_blank(paper: Paper) -> bool:
    """As is the form of certificate that a lease has among its exhibits."""
    return re.search(r"\$ ?\d|/s/", paper.text) is None


def _has_lease(papers: Sequence[Paper]) -> bool:
    return any(paper.kind is PageKind.LEASE for paper in papers)


def _add(paper: Paper, bundle: Bundle, catalogue: Catalogue, *, after_lease: bool) -> None:
    chances = paper.chances
    is_specimen = after_lease and paper.kind in CERTIFICATES and _is_blank(paper)
    is_of_the_lease = after_lease and chances.of(*INSTRUMENTS, PageKind.OTHER) > 0.5
    least_to_be_own = SURE if after_lease else MAY_BE
    is_own = paper.kind is not PageKind.COVER and chances.of(PageKind.RIDER, *CERTIFICATES) >= least_to_be_own
    if is_specimen or is_of_the_lease or chances.of(*INSTRUMENTS) >= SURE:
        bundle.attached.append(paper)
    elif is_own or _may_be_its_page(paper, catalogue):
        bundle.own = sorted((*bundle.own, *paper.pages), key=lambda page: page.number)
        if paper.kind in ESTOPPELS:
            bundle.chances = kind_chances(bundle.own)
    else:
        bundle.enclosures.append(paper)


def _may_be_its_page(paper: Paper, catalogue: Catalogue) -> bool:
    """A page of entries, such as a portal prints, looks like no kind of paper in particular."""
    is_nondescript = paper.kind is PageKind.OTHER and paper.chances.of(PageKind.OTHER) < SURE
    return is_nondescript and len(items_named(paper.text, catalogue)) > 1
