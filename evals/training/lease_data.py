"""The tagged papers in `data/leases`, as passages with what a faultless reader would find. See `data/README.md`."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evals.training.form_data import TaggedSpan, strip_markup
from evals.training.remark_data import DATA
from reading.intake.pages import Origin, Page
from reading.leases.facts import Found
from reading.leases.outputs import NAMES, ROLES, STATEMENTS, fitting_roles
from reading.leases.passages import LONGEST_PASSAGE, Passage, passages_of
from reading.leases.records import Mode
from reading.leases.text import LeaseText

ONE_HELD_OUT_IN = 20


@dataclass(frozen=True)
class TaggedPaper:
    name: str
    markup: str

    @property
    def writer(self) -> str:
        return self.name.partition(":")[0]

    @property
    def is_held_out(self) -> bool:
        return zlib.crc32(self.name.encode()) % ONE_HELD_OUT_IN == 0


def load_tagged_papers() -> Iterator[TaggedPaper]:
    for path in sorted((DATA / "leases").glob("*.txt")):
        for name, markup in re.findall(r"(?ms)^=== ?(.*?)\n(.*?)(?=^===|\Z)", path.read_text(encoding="utf-8")):
            if markup.strip():
                yield TaggedPaper(f"{path.stem}: {name}", markup.strip())


def tagged_passages(markup: str, longest: int = LONGEST_PASSAGE) -> dict[Passage, list[Found]]:
    """A form feed starts a page. Raises ValueError for a tag that the README does not give."""
    stripped = [strip_markup(each) for each in markup.split("\f")]
    whole = LeaseText([Page(number, text, Origin.WORD) for number, (text, _) in enumerate(stripped, 1)])
    return {passage: list(_found(passage, stripped)) for passage in passages_of(whole, longest)}


def _found(passage: Passage, pages: Sequence[tuple[str, list[TaggedSpan]]]) -> Iterator[Found]:
    places = [
        (at, *passage.whole.place_of(passage.start + at))
        for at, letter in enumerate(passage.text)
        if not letter.isspace()
    ]
    for number in dict.fromkeys(page.number for _, page, _ in places):
        offsets = [(at, offset) for at, page, offset in places if page.number == number]
        for span in (
            each for each in pages[number - 1][1] if each.start <= offsets[-1][1] and offsets[0][1] < each.end
        ):
            if within := [at for at, offset in offsets if span.start <= offset < span.end]:
                yield from _of_tag(span.tag, passage, within[0], within[-1] + 1)


def _of_tag(tag: str, passage: Passage, start: int, end: int) -> Iterator[Found]:
    first, *rest = tag.split(".")
    if first in ROLES:
        figures = (each for each in passage.figures if each.start < end and start < each.end)
        for figure in (each for each in figures if fitting_roles(each)[ROLES.index(first)]):
            yield Found(first, passage, figure.start, figure.end, 1.0, Mode(rest[0]) if rest else Mode.PLAIN, figure)
        return
    for each in [f"{first}.{topic}" for topic in rest] if first in ("has", "no") else [tag]:
        if each in NAMES:
            yield Found(each, passage, start, end, 1.0)
        elif each in STATEMENTS:
            spans = ((max(start, left), min(end, right)) for left, right in passage.spans)
            yield from (Found(each, passage, left, right, 1.0) for left, right in spans if left < right)
        else:
            raise ValueError(f"{tag} is not a tag")
