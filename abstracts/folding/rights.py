"""The rights that the papers grant, and whether each still stands."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from abstracts.folding.dates import Dates
from abstracts.folding.denials import denial_in
from abstracts.folding.findings import SURE, day_in, facts, months_of, name_of, strongest
from abstracts.folding.lengths import DAY, months_on
from abstracts.folding.records import FiledPaper, Right
from reading.leases.records import Fact, Mode, Role, Says
from reading.topics import Topic, shipped_topics

FARTHEST_LIMIT = 14  # lines after a grant
UNDATED_START = 6  # months after a paper's date, for judging a lapse where its term has no first day

_LIMITS = (Role.UNTIL, Role.UNTIL_MONTH, Role.UNTIL_YEAR, Says.FIRST_TERM)


def rights_on(day: date, dates: Dates) -> tuple[Right, ...]:
    """Weightiest topic first. A paper gives one right of a topic, however many clauses speak of it."""
    rights = [right for topic in shipped_topics() if topic.in_leases for right in _of_topic(topic, day, dates)]
    end = day_in(dates.end)
    if end is None or end >= day:
        return tuple(rights)
    doubt = f"The papers in hand run only to {end}."
    return tuple(replace(each, is_unsure=True, reason=doubt) if each.stands else each for each in rights)


def _of_topic(topic: Topic, day: date, dates: Dates) -> list[Right]:
    rights: list[Right] = []
    for filed in dates.chain.papers:
        grants, denial = _grants(filed, topic), denial_in(filed, topic.key, dates.chain)
        if denial:
            reason, end = f"{name_of(filed)} ends it.", filed.cite(denial.pin)
            rights = [
                replace(each, stands=False, reason=reason, ended_by=end) if each.stands else each for each in rights
            ]
            grants = [each for each in grants if each.line != denial.line or each.probability > denial.probability]
        if best := strongest(grants):
            last, reason = _last_day(topic, filed, list(_limits(filed, grants)), best, dates)
            stands = last is None or last >= day
            said = reason.format(verb="runs to" if stands else "ran to", last=last)
            rights.append(Right(topic.key, filed.cite(best.pin), stands, said, is_unsure=best.probability < SURE))
    return rights


def _grants(filed: FiledPaper, topic: Topic) -> list[Fact]:
    """A doubtful grant is passed over where its sentence surely grants something else."""
    taken = {each.line for each in filed.paper.facts if each.tag.startswith("has.") and each.probability >= SURE}
    return [each for each in filed.paper.of(f"has.{topic.key}") if each.probability >= SURE or each.line not in taken]


def _limits(filed: FiledPaper, grants: Sequence[Fact]) -> Iterator[Fact]:
    """A limit belongs to the nearest grant above it."""
    least = min(SURE, *(each.probability for each in grants))
    every = [each for each in filed.paper.facts if each.tag.startswith("has.") and each.probability >= least]
    for limit in (each for tag in _LIMITS for each in facts(filed, tag, Mode.PLAIN, Mode.MAYBE)):
        above = [each for each in every if 0 <= limit.line - each.line <= _reach(each, limit)]
        nearest = max((each.line for each in above), default=limit.line + 1)
        if any(each.line == nearest for each in grants):
            yield limit


def _reach(grant: Fact, limit: Fact) -> int:
    return FARTHEST_LIMIT if grant.section == limit.section else 1


def _last_day(
    topic: Topic, filed: FiledPaper, limits: Sequence[Fact], grant: Fact, dates: Dates
) -> tuple[date | None, str]:
    origin = day_in(dates.origin(filed, grant))
    guess = origin or (months_on(filed.paper.dated, UNDATED_START) if filed.paper.dated else None)
    days = []
    for limit in limits:
        if limit.tag == Says.FIRST_TERM:
            days.append(day_in(dates.first_end))
        elif limit.tag == Role.UNTIL:
            days.append(day_in(dates.day(filed, limit)))
        elif guess:
            days.append(months_on(guess, months_of(limit, in_years=limit.tag == Role.UNTIL_YEAR)) - DAY)
    if last := max(filter(None, days), default=None):
        is_exact = origin or all(each.tag in (Role.UNTIL, Says.FIRST_TERM) for each in limits)
        return last, "It {verb} {last}." if is_exact else "It {verb} about {last}: the papers do not fix the first day."
    if topic.lapses_after and guess:
        return months_on(guess, topic.lapses_after), "No last day was found. Such a right is taken as used by {last}."
    return None, ""
