"""A quote is verbatim, struck words included. Shown without its strike, "$3,500 $3,850" would mislead."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from abstracts.models import Acquisition
from certificates.intake.pages import Mark, MarkKind, Pin
from certificates.models import DocumentPage
from estoppel_site.records.stored import load

Strikes = dict[tuple[int, int], list[Mark]]  # by document and page number


@dataclass(frozen=True)
class _Marked:
    """A stored page without its words' places, which are most of it."""

    marks: tuple[Mark, ...] = ()


def strikes_on(acquisition: Acquisition, places: Iterable[tuple[int, int]]) -> Strikes:
    wanted = set(places)
    documents, numbers = {document for document, _ in wanted}, {number for _, number in wanted}
    pages = DocumentPage.objects.of(acquisition).filter(document__in=documents, number__in=numbers)
    return {
        (document, number): [mark for mark in load(data, _Marked).marks if mark.kind is MarkKind.STRUCK]
        for document, number, data in pages.values_list("document_id", "number", "data")
        if (document, number) in wanted
    }


def parts_of(pin: Pin, strikes: Sequence[Mark], most: int | None = None) -> Iterator[tuple[str, bool]]:
    """The quote, or its first so many characters, in runs that are or are not struck."""
    quote, done = pin.quote[:most], 0
    for mark in sorted(strikes, key=lambda each: each.start):
        start, end = max(mark.start - pin.start, done), min(mark.end - pin.start, len(quote))
        if start < end:
            yield from ((quote[done:start], False), (quote[start:end], True))
            done = end
    yield quote[done:] + ("…" if quote != pin.quote else ""), False
