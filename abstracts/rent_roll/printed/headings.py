"""The lines that head a printed table."""

import re
from dataclasses import dataclass
from functools import cached_property

from abstracts.rent_roll.header import IDENTITY
from abstracts.rent_roll.headings import meaning_of
from abstracts.rent_roll.labels import standing_of_section
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.printed.lines import FARTHEST_WRAP, HALF_A_LINE, Line, Phrase
from abstracts.rent_roll.shapes import is_date, is_figure
from abstracts.rent_roll.titles import kind_in
from abstracts.rent_roll.vocabulary import heading_words, is_known
from reading.catalogue import Catalogue

FARTHEST_LINE = 2.3  # of one header from the next, in heights of the type
LONGEST_HEADING = 60
MOST_LINES = 12

_OF_AN_INNER_TABLE = re.compile(r"rent step|(?:charge|rent) schedules?|amendment|option")


@dataclass(eq=False)
class HeaderLines:
    lines: list[Line]
    roles: set[str]

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for line in self.lines for phrase in line.phrases]

    @property
    def left(self) -> float:
        return min(line.left for line in self.lines)

    @property
    def right(self) -> float:
        return max(phrase.right for phrase in self.phrases)

    @cached_property
    def letters(self) -> str:
        return "".join(re.findall(r"[^\W\d]", "".join(line.text for line in self.lines))).casefold()

    def no_longer_than(self, other: "HeaderLines") -> "HeaderLines":
        """Where it repeats the other, without a row beneath that only looks like one more line of it."""
        start = HeaderLines(self.lines[: len(other.lines)], self.roles)
        return start if start.letters == other.letters else self

    @property
    def names_leases(self) -> bool:
        return bool(self.roles & IDENTITY) and len(self.roles) > 1 and not self.is_inner

    @property
    def is_inner(self) -> bool:
        """Whether it begins with the title of a table inside a lease."""
        return _is_inner(min(self.lines, key=lambda line: line.left))


def headers_in(lines: list[Line], catalogue: Catalogue) -> list[HeaderLines]:
    found: list[tuple[int, int, HeaderLines]] = []
    for n, line in enumerate(lines):
        if (found and n < found[-1][1]) or len(line.phrases) < 2 or not _is_of_headings(line, catalogue):
            continue
        top, end = n, n + 1
        while end < len(lines) and _goes_down(lines[top:end], lines[end : end + 2], catalogue):
            end += 1
        floor = next((stop for _, stop, header in reversed(found) if header.names_leases), 0)
        while top > max(floor, n - MOST_LINES) and _goes_up(lines[top:end], lines[top - 1], catalogue):
            top -= 1
        found = [each for each in found if each[1] <= top]
        found.append((top, end, HeaderLines(lines[top:end], _roles_in(lines[top:end], catalogue))))
    return [header for _, _, header in found]


def _roles_in(lines: list[Line], catalogue: Catalogue) -> set[str]:
    texts = [text for line in lines for phrase in line.phrases for text in (phrase.text, phrase.words[0].text)]
    return {meaning.role for text in texts if (meaning := meaning_of(text, catalogue))} - {Role.IGNORED}


def _is_inner(line: Line) -> bool:
    return bool(_OF_AN_INNER_TABLE.fullmatch(heading_words(line.phrases[0].text)))


def _is_wordy(line: Line) -> bool:
    """With no more figures than "Step 1" or "Rent at 8/31/2026" may wrap onto a line of their own."""
    texts = [phrase.text for phrase in line.phrases]
    figures = [text for text in texts if is_figure(text) and not re.fullmatch(r"20\d\d|\(\d\d?\)|[1-9]", text)]
    if len(texts) < 3 and (
        re.search(r"[:=]|\d\d", line.text) and not re.fullmatch(r"[^\d:=]*20\d\d|\(\d\d\)", line.text)
    ):
        return False
    is_title = any(re.search(r"[:=] .*\d", text) or len(text) > LONGEST_HEADING for text in texts)
    return not is_title and len(figures) <= len(texts) // 5 and all(map(is_date, figures))


def _is_of_headings(line: Line, catalogue: Catalogue) -> bool:
    texts = [phrase.text for phrase in line.phrases]
    known = [text for text in texts if is_known(text) or (len(texts) > 1 and meaning_of(text, catalogue))]
    return _is_wordy(line) and (2 * len(known) > len(texts) or len(known) > 3) and not line.phrases[0].text.isdigit()


def _goes_up(block: list[Line], line: Line, catalogue: Catalogue) -> bool:
    """A line left out could be the "Gross" or the "Market" of a "Rent", so any that fits the columns is taken."""
    distance = line.distance_to(block[0])
    if distance > FARTHEST_LINE or not _is_wordy(line) or _is_title(block, line):
        return False
    if not 0.75 < line.height / block[0].height < 1.33:
        return False
    is_close = distance < FARTHEST_WRAP and 0.9 < line.height / block[0].height < 1.1
    labelled = any(phrase.text.endswith(":") for phrase in line.phrases)
    is_spread = len(line.phrases) > 1 and not labelled and not _is_at_margin(block, line)
    return _is_of_headings(line, catalogue) or is_spread or (is_close and _lines_up(block, line))


def _goes_down(block: list[Line], below: list[Line], catalogue: Catalogue) -> bool:
    line, distance = below[0], below[0].distance_to(block[-1])
    if distance > FARTHEST_LINE or not _is_wordy(line) or _is_title(block, line):
        return False
    if _is_inner(line) and len(line.phrases) > 3:
        return False
    # The first lease's name may have wrapped upwards.
    is_nearer = distance < min(line.distance_to(below[-1]) - 0.02, FARTHEST_WRAP) or line.text.startswith("(")
    if distance < HALF_A_LINE and (is_nearer or _is_of_headings(below[-1], catalogue)):
        return True
    wraps = is_nearer and _lines_up(block, line) and not _is_at_margin(block, line)
    return wraps or _is_of_headings(line, catalogue)


def _is_title(block: list[Line], line: Line) -> bool:
    """Of the report or of a section. At the margin, only a word or two that fit the first column can be a heading."""
    if len(line.phrases) > 1 or kind_in([line.text]):
        return len(line.phrases) < 3 and bool(kind_in([line.text]))
    second = min((each.phrases[1].left for each in block if len(each.phrases) > 1), default=1)
    fits = is_known(line.text) and line.phrases[0].right < second and not standing_of_section(line.text)
    return _is_at_margin(block, line) and not fits


def _is_at_margin(block: list[Line], line: Line) -> bool:
    return line.left < min(each.phrases[0].right for each in block)


def _lines_up(block: list[Line], line: Line) -> bool:
    phrases = [phrase for each in block for phrase in each.phrases]
    return 2 * sum(any(map(phrase.lines_up_with, phrases)) for phrase in line.phrases) >= len(line.phrases)
