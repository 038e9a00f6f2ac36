"""A model's disclosures, made into notes: pinned, widened to their sentences and gated."""

from collections.abc import Sequence
from itertools import groupby

from reading.clauses.paragraphs import paragraphs_of
from reading.clauses.records import in_context
from reading.intake.pages import Page, Pin
from reading.readers.gate import admit_disclosure
from reading.readers.hosted.reply import Disclosed
from reading.readers.hosted.shown import Shown
from reading.statements.records import Note, Notice
from reading.topics import OTHER
from reading.values import Kind, UnreadableValue, Value, parse_value

# It may have put a true one in its own words, which are never shown.
UNQUOTED = Notice(
    "unquoted-disclosure",
    "The hosted model reported a disclosure in words that do not stand in the document, so it was set aside.",
    needs_reading=True,
)


def notes_from(
    disclosed: Sequence[Disclosed], topics: Sequence[str], pages: Sequence[Page]
) -> tuple[tuple[Note, ...], tuple[Notice, ...]]:
    """Those that pass the gate, and a notice if any did not."""
    if not disclosed:
        return (), ()
    standing, sentences, notes = Shown(pages, with_struck=False), _sentences(pages), []
    for each in disclosed:
        if quoted := standing.locate(each.quote):
            first, *continued = _widened(quoted, sentences, pages)
            topic = each.topic.lower() if each.topic.lower() in topics else OTHER
            notes.append(admit_disclosure(Note(first, True, topic, _sum(each.sum), tuple(continued)), pages))
    return tuple(dict.fromkeys(notes)), (UNQUOTED,) if len(notes) < len(disclosed) else ()


def _sentences(pages: Sequence[Page]) -> list[tuple[Pin, ...]]:
    """As the local reader cuts them: whole across wrapped lines and page breaks."""
    passages = paragraphs_of(pages)
    paragraphs = in_context(enumerate(passages), passages, day_first=False)
    return [paragraph.statement_at(clause.start).pins for paragraph in paragraphs for clause in paragraph.clauses]


def _widened(quoted: Sequence[Pin], sentences: Sequence[tuple[Pin, ...]], pages: Sequence[Page]) -> list[Pin]:
    """One pin for each page."""
    touched = (pins for pins in sentences if any(pin.overlaps(words) for pin in pins for words in quoted))
    parts = sorted([*quoted, *(pin for pins in touched for pin in pins)], key=lambda pin: (pin.page, pin.start))
    on_page = {number: list(pins) for number, pins in groupby(parts, key=lambda pin: pin.page)}
    return [
        page.pin(pins[0].start, max(pin.end for pin in pins)) for page in pages if (pins := on_page.get(page.number))
    ]


def _sum(written: str) -> Value | None:
    try:
        return parse_value(Kind.MONEY, written)
    except UnreadableValue:
        return None
