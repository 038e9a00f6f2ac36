"""Who discloses what, and the sums that they state. Those are the tenants' words, and join neither total."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from certificates.rows import Place, Row
from certificates.topic_order import weight_of
from reading.topics import Topic

SUMS_ARE_THE_TENANTS = (
    "Stated sums are the tenants' own words, and may be wrong. Each counts once a lease, under its weightiest "
    "topic, and none is in the amounts at issue. A paper that matches no lease is listed, but its sums do not count."
)
HELD_APART = "held as security, not claimed"


@dataclass(frozen=True, slots=True)
class Disclosed:
    row: Row
    is_counted: bool  # it states a sum, and is the row by which that sum counts


@dataclass(frozen=True)
class TopicLine:
    topic: Topic
    tenants: tuple[Place, ...]
    cents: int | None  # None where no sum counts under it
    has_uncounted_sum: bool

    @property
    def in_place_of_a_sum(self) -> str:
        """$0.00 would read as nothing owed."""
        return "not counted here" if self.has_uncounted_sum else "none stated"


@dataclass(frozen=True)
class TenantLine:
    place: Place
    cells: list[list[Disclosed]]  # one for each of `Disclosures.topics`


class Disclosures:
    """Of the exception list's rows. Drafts say nothing here, nor does a tenant who has moved out."""

    def __init__(self, rows: Iterable[Row]) -> None:
        present = (row for row in rows if row.certificate.is_listed and not row.certificate.place.has_moved_out)
        said = [(row, row.topic) for row in present if row.topic and row.is_listed]
        said.sort(key=lambda pair: (weight_of(pair[1].key), pair[0].not_repeated, not pair[0].certificate.counts))
        self._by_topic: dict[Topic, list[Disclosed]] = defaultdict(list)
        seen = set()
        stated_by: dict[tuple[str, Topic], str] = {}  # the first paper to state a sum, by lease and topic
        for row, topic in said:
            lease_id = row.certificate.place.lease_id
            # A claim that happens to equal a letter of credit is still a claim.
            which = (lease_id, row.amount, topic.stands_apart)
            paper = row.certificate.id
            # Another version's figure under the same topic is taken for the one that was corrected.
            was_replaced = row.not_repeated and stated_by.get((lease_id, topic), paper) != paper
            is_counted = bool(row.amount and lease_id) and which not in seen and not was_replaced
            self._by_topic[topic].append(Disclosed(row, is_counted))
            if is_counted:
                seen.add(which)
            if row.amount:
                stated_by.setdefault((lease_id, topic), paper)

    @cached_property
    def topics(self) -> list[TopicLine]:
        """Those that somebody discloses, weightiest first."""
        return [_topic_line(topic, said) for topic, said in self._by_topic.items()]

    @property
    def with_security_last(self) -> list[TopicLine]:
        return sorted(self.topics, key=lambda line: line.topic.stands_apart)

    @cached_property
    def tenants(self) -> list[TenantLine]:
        """By their weightiest topic, then their next, and then major tenants first."""
        lines: dict[str, TenantLine] = {}
        for column, said in enumerate(self._by_topic.values()):
            for each in said:
                if (who := _who(each.row)) not in lines:
                    lines[who] = TenantLine(each.row.certificate.place, [[] for _ in self._by_topic])
                lines[who].cells[column].append(each)
        return sorted(lines.values(), key=lambda line: ([not cell for cell in line.cells], not line.place.is_major))

    def counts(self, row: Row) -> bool:
        """Whether its sum is in its topic's line."""
        return (row.certificate.id, row.key) in self._counted

    @cached_property
    def _counted(self) -> set[tuple[str, str]]:
        every = (each for said in self._by_topic.values() for each in said)
        return {(each.row.certificate.id, each.row.key) for each in every if each.is_counted}


def _who(row: Row) -> str:
    return row.certificate.place.lease_id or row.certificate.id


def _topic_line(topic: Topic, said: list[Disclosed]) -> TopicLine:
    places = {_who(each.row): each.row.certificate.place for each in said}
    sums = [each.row.amount.cents for each in said if each.row.amount and each.is_counted]
    tenants = tuple(sorted(places.values(), key=lambda place: not place.is_major))
    uncounted = any(each.row.amount and not each.is_counted for each in said)
    return TopicLine(topic, tenants, sum(sums) if sums else None, uncounted)
