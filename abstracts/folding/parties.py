"""Who holds the lease on a day, and of which suites."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from abstracts.folding.dates import Dates
from abstracts.folding.findings import (
    SURE,
    day_in,
    strongest,
)
from abstracts.folding.records import Citation
from reading.leases.records import Fact, PaperKind, Says
from reading.names import split_suites, suite_key, tenant_key


@dataclass(frozen=True)
class Names:
    tenant: str
    former_tenants: tuple[str, ...]
    suites: tuple[str, ...]
    property: str
    citations: tuple[Citation, ...]


def names_on(day: date, dates: Dates) -> Names:
    tenants: dict[str, str] = {}
    suites: dict[str, str] = {}
    place, citations = "", []
    for filed in dates.chain.papers:
        paper = filed.paper
        is_in_effect = (day_in(dates.effective(filed, None)) or date.min) <= day
        named = [*_parties(paper.of(Says.TENANT)), *(_parties(paper.of(Says.ASSIGNEE)) if is_in_effect else ())]
        for name, fact in () if tenants and paper.kind is PaperKind.COMMENCEMENT else named:
            tenants[tenant_key(name)] = tenants.pop(tenant_key(name), name)
            citations.append(filed.cite(fact.pin))
        own, added, removed = (paper.of(each) for each in (Says.SUITE, Says.SUITE_ADDED, Says.SUITE_REMOVED))
        given = [*(own if not suites else ()), *(added if is_in_effect else ())]
        suites |= {suite_key(suite): suite for each in given for suite in split_suites(each.words)}
        for suite in (suite for each in removed if is_in_effect for suite in split_suites(each.words)):
            suites.pop(suite_key(suite), None)
        citations += [filed.cite(each.pin) for each in given]
        if not place and (best := strongest(paper.of(Says.PROPERTY))):
            place = best.words
    *former, tenant = tenants.values() or [""]
    return Names(tenant, tuple(former), tuple(suites.values()), place, tuple(dict.fromkeys(citations)))


def _parties(found: Sequence[Fact]) -> Iterator[tuple[str, Fact]]:
    """The name that a paper is surest of, with any other that the same sentence gives."""
    votes = Counter(tenant_key(each.words) for each in found if each.probability >= SURE)
    if best := max(found, key=lambda each: (votes[tenant_key(each.words)], each.probability), default=None):
        names = {
            tenant_key(each.words): each.words
            for each in found
            if each.line == best.line and each.probability >= min(SURE, best.probability)
        }
        yield " and ".join(names.values()), best
