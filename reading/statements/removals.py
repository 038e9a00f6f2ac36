"""What the tenant struck from the form or left out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from reading.catalogue import Catalogue
from reading.intake.pages import MarkKind, Page, Pin
from reading.statements.evidence import evidence_for
from reading.statements.paragraphs import paragraphs_of
from reading.statements.passages import Passage
from reading.statements.records import Box, BoxState, Change, ChangeKind, ItemStatement, Notice
from reading.statements.tagged import tag_passages
from reading.statements.weighing import choose

FEWEST_WORDS = 4


def with_removals(items: Sequence[ItemStatement], form: Sequence[Page], catalogue: Catalogue) -> list[ItemStatement]:
    """An item that the form states and the return does not was removed, which is more than not being stated."""
    if not any(map(_is_missing, items)):
        return list(items)
    printed = [passage.live for passage in paragraphs_of(form)]
    tagged = tag_passages(dict(enumerate(printed)), printed, catalogue, day_first=False)
    removed = Box(BoxState.STRUCK, doubts=("The form states this item, and the return leaves it out.",))
    return [
        replace(item, box=removed)
        if _is_missing(item) and choose(evidence_for(catalogue.item(item.key), tagged))
        else item
        for item in items
    ]


def _is_missing(item: ItemStatement) -> bool:
    return item.box.state is BoxState.NOT_STATED and all(remark.is_loose for remark in item.remarks)


def removal_notices(
    passages: Sequence[Passage], items: Sequence[ItemStatement], redline: Sequence[Change]
) -> Iterator[Notice]:
    """Removed words that no item's finding already shows."""
    shown = [item.box.pin for item in items if item.box.pin]
    for passage in passages:
        for start, end in passage.runs(MarkKind.STRUCK):
            pin = passage.pin(start, end)
            if len(pin.quote.split()) >= FEWEST_WORDS and not any(
                _overlap(pin, each) for each in shown if passage.span_of(each)
            ):
                yield Notice("struck-out", "Words of the form are struck out.", pin, needs_reading=True)
    for change in redline:
        if change.kind is ChangeKind.LEFT_OUT and len(change.text.split()) >= FEWEST_WORDS:
            message = f'The return leaves out these words of the form: "{" ".join(change.text.split())}"'
            yield Notice("left-out", message, needs_reading=True)


def _overlap(one: Pin, other: Pin) -> bool:
    return one.page == other.page and one.start <= other.end + 1 and other.start <= one.end + 1
