"""Give each cell of a table its column's heading, so that a row can be read alone."""

import re
from collections.abc import Iterator, Sequence

from reading.clauses.passages import Letter, Passage, put_in

_HEADING_WORD = re.compile(
    r"\b(?:items?|no|number|description|question|answer|response|yes|true|false|agreed?|disagree|n/a|comments?|remarks?|notes?"
    r"|details?|landlord|owner|seller|tenant|lessee|records?|correct\w*|confirm\w*|period|from|to|through|dates?|years?|months?"
    r"|monthly|annual\w*|amount|rent\w*|rate|total|cam|deposit|security|prepaid|expir\w+|commence\w*|start|ends?|term|options?"
    r"|renewals?|suite|unit|premises|location|area|feet|sf|agency|defaults?|charges?|particulars|entry|value|statement|status"
    r"|subject|topic|matter|initials?|exceptions?|frequency|basis|field|books|particular|each|ref|account|site|room|advance"
    r"|bay|space|store|floor|sq|dated|inquiry|reply)\b|^#$",
    re.IGNORECASE,
)
# Over a column of labels or of entries, these say nothing that the row does not.
_EMPTY_HEADING = re.compile(
    r"#|no\.?|ref\.?|line|account|(?:\w+ )?(?:items?|description|particulars|entry|value|field"
    r"|statement|subject|topic|matter|particular)|inquiry|(?:mark|check|tick|answer) .*",
    re.IGNORECASE,
)
_FOR_COMMENTS = re.compile(r"comment|remark|correction|note|exception|explain|explanation", re.IGNORECASE)
_A_PARTYS = re.compile(r"\b(?:landlord|lessor|owner|seller|tenant|lessee|occupant|our|your)\b", re.IGNORECASE)
_AN_ANSWER = re.compile(r"entry|answer|response|reply|statement|figure", re.IGNORECASE)
_NUMBERING = re.compile(r"^(?:[A-Za-z]+ )?\(?\d{1,2}[a-z]?[.):] ")
_WORD_ENTRY = re.compile(r"none|nil|see lease|yes|no|n/a", re.IGNORECASE)


def with_headings(passages: Sequence[Passage]) -> Iterator[Passage]:
    headings: list[str] = []
    for index, passage in enumerate(passages):
        cells = passage.text.split("\t")
        below = passages[index + 1].text.split("\t") if index + 1 < len(passages) else []
        labels = [_NUMBERING.sub("", cell) for cell in cells]
        if _is_heading_row(labels, [_NUMBERING.sub("", cell) for cell in below], is_first=not headings):
            headings = _telling(labels)
        elif (
            headings
            and not _ends_inner_table(headings, cells)
            and 1 < len(cells) <= len(headings)
            and (len(cells) == len(headings) or len(headings) > 2)
        ):
            yield _headed(passage, headings) if len(cells) == len(headings) else passage
        else:
            headings = []
            yield passage


def _telling(headings: Sequence[str]) -> list[str]:
    """Whose answer a column holds matters only beside somebody else's. Alone, "Tenant" reads as part of the label."""
    parties = [each for each in headings if _A_PARTYS.search(each)]
    is_alone = len(parties) == 1 and _AN_ANSWER.search(parties[0]) and not _FOR_COMMENTS.search(parties[0])
    others = [each for each in headings[1:] if each not in parties and not _EMPTY_HEADING.fullmatch(each)]
    is_only_column = is_alone and all(map(_FOR_COMMENTS.search, others))
    return ["entry" if is_only_column and each in parties else each for each in headings]


def _ends_inner_table(headings: Sequence[str], cells: Sequence[str]) -> bool:
    """Headings set beside a column of labels govern only the rows that fill them, not the form's later lines."""
    is_optional = _FOR_COMMENTS.search(headings[-1]) or _is_answer_heading(headings[-1])
    return not (headings[0] or cells[-1] or is_optional)


def _is_heading_row(cells: Sequence[str], below: Sequence[str], *, is_first: bool) -> bool:
    if len(cells) < 2 or len(below) < 2 or any(re.search(r"[\d\[_]|:$", cell) or len(cell) > 60 for cell in cells):
        return False
    named = [_HEADING_WORD.search(cell) is not None for cell in cells if cell]
    is_answer = any(_WORD_ENTRY.fullmatch(cell) for cell in cells[1::2])
    figured = [bool(re.search(r"(?i)\d|___|^none\b", cell) or _WORD_ENTRY.fullmatch(cell)) for cell in below]
    is_over_figures = len(below) == len(cells) and figured[0] and sum(figured) > len(figured) / 2
    if is_over_figures and not is_answer and (all(named) if len(cells) == 2 else any(named)):
        return True
    is_choice = any(map(_is_answer_heading, cells[1:])) and sum(map(_is_answer_heading, cells)) > 1
    return is_first and len(cells) > 2 and sum(named) > 0.6 * len(named) and (is_choice or not is_answer)


def _headed(row: Passage, headings: Sequence[str]) -> Passage:
    letters: list[Letter] = []
    for number, (heading, cell) in enumerate(zip(headings, row.cells(), strict=True)):
        is_tick = re.fullmatch(r"[Xx✓✔]?", "".join(each.letter for each in cell).strip()) and _is_answer_heading(
            heading
        )
        is_unused = not cell and not is_tick and _FOR_COMMENTS.search(heading)
        is_empty = _EMPTY_HEADING.fullmatch(heading) and not (number and _is_answer_heading(heading))
        label = "" if is_empty or not heading or is_unused else f"{heading}: "
        letters += put_in("\t" * bool(number) + label)
        letters += [*put_in("["), *(cell or put_in(" ")), *put_in("]")] if is_tick else cell
    return Passage.of(letters)


def _is_answer_heading(heading: str) -> bool:
    return re.fullmatch(r"(?i)yes|no|true|false|n/a|(?:dis)?agreed?|(?:in)?correct", heading) is not None
