"""A quote is verbatim, struck words included. Shown without its strike, "$3,500 $3,850" would mislead."""

from collections.abc import Iterable, Iterator, Sequence

from reading.intake.pages import Mark, MarkKind, Pin


def strikes_within(pin: Pin | None, marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Of the marks of the pin's page."""
    return tuple(m for m in marks if pin and m.kind is MarkKind.STRUCK and m.start < pin.end and pin.start < m.end)


def struck_words(pin: Pin | None, strikes: Sequence[Mark]) -> list[str]:
    """For where no line can be drawn through them."""
    return [text.strip() for text, struck in parts_of(pin, strikes) if struck] if pin and strikes else []


def parts_of(pin: Pin, strikes: Sequence[Mark], most: int | None = None) -> Iterator[tuple[str, bool]]:
    """The quote, or its first so many characters, in runs that are or are not struck."""
    quote, done = pin.quote[:most], 0
    for mark in sorted(strikes, key=lambda each: each.start):
        start, end = max(mark.start - pin.start, done), min(mark.end - pin.start, len(quote))
        if start < end:
            yield from ((quote[done:start], False), (quote[start:end], True))
            done = end
    yield quote[done:] + ("…" if quote != pin.quote else ""), False
