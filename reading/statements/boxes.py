"""Each item's box: what stands, else what can be worked out, else what was struck out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

from reading.catalogue import Item, default_catalogue
from reading.intake.pages import ILLEGIBLE, MarkKind
from reading.statements import derived_boxes as derived
from reading.statements.evidence import FAINT, Evidence, Sort, evidence_for, figures_in_role
from reading.statements.labelled import BARELY, labelled_figures, labelled_words
from reading.statements.own_words import OwnWords
from reading.statements.records import Box, BoxState
from reading.statements.schedules import ScheduleStep, find_schedule, step_in_force
from reading.statements.tagged import Tagged
from reading.statements.weighing import CERTAIN, LIKELY, box_from, choose, doubts_about
from reading.values import Kind, Value
from reading.values.figure import Shape

_DERIVED_FROM = {
    "base-rent": ("annual", Kind.MONEY),
    "prepaid-rent": ("thru", Kind.DATE),
    "renewal-options": ("granted", Kind.COUNT),
}
_SAYS_AHEAD = re.compile(r"advance|ahead|prepa|early|before", re.IGNORECASE)
_SAYS_NONE = re.compile(r"\b(?:no|not|none|nil|nothing|neither|never|n/a|zero)\b", re.IGNORECASE)


@dataclass(frozen=True)
class BoxFinder:
    paragraphs: Sequence[Tagged]  # as they stand
    as_printed: Sequence[Tagged]  # those with strike-outs, as they were before
    own_words: Sequence[OwnWords]
    dated: date | None
    _standing: dict[str, list[Evidence]] = field(default_factory=dict)
    _struck: dict[str, Evidence | None] = field(default_factory=dict)

    def box(self, item: Item) -> Box:
        evidence, struck = self.standing(item), self.struck(item)
        if struck:
            evidence = [each for each in evidence if _survives(each, struck)]
        box = self._stated_or_derived(item, evidence)
        if struck and (box is None or box.state is BoxState.BLANK):
            return Box(BoxState.STRUCK, pin=struck.pin, doubts=tuple(doubts_about(item.key, struck)))
        if box is None:
            faint = choose([each for each in evidence if not _is_nil_rent(item, each)], least=FAINT / 2)
            faint = faint or self._labelled(item)
            return box_from(item.key, faint, evidence) if faint else Box(BoxState.NOT_STATED)
        return replace(box, doubts=(*box.doubts, *self._marks_near(box, evidence, struck)))

    def standing(self, item: Item) -> list[Evidence]:
        if item.key not in self._standing:
            self._standing[item.key] = self._find_standing(item)
        return self._standing[item.key]

    def struck(self, item: Item) -> Evidence | None:
        if item.key not in self._struck:
            self._struck[item.key] = self._find_struck(item)
        return self._struck[item.key]

    def _labelled(self, item: Item) -> Evidence | None:
        found = [*labelled_figures(item, self.paragraphs), *labelled_words(item, self.paragraphs)]
        return choose([each for each in found if not (self._is_in_remark(each) or _is_nil_rent(item, each))], least=0)

    def _find_standing(self, item: Item) -> list[Evidence]:
        # A schedule's rows are read by code; their dates and amounts state no item by themselves.
        steps = {(step.paragraph, step.paragraph.sentence_at(step.figure.start)) for step in self._schedule}
        evidence = [
            each
            for each in evidence_for(item, self.paragraphs)
            if (each.paragraph, each.paragraph.sentence_at(each.start)) not in steps and not self._is_schedule_row(each)
        ]
        on_the_form = [each for each in evidence if not self._is_in_remark(each)]
        return on_the_form if any(each.value and each.probability >= LIKELY for each in on_the_form) else evidence

    def _is_schedule_row(self, evidence: Evidence) -> bool:
        """A row such as "Opening to December 31", which belongs to the table though it has no start date."""
        row = evidence.paragraph
        shapes = {figure.shape for figure in row.wording.figures}
        neighbours = [step.paragraph for step in self._schedule if abs(step.paragraph.index - row.index) <= 1]
        is_like = any(0 < row.text.count("\t") == each.text.count("\t") for each in neighbours)
        return is_like and {Shape.DATE, Shape.MONEY} <= shapes

    def _is_in_remark(self, evidence: Evidence) -> bool:
        return any(words.holds(evidence.paragraph, evidence.start) for words in self.own_words)

    def _find_struck(self, item: Item) -> Evidence | None:
        evidence = evidence_for(item, self.as_printed)
        if item.key in _DERIVED_FROM:
            evidence += figures_in_role(*_DERIVED_FROM[item.key], self.as_printed)
        return choose(
            [each for each in evidence if each.share(MarkKind.STRUCK) >= (0.5 if each.figure else 0.15)], least=0.35
        )

    def _stated_or_derived(self, item: Item, evidence: Sequence[Evidence]) -> Box | None:
        if item.key == "base-rent":
            return self._rent(evidence)
        if item.key == "lease-expiration":
            return self._expiration(evidence)
        chosen = choose(evidence)
        box = box_from(item.key, chosen, evidence) if chosen else None
        if item.key == "prepaid-rent":
            return self._prepaid(box)
        if item.key == "renewal-options" and (box is None or box.state is BoxState.BLANK):
            granted = derived.best_figure("granted", Kind.COUNT, self.paragraphs)
            used = derived.best_figure("used", Kind.COUNT, self.paragraphs)
            return _doubted(derived.options_from_grant(granted, used), item.key, granted) if granted else box
        return box

    def _expiration(self, evidence: Sequence[Evidence]) -> Box | None:
        """A day already past is far more often the lease's own date than a holdover's expiry."""
        past = [each for each in evidence if self._is_past(each)]
        others = [each for each in evidence if each not in past]
        lapsed = choose(past)
        if lapsed and not others:
            faint = figures_in_role("exp", Kind.DATE, self.paragraphs, least=BARELY)
            others = [each for each in faint if each.value and not self._is_past(each) and not self._is_in_remark(each)]
        if chosen := choose(others, least=BARELY if lapsed else LIKELY):
            return box_from("lease-expiration", chosen, others)
        if lapsed:
            box = box_from("lease-expiration", lapsed, past)
            return replace(box, doubts=(*box.doubts, "The date is earlier than the certificate's own."))
        return None

    def _is_past(self, evidence: Evidence) -> bool:
        return evidence.value is not None and self.dated is not None and evidence.value.day < self.dated

    def _rent(self, evidence: Sequence[Evidence]) -> Box | None:
        in_schedule = {step.paragraph for step in self._schedule}
        evidence = [each for each in evidence if not any(_is_year_of(each, other) for other in evidence)]
        chosen = choose(evidence)
        if self._schedule and not (chosen and chosen.value):
            return step_in_force(self._schedule, self.dated)
        annual = derived.best_figure(
            "annual", Kind.MONEY, [each for each in self.paragraphs if each not in in_schedule]
        )
        if annual and not (
            chosen and chosen.sort in (Sort.FIGURE, Sort.GARBLED) and not _is_lesser_charge(chosen, annual)
        ):
            return _doubted(derived.rent_from_annual(annual), "base-rent", annual)
        if chosen is None:
            return None
        box = box_from("base-rent", chosen, evidence)
        if annual and annual.value and box.value and not derived.is_twelfth(box.value, annual.value):
            doubt = f"The annual rent stated, {annual.value.display}, is not twelve times this."
            return replace(box, others=(*box.others, annual.pin), doubts=(*box.doubts, doubt))
        scheduled = step_in_force(self._schedule, self.dated) if self._schedule else box
        if scheduled.value and scheduled.pin and scheduled.value != box.value:
            doubt = f"The certificate's own schedule gives {scheduled.value.display}."
            return replace(box, others=(*box.others, scheduled.pin), doubts=(*box.doubts, doubt))
        return box

    def _prepaid(self, box: Box | None) -> Box | None:
        paid = derived.best_figure("thru", Kind.DATE, self.paragraphs)
        if paid is None or paid.value is None:
            return box or self._blank_paid_through()
        is_only_the_date = box is not None and box.pin == paid.pin and not _SAYS_AHEAD.search(paid.sentence)
        if (box is None or (is_only_the_date and box.value == Value.of_cents(0))) and not self._is_prepaid_struck:
            rent = self.box(default_catalogue().item("base-rent")).value
            return _doubted(derived.prepaid_from_date(paid, self.dated, rent), "prepaid-rent", paid)
        ahead = derived.months_paid_ahead(paid.value.day, self.dated) if self.dated else 0
        if box and box.value and box.value.is_nil and ahead > box.allows_one_month:
            doubt = f"Rent is also said to be paid through {paid.value}."
            return replace(box, others=(*box.others, paid.pin), doubts=(*box.doubts, doubt))
        return box

    def _blank_paid_through(self) -> Box | None:
        blank = choose(figures_in_role("thru", Kind.DATE, self.paragraphs))
        return box_from("prepaid-rent", blank, []) if blank else None

    @cached_property
    def _is_prepaid_struck(self) -> bool:
        """A struck paid-through date does not count: the standing one replaces it."""
        struck = self.struck(default_catalogue().item("prepaid-rent"))
        return struck is not None and struck not in figures_in_role("thru", Kind.DATE, self.as_printed)

    @cached_property
    def _schedule(self) -> list[ScheduleStep]:
        commenced = derived.best_figure("start", Kind.DATE, self.paragraphs)
        remarked = {words.paragraph for words in self.own_words if words.start < 5 and words.chance("own") >= LIKELY}
        rows = [each for each in self.paragraphs if each not in remarked]
        return find_schedule(rows, commenced.value.day if commenced and commenced.value else None)

    def _marks_near(self, box: Box, evidence: Sequence[Evidence], struck: Evidence | None) -> list[str]:
        chosen = choose(evidence)
        if chosen is None or box.value is None:
            return []
        doubts = []
        is_replaced = struck is not None and (struck.figure is not None or chosen.share(MarkKind.ADDED) > 0.5)
        if not is_replaced and _spans_a_strike(chosen):
            doubts.append("Words in the statement are struck out.")
        neighbours = [each for each in self.paragraphs if abs(each.index - chosen.paragraph.index) == 1]
        if any(each.text.strip() == ILLEGIBLE for each in neighbours):
            doubts.append("There is ink beside it that could not be read.")
        return doubts


def _is_year_of(annual: Evidence, monthly: Evidence) -> bool:
    """The year's figure, given beside the month's, is the same rent."""
    if not (annual.value and monthly.value) or annual.paragraph is not monthly.paragraph:
        return False
    is_larger = annual.value.cents > monthly.value.cents
    return is_larger and monthly.probability >= LIKELY and derived.is_twelfth(monthly.value, annual.value)


def _is_lesser_charge(monthly: Evidence, annual: Evidence) -> bool:
    """Under half of a twelfth, and less surely the rent: some other charge that stands beside the annual figure."""
    assert annual.value
    is_small = monthly.value is not None and 24 * monthly.value.cents < annual.value.cents
    return is_small and monthly.probability < annual.probability and monthly.share(MarkKind.ADDED) == 0


def _is_nil_rent(item: Item, evidence: Evidence) -> bool:
    return item.key == "base-rent" and evidence.value is not None and evidence.value.is_nil


def _doubted(box: Box, key: str, source: Evidence) -> Box:
    return replace(box, doubts=(*box.doubts, *doubts_about(key, source)))


def _survives(standing: Evidence, struck: Evidence) -> bool:
    """What is left of a struck sentence is no answer unless it has a figure or says so in words."""
    if standing.paragraph.index != struck.paragraph.index or standing.sort in (Sort.FIGURE, Sort.GARBLED, Sort.YES):
        return True
    if standing.sort is Sort.NIL and _SAYS_NONE.search(standing.sentence):
        runs = standing.paragraph.passage.runs(MarkKind.ADDED)
        is_written_in = any(_SAYS_NONE.search(standing.paragraph.text, *run) for run in runs)
        is_whole = standing.probability >= CERTAIN and len(standing.sentence.split()) >= 6
        return is_written_in or (struck.figure is None and (is_whole or struck.share(MarkKind.STRUCK) < 0.6))
    return standing.sort is Sort.UNANSWERED and standing.share(MarkKind.ADDED) > 0 and standing.probability > 0.8


def _spans_a_strike(chosen: Evidence) -> bool:
    pin = chosen.pin
    page = next(each.page for each in chosen.paragraph.passage.letters if each.page and each.page.number == pin.page)
    return any(mark.kind is MarkKind.STRUCK and mark.start < pin.end and pin.start < mark.end for mark in page.marks)
