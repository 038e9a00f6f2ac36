"""Whether the guarantor's joinder at the end of a certificate was signed."""

import re
from collections.abc import Iterator, Sequence

from reading.clauses.records import Paragraph
from reading.statements.header import EMPTY_SIGNATURE, SIGNATURE
from reading.statements.records import Notice

_JOINDER = re.compile(
    r"\W*(?:(?:\w+ ){0,2}(?:joinder|consent|acknowledge?ment|reaffirmation|certificat\w+) (?:of|by) (?:the )?guarantor"
    r"|guarantor\S{0,3}(?: (?:joinder|consent|acknowledge?ment|reaffirmation|certificat|confirmation|signature)| ?:|$)"
    r"|the undersigned,? (?:as )?guarantor)",
    re.IGNORECASE,
)
_BLANK_LINE = re.compile(r"(?:guarantor\S{0,3}\s*)?_{3,}\s*(?:$|\t|date)", re.IGNORECASE)
_MAY_HAVE_NONE = re.compile(r"\b(?:if any|if applicable|not applicable|n/a|no guarantor)\b", re.IGNORECASE)
_HAS_A_GUARANTY = re.compile(r"\bguarant(?:y|ee)\b[^._]{0,30}\bdated \w", re.IGNORECASE)
JOINDER_PARAGRAPHS = 7


def guarantor_notices(paragraphs: Sequence[Paragraph]) -> Iterator[Notice]:
    """A joinder that nobody signed, unless it is there only for a tenant that has a guarantor."""
    texts = [each.text for each in paragraphs]
    starts = [at for at, text in enumerate(texts) if _JOINDER.match(text) and at >= len(texts) // 2]
    if not starts:
        return
    joinder = texts[starts[0] : starts[-1] + JOINDER_PARAGRAPHS]
    is_blank = any(_BLANK_LINE.match(text) or ("_" in text and EMPTY_SIGNATURE.search(text)) for text in joinder)
    is_needed = not any(map(_MAY_HAVE_NONE.search, joinder)) or any(map(_HAS_A_GUARANTY.search, texts))
    if is_blank and is_needed and not any(map(SIGNATURE.search, joinder)):
        pin = paragraphs[starts[0]].pin_at(0)
        yield Notice("guarantor-unsigned", "The guarantor's joinder is not signed.", pin, needs_reading=True)
