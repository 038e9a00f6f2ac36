"""How a tenant points to another statement: by number ("about no. 4"), or by the form's own term for it."""

import re
from collections.abc import Sequence

from reading.statements.tagged import Tagged
from reading.values.number_words import ORDINALS, SMALL, any_of

_SPELLED = SMALL | ORDINALS
_LABEL = rf"\d[\d.]*(?<!\.)|{any_of(_SPELLED)}|[ivx]{{2,4}}|[a-z]"
_CITATION = re.compile(
    r"\b(?:no\.|number(?= \d)|item|paragraph|para\.?|clause|question|line|point|statement(?= \d)|section|block|row"
    rf"|q(?=\d)) ?#?\(?(?<![a-z](?=[a-z]))({_LABEL})\b"
    r"(?!\)? of (?:the|our) lease)|(?:#|(?<![\d$,.])(?=\d\.\d\b))(\d\d?(?:\.\d)?)\b",
    re.IGNORECASE,
)
_SUBCLAUSE = re.compile(rf"\b(?:item|paragraph|clause|part) \w{{1,3}} ?\(({_LABEL})\)(?! of (?:the|our) lease)", re.I)
_NUMBER = re.compile(
    rf"\W*(?:section |item |block |q)?\(?({_LABEL})(?:[.):\t]|(?<=\d) (?=(?-i:[A-Z\"“])))", re.IGNORECASE
)
_PLAIN_WORDS = frozenset(
    re.findall(
        r"\w+",
        "tenant landlord lessee lessor owner lease premises that this with under have been holds pays paid from "
        "which there each month monthly amount current currently being shall will does than more other "
        "the and for has are was not any its our all per now",
    )
)


def cites_by_number(words: str) -> bool:
    return _CITATION.search(words) is not None


def cited_paragraphs(words: str, paragraphs: Sequence[Tagged]) -> set[int]:
    """Their indexes, each with the answer that stands alone on the line below."""
    cited = {_as_number(match[1] or match[2]) for match in _CITATION.finditer(words)}
    cited |= {_as_number(match[1]) for match in _SUBCLAUSE.finditer(words)}
    found = {each.index for each in paragraphs if (match := _NUMBER.match(each.text)) and _as_number(match[1]) in cited}
    return found | {each.index for each in paragraphs if each.index - 1 in found and not _NUMBER.match(each.text)}


def _as_number(label: str) -> str:
    return str(_SPELLED.get(label.lower(), label.lower()))


def terms_in(text: str) -> set[tuple[str, str]]:
    """Pairs of telling words, such as "unearned rental"."""
    pairs = re.findall(r"\b(?=([a-z]{3,}) ([a-z]{3,})\b)", text.lower())
    return {pair for pair in pairs if len(pair[0]) > 3 and _PLAIN_WORDS.isdisjoint(pair)}
