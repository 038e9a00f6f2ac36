"""A lease as the models are shown it: a few sentences or rows at a time, under their headings."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from reading.clauses.sentences import sentence_spans
from reading.encoder.tokens import StandIn, Tokens, tokenize
from reading.leases.figures import lease_figures, stand_ins
from reading.leases.text import LeaseText
from reading.values.figure import Figure

# In letters.
LONGEST_PASSAGE, SHORTEST_PASSAGE, LONGEST_SENTENCE = 420, 110, 700
# In words.
LONGEST_HEADING, OVER_A_TABLE, OVER_A_SENTENCE = 9, 30, 14

_NUMBERING = re.compile(
    r"(?:(?P<part>(?:article|section|exhibit|rider|addendum|schedule|paragraph)\s(?:no\.\s)?)[\"“]?[\w.-]{1,7}[\"”]?"
    r"|(?P<whole>\d\d?\.(?!\d)|\d\d?(?=\t)|[IVX]{1,6}\.)|\d\d?(?:\.\d\d?)+\.?|\(\w{1,4}\)|[A-Z]\.)[\s:.–—-]*",
    re.IGNORECASE,
)
_SMALL_WORD = re.compile(r"[a-z]{1,4}|\W+")
_CELL = re.compile(r"\$|\d|\b(?:abated|free)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence, a heading, or a row or cell of a table."""

    number: int
    start: int
    end: int
    section: int
    heading: str
    label: str  # the number of its section, in lower case: "21.1", "exhibit f"
    is_heading: bool
    is_row: bool  # mostly figures


@dataclass(frozen=True, eq=False)
class Passage:
    index: int
    whole: LeaseText
    lines: Sequence[Line]
    context: str

    @property
    def start(self) -> int:
        return self.lines[0].start

    @cached_property
    def text(self) -> str:
        return self.whole.text[self.start : self.lines[-1].end]

    @cached_property
    def figures(self) -> list[Figure]:
        return lease_figures(self.text, day_first=self.whole.day_first)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(_shown(self.context), self.text, stand_ins(self.text, self.figures))

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Each line's place in `text`."""
        return [(line.start - self.start, line.end - self.start) for line in self.lines]

    def line_at(self, offset: int) -> Line:
        return self.lines[max(bisect_right(self.lines, self.start + offset, key=lambda line: line.start) - 1, 0)]


def passages_of(whole: LeaseText, longest: int = LONGEST_PASSAGE) -> list[Passage]:
    lines = list(_lines(whole.text))
    runs: list[list[Line]] = []
    for line in lines:
        length = runs[-1][-1].end - runs[-1][0].start if runs else 0
        is_full = length + line.end - line.start > longest or line.is_heading
        if not runs or (is_full and length >= SHORTEST_PASSAGE and not runs[-1][-1].is_heading):
            runs.append([])
        runs[-1].append(line)
    return [Passage(index, whole, run, _context(whole.text, lines, run)) for index, run in enumerate(runs)]


def _lines(text: str) -> Iterator[Line]:
    number, section, major, minor, above, label = 0, 0, "", "", "", ""
    for paragraph in re.finditer(r".+", text):
        for left, right in _sentences(paragraph[0]):
            words = paragraph[0][left:right]
            numbering = _NUMBERING.match(words) or _NUMBERING.fullmatch(above)
            name = words[numbering.end() :] if numbering and numbering.string is words else words
            is_heading = left == 0 and _is_heading(name, is_numbered=numbering is not None)
            is_part = numbering is not None and bool(numbering["whole"] or numbering["part"])
            if left == 0 and (is_part or (is_heading and numbering is None)):
                is_under_last = is_part and numbering is not None and re.search(r"\.\d", numbering[0])
                section, major, minor = (section, major, "") if is_under_last else (section + 1, "", "")
            if left == 0 and numbering and (is_part or numbering[0][0].isdigit()):
                label = label_of(numbering[0])
            if is_heading:
                major, minor = (major, name.strip(" .:")) if major else (name.strip(" .:"), "")
            start, heading = paragraph.start() + left, ": ".join(filter(None, (major, minor)))
            opens = is_heading or not name  # a number on a line of its own goes with what follows
            yield Line(number, start, start + len(words), section, heading, label, opens, not opens and _is_row(words))
            number, above = number + 1, words


def label_of(numbering: str) -> str:
    """The same for "Article 7", "Section 7." and "7"."""
    words = re.findall(r"[a-z\d]+(?:[.-]\d+)*", numbering.lower())
    return " ".join(each for each in words if each not in ("article", "section", "paragraph", "no"))


def _sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    """A very long one is cut at its likeliest pause."""
    for start, end in sentence_spans(paragraph):
        while end - start > LONGEST_SENTENCE:
            window = (start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE - SHORTEST_PASSAGE)
            pauses = (paragraph.rfind(pause, *window) + len(pause) - 1 for pause in ("; ", "\t", ", and ", "), ", " "))
            cut = next((at for at in pauses if at >= window[0]), None)
            yield start, cut or window[1]
            start = cut + 1 if cut else window[1]
        if start < end:
            yield start, end


def _is_heading(name: str, *, is_numbered: bool) -> bool:
    words = name.split()
    if not 0 < len(words) <= LONGEST_HEADING or re.search(r"[\t$_]|\d{3}|:\s*\S", name) or len(name) < 4:
        return False
    is_titled = name[0].isupper() and all(word[0].isupper() or _SMALL_WORD.fullmatch(word) for word in words)
    return name.isupper() or (is_titled and (is_numbered or name.endswith(".")))


def _is_row(words: str) -> bool:
    return len(words) < 250 and len(_CELL.findall(words)) * 6 >= min(len(words), 90)


def _context(text: str, lines: Sequence[Line], run: Sequence[Line]) -> str:
    """The heading, and for the rest of a table or of a sentence, how it began."""
    first = run[0]
    heading = first.heading.rpartition(": ")[0] if first.is_heading else first.heading
    at, count = first.number, 0
    if any(line.is_row for line in run[:4]):
        while at > 0 and (lines[at - 1].is_row or (at > 1 and lines[at - 2].is_row and _is_stray(text, lines[at - 1]))):
            at -= 1
        count = OVER_A_TABLE
    elif at and not first.is_heading and text[lines[at - 1].end - 1] != ".":
        count = OVER_A_SENTENCE
    before = text[max(lines[at].start - 12 * count, 0) : lines[at].start]
    lead = "".join(re.findall(r"\S+\s*", before)[-count:]).strip() if count else ""
    return lead if heading in lead else f"{heading}\n{lead}".strip()


def _is_stray(text: str, line: Line) -> bool:
    """A page's footer, or a cell of words, which does not end a table as its heading does."""
    return not line.is_heading and re.fullmatch(r"[^\t:]{1,24}", text[line.start : line.end]) is not None


def _shown(context: str) -> str:
    reached, pieces = 0, []
    replaced: list[StandIn] = stand_ins(context, lease_figures(context, day_first=False))
    for each in sorted(replaced, key=lambda each: each.start):
        if each.start >= reached:
            pieces += [context[reached : each.start], each.words]
            reached = each.end
    return "".join(pieces) + context[reached:]
