"""The paragraphs of a form that a paper changes, cut from its redline."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from certificates.rows import Row
from reading.intake.pages import Pin
from reading.statements.records import Change, ChangeKind
from review.reports.outgoing.words import Ink, Words, on_one_line, quote_of

LONGEST_CAPTION = 30  # characters of "11. Offsets. ", which a row's quote leaves off
_INKS = {
    ChangeKind.STRUCK: Ink.STRUCK,
    ChangeKind.LEFT_OUT: Ink.STRUCK,
    ChangeKind.ADDED: Ink.ADDED,
    ChangeKind.QUALIFIED: Ink.ADDED,
}


@dataclass(frozen=True)
class ChangedParagraph:
    runs: tuple[Change, ...]

    @property
    def changes(self) -> list[Change]:
        """A blank that was filled in is none."""
        return [run for run in self.runs if run.kind in _INKS and re.search(r"\w", run.text)]

    @property
    def is_new(self) -> bool:
        return all(_INKS.get(run.kind) is Ink.ADDED for run in self.runs if re.search(r"\w", run.text))

    @property
    def is_left_out(self) -> bool:
        return all(run.pin is None for run in self.runs)

    @property
    def pins(self) -> list[Pin]:
        return [run.pin for run in self.changes if run.pin] or [run.pin for run in self.runs if run.pin]

    @property
    def words(self) -> tuple[Words, ...]:
        return on_one_line(Words(run.text, _INKS.get(run.kind, Ink.PLAIN)) for run in self.runs)

    @property
    def edit(self) -> tuple[tuple[str, str], ...]:
        """The same for the same change in any tenant's paper, however its blanks are filled."""
        runs = (run for run in self.runs if run.kind is not ChangeKind.FILLED)
        return tuple((run.kind, " ".join(re.findall(r"\w+", run.text))) for run in runs)

    def is_shown_by(self, rows: Sequence[Row]) -> bool:
        return all(any(_shows(row, change) for row in rows) for change in self.changes)


def changed_paragraphs(redline: Sequence[Change]) -> list[ChangedParagraph]:
    return [paragraph for runs in _lines(redline) if (paragraph := ChangedParagraph(tuple(runs))).changes]


def _lines(redline: Sequence[Change]) -> Iterator[list[Change]]:
    line: list[Change] = []
    for run in redline:
        # Only kept words run on from one paragraph to the next.
        for part in re.findall(r"[^\n]*\n\s*|[^\n]+", run.text) if run.kind is ChangeKind.KEPT else [run.text]:
            line.append(Change(run.kind, part, run.pin))
            if "\n" in part[len(part.rstrip()) :]:
                yield line
                line = []
    yield line


def _shows(row: Row, change: Change) -> bool:
    """An item's quote does not count: it would not show what its figure replaced."""
    if change.pin is None:
        return row.code == "left-out" and " ".join(change.text.split()) in quote_of(row)[0].text
    quoted = (pin for pin in row.pins if row.finding is None and pin.overlaps(change.pin))
    return any(pin.start <= change.pin.start + LONGEST_CAPTION and change.pin.end <= pin.end for pin in quoted)
