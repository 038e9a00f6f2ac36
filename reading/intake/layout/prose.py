"""Which lines are one wrapped paragraph, and which only stand close together."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from reading.intake.layout.lines import LIST_MARKER, Line
from reading.intake.layout.sheet import Box, Token, around
from reading.intake.typography import note_head

_MARKER = re.compile(rf"(?:{LIST_MARKER.pattern})(?= )")
_CLOSED = re.compile(r"(?:[.:;?!][\"”')]*|; (?:and|or))$")
LABELLED = re.compile(r"(?=[A-Z])(?:(?:[\w'’/()&#-]+|[A-Z][a-z]\.) ){0,5}[\w'’/.()&#-]+:(?: |$)")
_WORD_ENDING = re.compile(r"(?:ments?|tions?|sions?|ing|ed|ly|ances?|ences?|ity|ties|able|ant|lord|ises|cates?)\W*")
_WORD_OPENING = re.compile(r"(?:con|com|de|ex|ten|se|ter|cer|ex?pi|pay|op|ad|ob|pro|per|in|un|dis)-", re.IGNORECASE)


@dataclass(eq=False)
class Block:
    """A paragraph, which has one cell, or a table row."""

    cells: list[list[Token]]
    box: Box


def paragraph_block(lines: list[Line]) -> Block:
    return Block([unwrap(lines)], around(line.box for line in lines))


def unwrap(lines: list[Line]) -> list[Token]:
    tokens: list[Token] = []
    for line in lines:
        first = line.tokens[0]
        if tokens and re.search(r"\w-$", tokens[-1].text):
            if first.text.islower() and (
                _WORD_ENDING.fullmatch(first.text) or _WORD_OPENING.fullmatch(tokens[-1].text)
            ):
                tokens[-1] = replace(tokens[-1], text=tokens[-1].text[:-1])
            first = replace(first, glued=True)
        elif tokens and re.match(r"-\w", first.text) and re.search(r"\w-\w+$", tokens[-1].text):
            first = replace(first, glued=True)
        tokens += [first, *line.tokens[1:]]
    return tokens


def is_full(line: Line, following: Line, margin: float) -> bool:
    """Whether the next line's first word had no room on this one."""
    return line.box.right + following.first_word_width + 0.9 * line.size > margin


def right_margin(lines: list[Line]) -> float:
    """A lone line that pokes out, such as a note running into the margin, does not set it."""
    rights = sorted((line.box.right for line in lines), reverse=True)
    for right, third in zip(rights[:3], rights[2:], strict=False):
        if right - third < 2.5 * lines[0].size:
            return right
    return rights[0]


def find_leading(lines: list[Line], size: float) -> float:
    """The distance between wrapped lines, learned from those that plainly are."""
    pitches = sorted(
        line.baseline - above.baseline
        for above, line in pairwise(lines)
        if line.text[0].islower()
        and not _CLOSED.search(above.text)
        and above.box.width > 8 * size
        and 0.9 * size < line.baseline - above.baseline < 2.8 * size
    )
    return pitches[len(pitches) // 2] if pitches else 1.35 * size


def paragraphs(lines: list[Line], margin: float, leading: float) -> list[Block]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _continues(groups[-1], line, margin, leading):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [paragraph_block(group) for group in groups]


def _continues(paragraph: list[Line], line: Line, margin: float, leading: float) -> bool:
    above = paragraph[-1]
    pitch = line.baseline - above.baseline
    runs_on = line.text[0].islower() and not _CLOSED.search(above.text) and not _MARKER.match(line.text)
    if pitch > max(1.17 * leading, 1.25 * line.size):
        return runs_on and pitch < 2.6 * line.size and is_full(above, line, margin)
    if _starts_item(paragraph, line) or line.box.shared_width(above.box) < -4 * line.size:
        return False
    if runs_on:
        return above.box.width > 8 * line.size or is_full(above, line, margin)
    if _changes_style(above, line) or _is_next_field(paragraph, line):
        return False
    if len(paragraph) > 1 and _CLOSED.search(above.text) and abs(line.box.left - above.box.left) > 1.2 * line.size:
        return False
    # A paragraph that is indented on the right has a margin of its own.
    own_margin = max(each.box.right for each in paragraph) if len(paragraph) > 2 else margin
    return is_full(above, line, margin if _CLOSED.search(above.text) else min(margin, own_margin))


def _is_next_field(paragraph: list[Line], line: Line) -> bool:
    """One labelled entry under another, unless the entries run on as sentences."""
    runs_on = paragraph[-1].text.endswith(".") and sum(each.text.count(":") for each in paragraph) > 1
    return bool(LABELLED.match(paragraph[0].text) and LABELLED.match(line.text)) and not runs_on


def _changes_style(above: Line, line: Line) -> bool:
    if any(token.other_hand for token in (*above.tokens, *line.tokens)):
        return False
    return (above.bold and not line.tokens[0].bold) or not 0.8 < line.size / above.size < 1.25


def _starts_item(paragraph: list[Line], line: Line) -> bool:
    """ "(c)" opens an item after one that "(b)" opened, but not when a sentence that runs on merely wraps there."""
    marker = _MARKER.match(line.text)
    if not marker:
        return note_head(line.text, at_foot=False) is not None
    before = " ".join(each.text for each in paragraph)
    previous = _previous_marker(marker[0])
    if before.startswith(f"{previous} "):
        return True
    if f" {previous} " in before and (previous != marker[0] or marker[0][0] == "["):
        return False
    if marker[0][0] == "[":
        return before.endswith((".", ":", ";"))
    return bool(_CLOSED.search(before)) or marker[0] in "•·▪●○■"


def _previous_marker(marker: str) -> str:
    if marker[0] == "[":
        return "[ ]"
    if number := re.search(r"\d+(?=\D*$)", marker):
        return f"{marker[: number.start()]}{int(number[0]) - 1}{marker[number.end() :]}"
    romans = {"ii": "i", "iii": "ii", "iv": "iii", "v": "iv", "vi": "v", "vii": "vi", "viii": "vii"}
    return re.sub(r"[A-Za-z]+(?=[.)])", lambda name: romans.get(name[0], chr(ord(name[0][-1]) - 1)), marker)
