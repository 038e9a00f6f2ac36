"""A printed page, without its number and its running foot."""

import re
from collections import Counter
from dataclasses import dataclass

from abstracts.rent_roll.printed.lines import Line
from abstracts.rent_roll.shapes import is_number
from reading.intake.furniture import PAGE_NUMBER

EDGE_LINES = 8  # at the head or the foot of a page, among which its furniture is looked for

_PAGE_LABEL = re.compile(r"\bpage:? ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?$|^page:$", re.IGNORECASE)


@dataclass(eq=False)
class PrintedPage:
    number: int
    lines: list[Line]
    is_scanned: bool
    sides: int = 0  # how many pages of further columns have been set beside it


def without_page_number(lines: list[Line]) -> list[Line]:
    if len(lines) > 1 and _is_foot(lines[-1], lines[-2]):
        lines = lines[:-1]
    for line in lines[:EDGE_LINES] + lines[-2:]:
        at = next((n for n, phrase in enumerate(line.phrases) if _PAGE_LABEL.match(phrase.text)), None)
        if at is not None:
            del line.phrases[at : at + 1 + line.phrases[at].text.endswith(":")]
    return [line for line in lines if line.phrases]


def _is_foot(line: Line, above: Line) -> bool:
    stands_alone = PAGE_NUMBER.fullmatch(line.text) and line.distance_to(above) > 2
    return bool(stands_alone) or (len(line.phrases) < 5 and any(_PAGE_LABEL.search(each.text) for each in line.phrases))


def drop_running_feet(pages: list[PrintedPage]) -> None:
    def mark(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+$", "", line.text), round(line.middle * 50)

    lasts = (line for page in pages for line in page.lines[-3:])
    feet = Counter(mark(line) for line in lasts if not any(is_number(each.text) for each in line.phrases))
    for page in pages:
        while (
            len(page.lines) > 1 and page.lines[-1].middle > 0.85 and feet[mark(page.lines[-1])] > max(len(pages) / 2, 1)
        ):
            page.lines.pop()
