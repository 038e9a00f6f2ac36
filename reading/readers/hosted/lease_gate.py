"""The gate on what a hosted model points at in a lease: the words must stand there, and code parses the figure."""

from reading.claims.records import LIKELY
from reading.leases.facts import Found
from reading.leases.outputs import NAMES, ROLES, STATEMENTS, fitting_roles
from reading.leases.passages import Passage
from reading.leases.records import Mode, Role
from reading.readers.hosted.lease_prompt import Pointed
from reading.readers.hosted.shown import COMPARED, letters_of

LONGEST_NAME = 200


def found_at(pointed: Pointed, passage: Passage) -> Found | None:
    """No hosted model has been measured, so its word alone gives a value that is unsure."""
    tag, text = pointed.tag.lower(), passage.text
    quote = _place(pointed.quote, text, 0, len(text))
    if quote is None or (mode := pointed.mode.lower() or Mode.PLAIN) not in list(Mode):
        return None
    if tag in STATEMENTS:
        start, end = max(passage.spans, key=lambda span: min(span[1], quote[1]) - max(span[0], quote[0]))
        return Found(tag, passage, start, end, LIKELY)
    words = _place(pointed.words, text, *quote)
    if words and tag in NAMES and len(pointed.words) <= LONGEST_NAME:
        is_whole = not (text[words[0] - 1 : words[0]].isalnum() or text[words[1] : words[1] + 1].isalnum())
        return Found(tag, passage, *words, LIKELY) if is_whole else None
    if words is None or tag not in list(Role):
        return None
    fitting = [each for each in passage.figures if fitting_roles(each)[ROLES.index(tag)]]
    quoted = [each for each in fitting if each.start < quote[1] and quote[0] < each.end]
    # The "1" of "Months 12 to 1" is not the one in "12", and "$1,200" is not "$1,200,000".
    spelled = [each for each in quoted if _is_spelled(pointed.words, text[each.start : each.end])]
    held = [each for each in quoted if words[0] <= each.start and each.end <= words[1]]
    figure = next(iter(spelled), held[0] if len(held) == 1 else None)
    return Found(tag, passage, figure.start, figure.end, LIKELY, Mode(mode), figure) if figure else None


def _is_spelled(words: str, written: str) -> bool:
    """Whole, or as one half of a figure in words and digits."""
    halves = written.replace(")", "(").split("(")
    return _bare(words) in map(_bare, [written, *halves])


def _bare(words: str) -> str:
    return letters_of(words).strip("$.,").casefold()


def _place(words: str, text: str, start: int, end: int) -> tuple[int, int] | None:
    offsets = [found.start() for found in COMPARED.finditer(text, start, end)]
    wanted = letters_of(words)
    at = letters_of(text[start:end]).find(wanted) if wanted else -1
    return (offsets[at], offsets[at + len(wanted) - 1] + 1) if at >= 0 else None
