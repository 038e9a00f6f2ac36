"""Page numbers and footers in text that has lost its pages, as a filing or a pasted lease has."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise

FEWEST_REPEATS, SHORTEST_PAGE = 3, 900  # letters between two footers
SHORTEST_FOOTER, LONGEST_FOOTER, SHORTEST_PROSE = 8, 90, 45

_PAGE_NUMBER = re.compile(r"page \d+(?: of \d+)?|[-–] ?(?:\d+|[ivx]+) ?[-–]", re.IGNORECASE)
_BARE_NUMBER = re.compile(r"\d{1,3}|[ivx]{1,5}")
_NUMBER_AT_AN_END = re.compile(r"^(?:page )?\d+\s|\s(?:page )?[-– ]*\d+[-– ]*(?:of \d+)?$", re.IGNORECASE)
_STATES_SOMETHING = re.compile(r"[$_]|:$|/s/|^(?:article|section|exhibit)\b", re.IGNORECASE)


def furniture_among(lines: Sequence[str]) -> set[int]:
    """The indexes of those lines. A footer without a figure may be the title too, so its first is kept."""
    found = {at for at, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line)}
    places = list(accumulate(map(len, lines)))
    repeats = defaultdict(list)
    for at, line in enumerate(lines):
        if SHORTEST_FOOTER <= len(line) <= LONGEST_FOOTER and not _STATES_SOMETHING.search(line):
            repeats[_NUMBER_AT_AN_END.sub("", line)].append(at)
    for words, where in repeats.items():
        apart = sorted(places[later] - places[earlier] for earlier, later in pairwise(where))
        is_paged = len(where) >= FEWEST_REPEATS and SHORTEST_PAGE <= apart[len(apart) // 2] <= 8 * SHORTEST_PAGE
        if is_paged and not words[:1].islower() and 2 * sum(_is_by_a_number(lines, at) for at in where) > len(where):
            found.update(where if re.search(r"\d", words) else where[1:])
    above = ""
    for at, line in enumerate(lines):
        is_prose = len(above) >= SHORTEST_PROSE and "\t" not in above and not above.endswith(":")
        if _BARE_NUMBER.fullmatch(line) and (is_prose or at - 1 in found or at + 1 in found):
            found.add(at)
        elif at not in found:
            above = line
    return found


def _is_by_a_number(lines: Sequence[str], at: int) -> bool:
    """As a table's repeated heading is not."""
    near = lines[max(at - 2, 0) : at + 3]
    is_numbered = any(_PAGE_NUMBER.fullmatch(each) or _BARE_NUMBER.fullmatch(each) for each in near)
    return is_numbered or _NUMBER_AT_AN_END.search(lines[at]) is not None
