"""The paragraphs that a tenant points to by number: "about no. 4", "clause (d) is out of date"."""

import re
from collections.abc import Sequence

from certificates.statements.tagged import Tagged

_CITATION = re.compile(
    r"\b(?:no\.|number|item|paragraph|para\.?|clause|question|line|point|statement|section"
    r"|q) ?#?\(?(\d[\d.]*(?<!\.)|[a-z])\b"
    r"(?!\)? of (?:the|our) lease)|(?:#|(?<![\d$,.])(?=\d\.\d\b))(\d\d?(?:\.\d)?)\b",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"\W*(?:section |item |q)?\(?(\d[\d.]*(?<!\.)|[a-z])(?:[.):\t]| (?=(?-i:[A-Z\"“])))", re.IGNORECASE
)


def cited_paragraphs(words: str, paragraphs: Sequence[Tagged]) -> set[int]:
    """Their indexes, each with the answer that stands alone on the line below."""
    cited = {(match[1] or match[2]).lower() for match in _CITATION.finditer(words)}
    found = {each.index for each in paragraphs if (match := _NUMBER.match(each.text)) and match[1].lower() in cited}
    return found | {each.index for each in paragraphs if each.index - 1 in found and not _NUMBER.match(each.text)}
