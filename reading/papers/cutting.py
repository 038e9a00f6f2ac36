"""Where each paper of a document begins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from reading.intake.pages import Page
from reading.papers.kinds import CERTIFICATES, INSTRUMENTS, MESSAGES, Chances, PageKind
from reading.papers.model import kind_chances, opening_chance, shown_text

# A certificate cut short loses its values or its signature, so a page must more surely open another paper there.
OPENS, ENDS_A_CERTIFICATE, ENDS_ONE_UNSIGNED = 0.5, 0.8, 0.97
# With no heading to go by, a page must be this plainly of another kind. Setting one aside takes more than reading it.
LEAVES_A_LEASE, ENTERS_A_LEASE = 0.7, 0.97
PAGES_FOR_A_KIND = 8
_SIGNING = re.compile(r"/s/|\b(?:by|per|signed|signature|dated?):|^by\b|\b(?:sincerely|yours|regards)\b", re.I | re.M)


@dataclass(frozen=True, eq=False)
class Paper:
    pages: Sequence[Page]

    @cached_property
    def chances(self) -> Chances:
        return kind_chances(self.pages[:PAGES_FOR_A_KIND])

    @property
    def kind(self) -> PageKind:
        return self.chances.likeliest()

    @cached_property
    def text(self) -> str:
        return "\n".join(map(shown_text, self.pages))


def cut_into_papers(pages: Sequence[Page]) -> list[Paper]:
    """Raises ModelUnavailable."""
    runs, kind = [[pages[0]]], kind_chances(pages[:1]).likeliest()
    for before, page in pairwise(pages):
        chances, least = kind_chances([page]), _least_to_end(runs[-1], kind)
        if shown_text(page).strip() and (opening_chance(page, before) >= least or _is_out_of_place(chances, kind)):
            runs.append([])
            kind = chances.likeliest()
        runs[-1].append(page)
    return [Paper(run) for run in runs]


def _least_to_end(run: Sequence[Page], kind: PageKind) -> float:
    if kind not in CERTIFICATES:
        return OPENS
    return ENDS_A_CERTIFICATE if any(_SIGNING.search(page.text) for page in reversed(run)) else ENDS_ONE_UNSIGNED


def _is_out_of_place(page: Chances, among: PageKind) -> bool:
    if among in (PageKind.LEASE, PageKind.AMENDMENT):
        return page.of(*MESSAGES) >= LEAVES_A_LEASE
    return among not in INSTRUMENTS and page.of(PageKind.LEASE) >= ENTERS_A_LEASE
