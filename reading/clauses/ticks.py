"""Tick boxes, put into words so that the model reads the answer and not the layout."""

import re
from collections.abc import Iterator

from reading.encoder.tokens import StandIn

BOX = r"(?:\[[ Xx✓✔]?\]|[☐☑☒□■])"
EMPTY_BOX = r"(?:\[ ?\]|[☐□])"
UNANSWERED = "___"

_ANSWER = (
    r"(?:not (?:sure|known|applicable|correct|true)|(?:don't|do not) know|unsure|unknown|n/a|yes|no|true|false"
    r"|(?:dis)?agreed?|(?:in)?correct|[yntf])(?:/\w+)?(?![\w'])"
)
_VERB = r"(?:is|are|has|have|does|do|was|will)(?: not)?\b"
_BETWEEN = r"[\s,/;]*(?:or )?"
_LABEL_FIRST = rf"(?<![\w'])(?P<label>{_ANSWER}):? ?(?P<box>{BOX})"
_BOX_FIRST = rf"(?P<box>{BOX}) ?(?P<label>{_ANSWER}|{_VERB})"
_SPELLED = {"y": "Yes", "n": "No", "t": "True", "f": "False", "not true": "No", "not correct": "No"}


def _group(option: str) -> str:
    unnamed = re.sub(r"\?P<\w+>", "?:", option)
    return rf"{unnamed}(?:{_BETWEEN}{unnamed})+"


_GROUP = re.compile(rf"(?P<label_first>{_group(_LABEL_FIRST)})(?! {_ANSWER}(?! \w))|{_group(_BOX_FIRST)}", re.I)
# "(Yes/No)" before a typed answer would read as a choice that nobody made.
_ANSWERED_PROMPT = re.compile(
    r"\?? ?\((?:yes|y|true|t) ?(?:/|or) ?(?:no|n|false|f)\)[?:]?(?=\s+(?:yes|no|true|false|[yntf])\b)", re.IGNORECASE
)


def tick_stand_ins(text: str) -> list[StandIn]:
    groups = list(_answer_groups(text))
    singles = [
        StandIn(*match.span(), " (unticked) " if is_empty(match[0]) else " (ticked) ")
        for match in re.finditer(BOX, text)
        if not any(group.start <= match.start() < group.end for group in groups)
    ]
    return groups + singles + [StandIn(*match.span(), "?") for match in _ANSWERED_PROMPT.finditer(text)]


def is_empty(box: str) -> bool:
    return re.fullmatch(EMPTY_BOX, box) is not None


def is_passed_over(text: str, offset: int) -> bool:
    """Whether the words there are a choice of their own that is not ticked, where another is."""
    groups = list(_answer_groups(text))
    boxes = [box for box in re.finditer(BOX, text) if not any(each.start <= box.start() < each.end for each in groups)]
    if all(is_empty(box[0]) for box in boxes):
        return False
    is_label_first = not any(map(str.isalnum, text[boxes[-1].end() :]))
    own = (
        [box for box in boxes if box.start() > offset][:1]
        if is_label_first
        else [box for box in boxes if box.start() <= offset][-1:]
    )
    return any(is_empty(box[0]) for box in own)


def has_contrary_ticks(text: str) -> bool:
    """Whether more than one of a set of exclusive answers is ticked."""
    return any(" and " in group.words for group in _answer_groups(text))


def _answer_groups(text: str) -> Iterator[StandIn]:
    for group in _GROUP.finditer(text):
        options = re.finditer(_LABEL_FIRST if group["label_first"] else _BOX_FIRST, group[0], re.I)
        ticked = [_SPELLED.get(o["label"].lower(), o["label"]) for o in options if not is_empty(o["box"])]
        words = " and ".join(ticked) or UNANSWERED
        yield StandIn(*group.span(), f" {words} " if re.fullmatch(_VERB, words) else f" {words}. ")
