"""How much of a building has delivered certificates. These are counts: nothing here decides a condition."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from review.coverage.business_days import days_after


class Level(IntEnum):
    """Each asks all that the one before it does."""

    RETURNED = 1
    FRESH = 2
    CLEAR = 3

    @property
    def label(self) -> str:
        return ("Returned", "Returned and fresh", "Returned, fresh and CLEAR, nothing left to read")[self - 1]


@dataclass(frozen=True)
class Terms:
    share: Decimal  # percent of the whole
    fresh_days: int | None = None  # dated within so many days of closing
    business_days: bool = False
    seller_cap: Decimal = Decimal(0)  # percent of the whole that seller's certificates may stand in for

    def last_fresh_day(self, dated: date) -> date | None:
        """The latest closing for which a certificate of that date is fresh. None where the terms set no limit."""
        return None if self.fresh_days is None else days_after(dated, self.fresh_days, business=self.business_days)

    def is_fresh(self, dated: date | None, closing: date) -> bool:
        if dated is None:
            return self.fresh_days is None
        return closing <= (self.last_fresh_day(dated) or closing)


class Holding(NamedTuple):
    """One lease, as coverage sees it."""

    lease_id: int
    weight: int  # square feet, or cents of monthly rent
    is_major: bool = False
    delivered: bool = False  # a signed certificate is in
    by_seller: bool = False
    dated: date | None = None
    clear: bool = False  # CLEAR, with nothing left to read


@dataclass(frozen=True)
class Count:
    """The arithmetic at one level."""

    level: Level
    whole: int
    required: int
    seller_limit: int
    tenants: tuple[Holding, ...]  # counted by the tenant's own certificate
    sellers: tuple[Holding, ...]  # offered by a seller's certificate, before the cap
    lacking: tuple[Holding, ...]

    @cached_property
    def tenant_weight(self) -> int:
        return sum(holding.weight for holding in self.tenants)

    @cached_property
    def seller_offered(self) -> int:
        return sum(holding.weight for holding in self.sellers)

    @property
    def seller_weight(self) -> int:
        return min(self.seller_offered, self.seller_limit)

    @property
    def counted(self) -> int:
        return self.tenant_weight + self.seller_weight

    @property
    def short_by(self) -> int:
        return max(self.required - self.counted, 0)

    @property
    def over_by(self) -> int:
        return max(self.counted - self.required, 0)

    @property
    def percent(self) -> Decimal | None:
        return percent_of(self.counted, self.whole)

    @cached_property
    def majors_in(self) -> int:
        return sum(holding.is_major for holding in self.tenants)

    @property
    def majors_lacking(self) -> list[Holding]:
        return [holding for holding in self.lacking if holding.is_major]


def percent_of(part: int, whole: int) -> Decimal | None:
    """Rounded down to a tenth, so that 74.96% never reads as the 75% that was asked for."""
    return Decimal(part * 1000 // whole).scaleb(-1) if whole > 0 else None


def count_levels(holdings: Sequence[Holding], whole: int, terms: Terms, closing: date) -> tuple[Count, ...]:
    reached = [_level_reached(holding, terms.is_fresh(holding.dated, closing)) for holding in holdings]
    required, seller_limit = math.ceil(whole * terms.share / 100), math.floor(whole * terms.seller_cap / 100)
    tenants = [pair for pair in zip(reached, holdings, strict=True) if not pair[1].by_seller]
    sellers = [pair for pair in zip(reached, holdings, strict=True) if pair[1].by_seller]

    def count_at(level: int) -> Count:
        groups = [[holding for highest, holding in group if highest >= level] for group in (tenants, sellers)]
        lacking = [holding for highest, holding in zip(reached, holdings, strict=True) if highest < level]
        return Count(Level(level), whole, required, seller_limit, tuple(groups[0]), tuple(groups[1]), tuple(lacking))

    return tuple(count_at(level.value) for level in Level)


def _level_reached(holding: Holding, fresh: bool) -> int:
    if not holding.delivered or (holding.by_seller and holding.is_major):
        return 0
    return 1 if not fresh else 3 if holding.clear else 2


def fewest_to_reach(count: Count) -> list[Holding] | None:
    """The fewest leases whose tenants' certificates would reach the share. None where all of them would not.

    A lease with a seller's certificate adds only what the cap had kept out, so the largest is not always the best.
    """
    lacking, sellers = (
        sorted(group, key=attrgetter("weight"), reverse=True) for group in (count.lacking, count.sellers)
    )
    gains = [0, *accumulate(holding.weight for holding in lacking)]
    offered, wanted = count.seller_offered, count.required - count.tenant_weight
    options = []
    for replaced, freed in enumerate([0, *accumulate(holding.weight for holding in sellers)]):
        needed = bisect_left(gains, wanted - freed - min(offered - freed, count.seller_limit))
        if needed < len(gains):
            options.append((needed + replaced, replaced))
    if not options:
        return None
    size, replaced = min(options)
    return lacking[: size - replaced] + sellers[:replaced]


def stale_days(holdings: Sequence[Holding], terms: Terms) -> dict[date, list[Holding]]:
    """The certificates by the first closing date for which each is stale, earliest first."""
    days: dict[date, list[Holding]] = {}
    for holding in holdings:
        if holding.delivered and holding.dated and (last := terms.last_fresh_day(holding.dated)):
            days.setdefault(last + timedelta(days=1), []).append(holding)
    return dict(sorted(days.items()))
