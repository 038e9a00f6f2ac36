"""The hosted reader for leases. It adds to what the local reader finds, and can remove nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from reading.claims.records import LIKELY
from reading.intake.pages import Page
from reading.leases import reader as local
from reading.leases.facts import Found
from reading.leases.papers import papers_of
from reading.leases.passages import Passage, passages_of
from reading.leases.records import LeasePaper, Role
from reading.leases.text import LeaseText
from reading.readers.hosted.asking import ask
from reading.readers.hosted.lease_gate import found_at
from reading.readers.hosted.lease_prompt import RULES, LeaseQuestion, pointed_at
from reading.readers.hosted.ledger import CallCap, ReplyCache
from reading.readers.hosted.settings import HostedSettings
from reading.readers.records import Usage

LONGEST_STRETCH = 24_000  # letters in one call, so that a long rent table's findings fit in one reply
STEPPED_DOWN = "so the local reading is taken."

_TERMS = (Role.AREA, Role.START, Role.END, Role.LONGER, Role.DEPOSIT, Role.LETTER_OF_CREDIT, Role.OPTIONS)


class NotAnswered(Exception):
    """The message completes "The hosted model ..."."""


@dataclass(frozen=True)
class HostedLeaseReader:
    settings: HostedSettings
    cache: ReplyCache
    cap: CallCap
    before_call: Callable[[], None] = lambda: None  # it may raise: replies are cached, so the reading resumes
    spent: list[Usage] = field(default_factory=list)  # on each question so far

    def read(self, pages: Sequence[Page]) -> tuple[tuple[LeasePaper, ...], str]:
        """The papers, and the step down or what was set aside, if any. Raises ModelUnavailable, before any call."""
        passages = passages_of(LeaseText(pages))
        if not passages:
            return (), ""
        own = local.found_locally(passages)
        try:
            pointed = [each for stretch in self._stretches(passages) for each in self._found_in(stretch)]
        except NotAnswered as failed:
            return papers_of(passages, own), stepped_down(str(failed))
        admitted = [each for each in pointed if each]
        unfound = len(pointed) - len(admitted)
        note = f"Findings of the hosted model that do not stand in the document were set aside: {unfound:,}."
        return tuple(map(_said_once, papers_of(passages, _together(own, admitted)))), note if unfound else ""

    def _stretches(self, passages: Sequence[Passage]) -> Iterator[list[Passage]]:
        stretch, letters = list[Passage](), 0
        for passage in passages:
            if stretch and letters + len(_shown(passage)) > min(LONGEST_STRETCH, self.settings.most_characters):
                yield stretch
                stretch, letters = [], 0
            stretch.append(passage)
            letters += len(_shown(passage))
        yield stretch

    def _found_in(self, stretch: Sequence[Passage]) -> list[Found | None]:
        self.before_call()
        question = LeaseQuestion(RULES, f"{stretch[0].context}\n{''.join(map(_shown, stretch))}".strip())
        asked = ask(question, pointed_at, self.settings, self.cache, self.cap)
        self.spent.append(asked.usage)
        if asked.answer is None:
            raise NotAnswered(asked.failure)
        shown = {str(passage.index): passage for passage in stretch}
        return [found_at(e, shown[e.passage]) if e.passage in shown else None for e in asked.answer]


def stepped_down(cause: str) -> str:
    return f"The hosted model {cause}, {STEPPED_DOWN}"


def _shown(passage: Passage) -> str:
    text = passage.text.replace("\t", " | ")
    return f"[{passage.index}] {text}\n"


def _together(own: Sequence[Found], hosted: Sequence[Found]) -> list[Found]:
    """Where both found a thing it is one fact, so that agreement clears none of the local reader's doubts."""
    found = list(own)
    for each in hosted:
        same = next((at for at, other in enumerate(found) if _is_same(each, other)), None)
        if same is None:
            found.append(each)
        else:
            found[same] = replace(found[same], probability=max(found[same].probability, each.probability))
    return found


def _is_same(one: Found, other: Found) -> bool:
    is_alike = one.passage is other.passage and (one.tag, one.mode) == (other.tag, other.mode)
    return is_alike and one.start < other.end and other.start < one.end


def _said_once(paper: LeasePaper) -> LeasePaper:
    """A figure that a paper repeats is surer for it, but the hosted model's word must not add up to surety."""
    doubtful = [each for each in paper.facts if each.tag in _TERMS and each.probability == LIKELY]
    firsts = {(each.tag, each.mode, each.number, each.day): each for each in reversed(doubtful)}
    repeats = set(doubtful) - set(firsts.values())
    return replace(paper, facts=tuple(each for each in paper.facts if each not in repeats))
