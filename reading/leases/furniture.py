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
        if len(where) >= FEWEST_REPEATS and SHORTEST_PAGE <= apart[len(apart) // 2] <= 8 * SHORTEST_PAGE:
            found.update(where if re.search(r"\d", words) else where[1:])
    above = ""
    for at, line in enumerate(lines):
        is_prose = len(above) >= SHORTEST_PROSE and "\t" not in above and not above.endswith(":")
        if _BARE_NUMBER.fullmatch(line) and (is_prose or at - 1 in found or at + 1 in found):
            found.add(at)
        elif at not in found:
            above = line
    return found
