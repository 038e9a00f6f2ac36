"""What a lease's papers say, as `estoppel extract` prints it in text."""

from collections.abc import Iterable, Iterator
from textwrap import shorten

from abstracts.folding.records import TERM_LABELS, Citation, LeaseAbstract, Link, Right, Term
from abstracts.lease_file import in_currency
from estoppel_site.cli.terminal import aligned
from reading.catalogue import Catalogue

LONGEST_QUOTE = 160


def abstract_lines(abstract: LeaseAbstract, catalogue: Catalogue) -> Iterator[str]:
    suites = f", suite {', '.join(abstract.suites)}" if abstract.suites else ""
    yield f"{abstract.tenant or 'Tenant not found'}{suites}: the lease papers as of {abstract.as_of}"
    if abstract.former_tenants:
        yield f"  Formerly {'; '.join(abstract.former_tenants)}"
    terms = [_term_row(label, abstract.terms[key]) for key, label in TERM_LABELS.items()]
    yield from _part("Terms", aligned(terms, figures=[1]))
    yield from _part("Monthly rent", aligned([_term_row(e.period, e.rent) for e in abstract.schedule], figures=[1]))
    labels = {topic.key: topic.label for topic in catalogue.all_topics}
    for heading, stands in (("Rights that stand", True), ("Rights that have lapsed", False)):
        rights = (each for each in abstract.rights if each.stands is stands)
        yield from _part(heading, [line for each in rights for line in _right_lines(labels[each.topic], each)])
    yield from _part("Papers", aligned([_link_row(each) for each in abstract.chain]))


def _part(heading: str, lines: list[str]) -> list[str]:
    return [f"  {heading}", *(f"    {line}" for line in lines)] if lines else []


def _term_row(label: str, term: Term) -> list[str]:
    value = in_currency(term.value.display, term.currency) if term.value else "empty"
    said = ["TO READ." * term.is_unsure, term.reason, term.working and f"Working: {term.working}."]
    return [label, value, " ".join(filter(None, [*said, _places(term.citations)]))]


def _right_lines(label: str, right: Right) -> Iterator[str]:
    places = _places(filter(None, [right.citation, right.ended_by]))
    yield " ".join(filter(None, [f"{label}:", "TO READ." * right.is_unsure, right.reason, places]))
    yield f'  "{shorten(right.citation.pin.quote, LONGEST_QUOTE, placeholder="...")}"'


def _link_row(link: Link) -> list[str]:
    state = link.set_aside if link.is_in_hand else "Not in hand, but shown by"
    return [str(link.dated or "undated"), link.name, f"{state} {_places([link.citation])}".strip()]


def _places(citations: Iterable[Citation]) -> str:
    places = "; ".join(dict.fromkeys(f"{each.source}, page {each.pin.page}" for each in citations))
    return places and f"({places})"
