"""How a tenant points to another statement: by its number, as in "about no. 4"."""

import re
from collections.abc import Sequence

from reading.clauses.records import Paragraph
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
_REFUSES = re.compile(
    r"(?:not|n['’]t|unable to|declines? to|refuses? to|\bno) (?:\w+ ){0,2}(?:verif|confirm|certif|vouch|warrant)", re.I
)


def refuses_an_entry(words: str) -> bool:
    """A model sees one paragraph, and so cannot know which entry a number means."""
    return _REFUSES.search(words) is not None and _CITATION.search(words) is not None


def cited_paragraphs(words: str, paragraphs: Sequence[Paragraph]) -> set[int]:
    """Their indexes, each with the answer that stands alone on the line below."""
    cited = {_as_number(match[1] or match[2]) for match in _CITATION.finditer(words)}
    cited |= {_as_number(match[1]) for match in _SUBCLAUSE.finditer(words)}
    found = {each.index for each in paragraphs if (match := _NUMBER.match(each.text)) and _as_number(match[1]) in cited}
    return found | {each.index for each in paragraphs if each.index - 1 in found and not _NUMBER.match(each.text)}


def _as_number(label: str) -> str:
    return str(_SPELLED.get(label.lower(), label.lower()))
