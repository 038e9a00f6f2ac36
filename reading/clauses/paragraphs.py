"""Pages as the paragraphs that the claims model reads."""

import re
from collections.abc import Iterator, Sequence

from reading.clauses.passages import Letter, Passage, put_in
from reading.clauses.sentences import sentence_spans
from reading.clauses.tables import with_headings
from reading.intake.pages import MarkKind, Origin, Page

LONGEST_PASSAGE = 700
_NOT_STATEMENTS = frozenset({MarkKind.HIDDEN, MarkKind.FURNITURE})
_ENDS = re.compile(r"[.?!:;_\]][\"”')]*$")
_STARTS_ANEW = re.compile(r"\(?\w{1,3}[.)] |[-•*\[]|[^.:]{1,40}:")


def paragraphs_of(pages: Sequence[Page]) -> list[Passage]:
    joined: list[Passage] = []
    for page in pages:
        above = None
        for number, line in enumerate(_lines(page)):
            if joined and _continues(joined[-1] if number == 0 else above, line, page, is_first=number == 0):
                joined[-1] = Passage.of([*joined[-1].letters, *put_in(" "), *line.letters])
            elif any(map(str.isalnum, line.text)) or "_" in line.text:
                joined.append(line)
            above = line
    return [part for passage in with_headings(joined) for part in _within_length(passage)]


def _lines(page: Page) -> Iterator[Passage]:
    marks: list[frozenset[MarkKind]] = [frozenset()] * len(page.text)
    for mark in page.marks:
        for offset in range(mark.start, min(mark.end, len(marks))):
            marks[offset] |= {mark.kind}
    text = _with_cells(page.text) if page.origin is Origin.PLAIN else page.text.replace("\u00a0", " ")
    for line in re.finditer(r"^.*$", text, re.MULTILINE):
        offsets = [at for at in range(*line.span()) if marks[at].isdisjoint(_NOT_STATEMENTS)]
        if offsets or page.origin is Origin.PLAIN:
            yield Passage.of(Letter(text[at], page, at, marks[at]) for at in offsets)


def _with_cells(text: str) -> str:
    """Plain text draws its columns with bars or runs of spaces. Offsets are kept."""
    text = re.sub(r"(?m)^[ \t|]+|[ |]+$", lambda match: " " * len(match[0]), text)
    return re.sub(r"(?<=\S)(?: *\| *| {3,})(?=\S)", lambda match: "\t".ljust(len(match[0])), text)


def _continues(above: Passage | None, line: Passage, page: Page, *, is_first: bool) -> bool:
    """Whether a line goes on with the sentence above it, across a page break or a typed line break."""
    if above is None or not line.text or "\t" in above.text[8:] + line.text or len(above.text) < 45:
        return False
    if _ENDS.search(above.text) or above.text.isupper():
        return False
    if above.text.endswith(" /"):  # between a question's printed answers
        return True
    if line.text[0].islower() and not re.match(r"\w{1,3}[.)] ", line.text):
        return True
    is_wrapped = (is_first or page.origin is Origin.PLAIN) and not _STARTS_ANEW.match(line.text)
    return (is_wrapped and not line.text.isupper()) or re.search(
        r" (?:of|is|on|the|and|to|at)$", above.text
    ) is not None


def _within_length(passage: Passage) -> Iterator[Passage]:
    start = 0
    for left, right in sentence_spans(passage.text):
        if right - start > LONGEST_PASSAGE and left > start:
            yield Passage.of(passage.letters[start:left])
            start = left
        while right - start > 2 * LONGEST_PASSAGE:
            cut = max(passage.text.rfind(" ", start, start + LONGEST_PASSAGE), start + LONGEST_PASSAGE // 2)
            yield Passage.of(passage.letters[start:cut])
            start = cut
    yield Passage.of(passage.letters[start:])
