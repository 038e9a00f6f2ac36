"""Each line of the key beside the answer to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from msgspec.structs import replace

from evals import rules
from evals.answers import Answer, ItemAnswer
from evals.keys import KeyCase, KeyItem
from evals.scoring.disclosures import GradedDisclosures, grade_disclosures
from evals.scoring.soundness import is_sound, sums_up


@dataclass(frozen=True)
class GradedItem:
    case: KeyCase
    key: str
    truth: KeyItem
    got: ItemAnswer | None  # None where the document was refused

    @cached_property
    def right(self) -> bool:
        if self.got is None or self.got.verdict != self.truth.due:
            return False
        nothing_certified = self.truth.due == rules.NOT_CERTIFIED or self.truth.basis == "declines"
        return self.got.certified_value == (None if nothing_certified else self.truth.certified)

    @property
    def flagged(self) -> bool:
        """A refused document is left to a person too."""
        return self.got is None or self.got.needs_reading

    @property
    def silent(self) -> bool:
        return not (self.right or self.flagged)

    @property
    def buried(self) -> bool:
        return self.silent and self.got is not None and self.got.verdict == rules.AGREES

    @property
    def is_exception(self) -> bool:
        return self.truth.due != rules.AGREES

    @property
    def exact(self) -> bool:
        """Right, with the key's amount, and quoting an admissible row where the key lists any."""
        if self.got is None or not self.right or Decimal(self.got.amount_at_issue or 0) != self.truth.amount:
            return False
        quote, rows = self.got.quote, self.truth.cites
        return not (self.is_exception and rows) or any(rules.quotes_row(quote, row) for row in rows)

    @property
    def in_words(self) -> str:
        due = " ".join(filter(None, (self.truth.due or "no verdict", self.truth.certified)))
        return f"{self.case.name} {self.key}: key {due}, got {self.got.in_words if self.got else 'no answer'}"


@dataclass(frozen=True)
class GradedCertificate:
    case: KeyCase
    answer: Answer | None
    items: tuple[GradedItem, ...]

    @property
    def is_fully_keyed(self) -> bool:
        keys = [item.key for item in self.answer.items] if self.answer else rules.LABELS
        return all(key in self.case.items for key in keys)

    @property
    def flagged(self) -> bool:
        return self.answer is None or self.answer.needs_reading

    @property
    def is_clean(self) -> bool:
        if self.case.must_flag or self.case.disclosures or self.case.allowed:
            return False
        # A key with disclosures is of real forms, and few of those ask for every item.
        asked = [item for item in self.items if self.case.disclosures is None or item.truth.certified is not None]
        return not any(item.is_exception for item in asked)

    @cached_property
    def disclosures(self) -> GradedDisclosures | None:
        return grade_disclosures(self.case, self.answer)

    @property
    def matched(self) -> bool:
        return self.answer is not None and self.answer.suite == self.case.suite

    @property
    def unsound(self) -> bool:
        if self.answer is None:  # a well-formed packet has no excuse
            return any(item.rows for item in self.case.items.values())
        return not is_sound(self.answer, self.case)

    @property
    def whole(self) -> bool:
        """Every verdict, amount and citation, the disposition, the list and both totals."""
        if self.answer is None or not all(item.exact for item in self.items):
            return False
        verdicts = {item.item: self.case.items[item.key].due for item in self.answer.items}
        amounts = {key: item.amount for key, item in self.case.items.items()}
        return (
            (self.flagged or not self.case.must_flag) and not self.unsound and sums_up(self.answer, verdicts, amounts)
        )


def grade(key: Sequence[KeyCase], answers: Sequence[Answer]) -> list[GradedCertificate]:
    by_document, by_source = defaultdict(list), defaultdict(list)
    for each in answers:
        by_document[each.name].append(each)
        by_source[each.source].append(each)
    lines = Counter(case.name for case in key)
    graded = []
    for case in key:
        papers = by_document[case.name] if case.part or case.disclosures is None else by_source[case.source]
        answer = _answer_to(case, papers, is_only_line=lines[case.name] == 1)
        items = (GradedItem(case, k, truth, answer.item(k) if answer else None) for k, truth in case.items.items())
        graded.append(GradedCertificate(case, answer, tuple(items)))
    return graded


def _answer_to(case: KeyCase, answers: Sequence[Answer], *, is_only_line: bool) -> Answer | None:
    """Where one document holds several certificates, the suite tells them apart."""
    of_suite = [answer for answer in answers if answer.suite == case.suite]
    candidates = of_suite or (answers if is_only_line else [])
    if not candidates:
        return None
    return candidates[-1] if case.disclosures is None else _with_enclosures(candidates)


def _with_enclosures(papers: Sequence[Answer]) -> Answer:
    """The tenant's return, with all that its cover letter and the lease's other papers in the file give to read."""
    main = next((paper for paper in papers if paper.kind == "tenant-return"), papers[-1])
    of_lease = [paper for paper in papers if paper.suite == main.suite]
    notes = tuple(dict.fromkeys(note for paper in of_lease for note in paper.notes or ()))
    flagged = any(paper.needs_reading for paper in of_lease)
    return replace(main, notes=None if main.notes is None else notes, needs_reading=flagged)
