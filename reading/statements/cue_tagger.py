"""Tag plainly worded paragraphs from the catalogue's words alone.

It reads the items that a team adds, which the model was never trained on, and every item when no model is to be had.
"""

import re
from collections.abc import Iterator, Sequence

from reading.catalogue import Item, default_catalogue, ready_items
from reading.statements.cues import cue_pattern
from reading.statements.entries import why_unanswered
from reading.statements.records import BoxState
from reading.statements.tagging import Name, Tags, Wording, tag_of
from reading.values import Kind
from reading.values.figure import Figure, Shape

# Enough to be taken, and too little to be trusted.
GUESS = 0.6
LONGEST_HEADING = 5  # words

_FLAGS = re.IGNORECASE
_NONE = re.compile(r"\b(?:no|not|none|nil|neither|nothing|n/a)\b|-0-", _FLAGS)
_BARE_NONE = re.compile(r"(?:\W*X\])?\W*(?:no|none|nil|n/a|-0-)\W*", _FLAGS)
_DENIES_WHAT_FOLLOWS = re.compile(r"\b(?:(?:has|have|holds?|is|are) no|not (?:have|hold))\b(?: [\w,-]+){0,4} $", _FLAGS)
_TURNS = re.compile(r"\b(?:except|other than|but|save|yet|unless)\b", _FLAGS)
_YEARLY = re.compile(r" ?(?:per|a|/) ?(?:year|annum|yr)| annually", _FLAGS)
_NAMES = {
    "suite": re.compile(r"\b(?:suite|ste\.?|unit|space)[:\t #]+(\w*\d[\w-]*)", _FLAGS),
    "tenant": re.compile(r"^(?:tenant|lessee)(?: name)?[:\t] *([^\t]+)", _FLAGS),
    "signer": re.compile(r"^(?:by|signed(?: by)?|signature)[:\t] *([^\t,]+)", _FLAGS),
}
_SIGNING = re.compile(r"(?:^|\t)(?:dated?(?: signed)?|executed)[:\t ]+$", _FLAGS)


def tag_with_cues(wording: Wording, items: Sequence[Item]) -> Tags:
    rivals = list(dict.fromkeys([*items, *default_catalogue().items, *ready_items().values()]))
    roles: dict[Figure, str] = {}
    flags = []
    for start, end in wording.sentences:
        cues = [
            (match.start(), item) for item in rivals for match in cue_pattern(item).finditer(wording.text, start, end)
        ]
        figures = [figure for figure in wording.figures if start <= figure.start < end]
        found = dict(_roles(wording, figures, cues, items))
        roles |= found
        unfigured = {item for _, item in cues if item in items and tag_of(item.key) not in found.values()}
        flags.append({flag: GUESS for item in unfigured if (flag := _stance(wording, start, end, item))})
    roles |= {figure: "signed" for figure in wording.figures if _SIGNING.search(wording.text[: figure.start])}
    names = [Name(flag, *m.span(1), GUESS) for flag, pattern in _NAMES.items() if (m := pattern.search(wording.text))]
    return Tags([{roles[figure]: GUESS} if figure in roles else {} for figure in wording.figures], flags, names)


def _roles(
    wording: Wording, figures: Sequence[Figure], cues: Sequence[tuple[int, Item]], items: Sequence[Item]
) -> Iterator[tuple[Figure, str]]:
    """Each cue takes the first fitting figure after it. A count may also stand just before its cue."""
    taken = set()
    for figure in figures:
        reach = figure.end + 40 if figure.as_value(Kind.COUNT) and figure.start > 3 else figure.start
        fitting = [(at, item) for at, item in cues if at < reach and _fits(figure, item.kind)]
        if not fitting:
            continue
        item = min(fitting, key=lambda cue: abs(cue[0] - figure.start))[1]
        role = "annual" if item.key == "base-rent" and _is_yearly(wording.text, figure) else tag_of(item.key)
        if item in items and role not in taken:
            taken.add(role)
            yield figure, role


def _fits(figure: Figure, kind: Kind) -> bool:
    is_amount = figure.shape is Shape.MONEY or figure.end - figure.start > 3
    has_value = figure.as_value(kind) is not None and (kind is not Kind.MONEY or is_amount)
    return has_value or (kind is not Kind.YES_NO and figure.shape in (Shape.BLANK, Shape.GARBLED))


def _is_yearly(text: str, figure: Figure) -> bool:
    lead = re.split(r"\d", text[: figure.start])[-1].lower()
    return _YEARLY.match(text, figure.end) is not None or ("annual" in lead and "month" not in lead)


def _stance(wording: Wording, start: int, end: int, item: Item) -> str:
    words = wording.text[start:end]
    answer = re.sub(r"\[ \] ?\w+", "", re.split(r"[?\t]", words, maxsplit=1)[-1])
    if item.kind is Kind.YES_NO and re.match(r"(?i)(?:\W*X\])?\W*yes\b", answer):
        return f"{tag_of(item.key)}.yes"
    if why_unanswered(words) is not BoxState.BLANK and not (item.kind is Kind.YES_NO and _NONE.search(answer)):
        return f"{tag_of(item.key)}.unanswered"
    if item.kind is Kind.DATE:
        return ""
    if _BARE_NONE.fullmatch(answer.rsplit(":", 1)[-1]) or _denies(answer, item):
        return f"{tag_of(item.key)}.nil"
    return f"{tag_of(item.key)}.unclear" if len(words.split()) > LONGEST_HEADING and item.kind is Kind.YES_NO else ""


def _denies(answer: str, item: Item) -> bool:
    """A "not" anywhere is not enough: whoever "has not yet used its right" still holds it."""
    if item.key in default_catalogue().keys:
        return _NONE.search(answer) is not None
    return not _TURNS.search(answer) and any(
        _DENIES_WHAT_FOLLOWS.search(answer[: cue.start()]) for cue in cue_pattern(item).finditer(answer)
    )
