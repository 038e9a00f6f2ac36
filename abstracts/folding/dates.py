"""When the term began and ends, and the days that its papers only name."""

import re
from datetime import date, timedelta
from functools import cached_property

from abstracts.folding.chain import Chain
from abstracts.folding.findings import (
    SURE,
    agreed,
    cited,
    day_in,
    day_of,
    empty,
    facts,
    name_of,
    perhaps_changed,
    stated,
    strongest,
    unsure,
    with_recital,
    worked,
)
from abstracts.folding.lengths import A_PART_MONTH, DAY, beside_the_rent, confirmed_end, end_after, length_in
from abstracts.folding.records import FiledPaper, Term
from reading.claims.records import LIKELY
from reading.leases.records import Fact, Mode, PaperKind, Role, Says
from reading.values import Value

LATEST_START = timedelta(days=3 * 365)  # after the lease's own date

_LEASE_YEAR = re.compile(r"(?:lease|rent(?:al)?) (?:year|month)", re.IGNORECASE)
_THE_START = re.compile(r"(?:lease |term |original )*(?:commencement|start) date")
_RENT_START = re.compile(r"(?:base |fixed |minimum )?rent(?:al)? (?:commencement|start) date")


class Dates:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    @cached_property
    def start(self) -> Term:
        start = self._confirmed(Role.START, self._start_in_lease())
        letter = next((each for each in self.chain.papers if each.paper.kind is PaperKind.COMMENCEMENT), None)
        if letter and start.value is None:
            return unsure(empty("", letter.cite(letter.paper.opening)), f"No day was found in {name_of(letter)}.")
        return start

    @cached_property
    def rent_start(self) -> Term:
        lease = self.chain.lease
        own = agreed(lease, facts(lease, Role.RENT_START), day_of) if lease else None
        return self._confirmed(Role.RENT_START, own or empty("The papers do not fix the day on which rent began."))

    @cached_property
    def ends(self) -> list[Term]:
        """The expiration after each paper."""
        ends, end = [], empty("The papers in hand do not give it.")
        for filed in self.chain.papers:
            if filed.paper.kind is PaperKind.COMMENCEMENT:  # however it words the day, it confirms it
                end = confirmed_end(filed, facts(filed, Role.END, *Mode), end) or end
            elif filed.paper.kind is not PaperKind.LEASE:
                end = self._after(filed, self._recited(filed, end))
            else:
                end = self._end_in_lease(filed)
            end = beside_the_rent(filed, end)
            ends.append(end)
        return ends

    @property
    def end(self) -> Term:
        return self.ends[-1] if self.ends else empty("No paper in hand counts.")

    @property
    def first_end(self) -> Term:
        """Of the initial term."""
        later = next(filter(extends, self.chain.papers), None)
        return self.end_before(later) if later else self.end

    def end_before(self, filed: FiledPaper) -> Term:
        at = self.chain.papers.index(filed)
        return self._recited(filed, self.ends[at - 1] if at else empty("The earlier expiration is not given."))

    def origin(self, filed: FiledPaper, near: Fact | None = None) -> Term:
        """The day from which a paper's months are counted, and its changes run."""
        if filed.paper.kind in (PaperKind.LEASE, PaperKind.COMMENCEMENT):
            return self._anchor(near)
        beside = self.effective(filed, near, only_beside=True) if near else None
        return beside or self.onset(filed) or self.effective(filed, near) or self.own_date(filed)

    def onset(self, filed: FiledPaper) -> Term | None:
        """The first day of the extension that it makes."""
        given = [self.day(filed, each) for each in facts(filed, Role.ONSET)]
        if known := next((each for each in given if each.value), None):
            return known
        if not extends(filed) or given:
            return next(iter(given), None)
        return _day_after(self.end_before(filed))

    def effective(self, filed: FiledPaper, near: Fact | None, *, only_beside: bool = False) -> Term | None:
        """Of the paper's dates of effect, the nearest to a fact."""
        found = facts(filed, Role.EFFECTIVE, Mode.PLAIN, Mode.MAYBE)
        if near:
            found = [each for each in found if each.section == near.section or not only_beside]
            found.sort(key=lambda each: (each.line > near.line, abs(each.line - near.line), -each.probability))
        return self.day(filed, found[0]) if found else None

    def own_date(self, filed: FiledPaper) -> Term:
        fact = filed.paper.own_date
        return stated(filed, fact, day_of(fact)) if fact else empty(f"{name_of(filed)} is not dated.")

    def day(self, filed: FiledPaper, fact: Fact) -> Term:
        """A date as written, or a defined one followed to its definition."""
        if not fact.term:
            term = stated(filed, fact, day_of(fact))
            return unsure(term, f"{fact.words} is only an estimate.") if fact.mode is Mode.MAYBE else term
        if _THE_START.fullmatch(fact.term) and not self._defines(filed, fact.term):
            return cited(self.start, filed.cite(fact.pin))
        if _RENT_START.fullmatch(fact.term) and not self._defines(filed, fact.term):
            return cited(self.rent_start, filed.cite(fact.pin))
        at = self.chain.papers.index(filed)
        papers = [filed, *self.chain.papers[at + 1 :], *reversed(self.chain.papers[:at])]
        if fact.term == "effective date":  # every paper has its own
            papers = [filed]
        given = [(each, one) for each in papers for one in each.paper.definitions if one.term == fact.term]
        if not given:
            if fact.term == "effective date":
                return self.own_date(filed)
            return empty(f"The papers do not fix the {fact.words}.", filed.cite(fact.pin))
        source, definition = max(given, key=lambda pair: pair[1].is_fixed)
        working = f"the {fact.words} is {definition.day}"
        term = cited(stated(filed, fact, Value.of_day(definition.day), working), source.cite(definition.pin))
        return term if definition.is_fixed else unsure(term, f"The {fact.words} is only an estimate.")

    def _anchor(self, near: Fact | None) -> Term:
        """A lease counts from its commencement, unless the sentence or its Lease Year names the day that rent began."""
        anchors = self.chain.lease.paper.of(Role.ANCHOR) if self.chain.lease else []
        own = [each for each in anchors if near and each.line == near.line]
        if not own and near and near.tag in (Role.FROM_MONTH, Role.FROM_YEAR, Role.TO_MONTH, Role.TO_YEAR):
            own = [each for each in anchors if _LEASE_YEAR.search(each.pin.quote)]
        of_rent = strongest(each for each in own or anchors if _RENT_START.fullmatch(each.term))
        if of_rent is None or (not own and of_rent.probability < SURE):
            return self.start
        return self.rent_start if own else unsure(self.rent_start, "It may be counted from the commencement.")

    def _defines(self, filed: FiledPaper, term: str) -> bool:
        """An amendment may give the lease's own words to the start of its extension."""
        return filed.paper.kind is PaperKind.AMENDMENT and any(each.term == term for each in filed.paper.definitions)

    def _start_in_lease(self) -> Term:
        lease = self.chain.lease
        if lease is None:
            return empty("The original lease is not in hand.")
        start, unfixed = agreed(lease, facts(lease, Role.START), day_of), strongest(lease.paper.of(Says.UNFIXED))
        if start:
            return unsure(cited(start, lease.cite(unfixed.pin)), "It may depend on an event.") if unfixed else start
        if estimate := strongest(facts(lease, Role.START, Mode.MAYBE)):
            return empty(f"The lease only estimates it, at {estimate.words}.", lease.cite(estimate.pin))
        if unfixed:
            return empty("The lease leaves it to an event, and no paper confirms the day.", lease.cite(unfixed.pin))
        if signing := strongest(lease.paper.of(Says.ON_SIGNING, least=SURE)):
            own = self.own_date(lease)
            return worked(own.value, "the lease's own date", stated(lease, signing, None), own)
        return empty("The lease does not give it.")

    def _confirmed(self, role: Role, term: Term) -> Term:
        """A commencement letter fixes the day. What else a later paper says of it is a recital."""
        for filed in self.chain.papers:
            given = agreed(filed, [each for each in facts(filed, role) if self._may_be_first(filed, each)], day_of)
            if given and given.value and filed.paper.kind is not PaperKind.LEASE:
                is_letter = filed.paper.kind is PaperKind.COMMENCEMENT
                is_moved = term.value is not None and term.value != given.value and not is_letter
                term = unsure(given, f"An earlier paper gives {term.value}.") if is_moved else given
        return term

    def _may_be_first(self, filed: FiledPaper, fact: Fact) -> bool:
        """The start of an expansion or an extension is often called a commencement too."""
        leased = filed.paper.lease_dated or (self.chain.lease.paper.dated if self.chain.lease else None)
        return not (leased and fact.day) or fact.day - leased <= LATEST_START

    def _end_in_lease(self, lease: FiledPaper) -> Term:
        length = length_in(lease, Role.LENGTH)
        lengths = [each for role in (Role.LENGTH, Role.LENGTH_YEARS) for each in facts(lease, role)]
        anchored = {each.line for each in lease.paper.of(Role.ANCHOR)}
        origin = self._anchor(strongest(each for each in lengths if each.line in anchored))
        counted = end_after(origin, *length) if length else None
        end = confirmed_end(lease, facts(lease, Role.END), counted)
        if end and end.value:
            moved = agreed(lease, facts(lease, Role.START, Mode.PLAIN, Mode.MAYBE), day_of)
            if counted and counted.value and moved and moved.value != self.start.value and counted.value != end.value:
                return unsure(cited(counted, *end.citations), f"The lease gives {end.value}, but the term began later.")
            if counted and counted.value and abs(counted.value.day - end.value.day) > A_PART_MONTH:
                best, other = (counted, end) if counted.value.day > end.value.day else (end, counted)
                return unsure(cited(best, *other.citations), f"The same lease also gives {other.value}.")
            return end
        if counted and counted.value:
            return counted
        if length:
            reason = f"The term is {length[0]} months from a day that the papers do not fix."
            return empty(reason, *length[1].citations, *origin.citations)
        if estimate := strongest(facts(lease, Role.END, Mode.MAYBE)):
            return empty(f"The lease only estimates it, at {estimate.words}.", lease.cite(estimate.pin))
        return end or empty("The lease does not give it.")

    def _recited(self, filed: FiledPaper, end: Term) -> Term:
        days = facts(filed, Role.END, Mode.WAS)
        latest = [each for each in days if each.day == max(one.day or date.min for one in days)]
        return with_recital(end, agreed(filed, latest, day_of), filed, after_a_gap=filed in self.chain.after_a_gap)

    def _after(self, filed: FiledPaper, before: Term) -> Term:
        counted, given = self._extended(filed, before), facts(filed, Role.END)
        past = max(filed.paper.dated or date.min, day_in(before) or date.min)
        new = [each for each in given if each.probability >= LIKELY and day_of(each) != before.value]
        if before.value:  # a day beyond the known end is hardly how things stood
            recited = [each.words for each in facts(filed, Role.END, Mode.WAS)]
            new = new or [each for each in given if each.words in recited and each.day and each.day > past]
        later = [each for each in new if each.day is None or each.day > past]
        if end := confirmed_end(filed, later or new, counted):
            return end
        if counted:
            return counted
        if estimate := strongest(filed.paper.of(Role.END, Mode.MAYBE)):
            return empty(f"{name_of(filed)} only estimates it, at {estimate.words}.", filed.cite(estimate.pin))
        faint = agreed(filed, given, day_of)
        if faint and before.value and faint.value != before.value:
            return perhaps_changed(before, faint, filed)
        return before if before.value else faint or before

    def _extended(self, filed: FiledPaper, before: Term) -> Term | None:
        """By the length that an amendment adds, or gives to a term that starts afresh."""
        found = (facts(filed, role, Mode.PLAIN, Mode.MAYBE) for role in (Role.ONSET, Role.ANCHOR))
        onsets = [self.day(filed, each) for some in found for each in some]
        added = length_in(filed, Role.LONGER)
        length = added or (length_in(filed, Role.LENGTH) if onsets else None)
        if length is None or filed.paper.kind is not PaperKind.AMENDMENT:
            return None
        counted = end_after(next(iter(onsets), _day_after(before)), *length)
        if counted is None:
            reason = f"{name_of(filed)} gives {length[0]} months from a day that the papers do not fix."
            return empty(reason, *length[1].citations)
        return counted if added else unsure(counted, f"{name_of(filed)} may only recite that length.")


def _day_after(end: Term) -> Term:
    day = day_in(end)
    return worked(Value.of_day(day + DAY), "", end) if day else end


def extends(filed: FiledPaper) -> bool:
    if filed.paper.kind is not PaperKind.AMENDMENT:
        return False
    ends, were = ([each.day for each in filed.paper.of(Role.END, mode) if each.day] for mode in (Mode.PLAIN, Mode.WAS))
    is_later = bool(ends) and max(ends) > max(were, default=date.min)
    return is_later or any(filed.paper.of(role) for role in (Role.LONGER, Role.ONSET))
