"""The tagged text in `data/forms` and `data/clauses`. `data/README.md` gives the markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from evals.training.remark_data import DATA
from reading.clauses.context import LONGEST_LIST

_MARKUP = re.compile(r"\{([a-z.-]+):|\}| ?\| ?")


@dataclass(frozen=True)
class TaggedSpan:
    tag: str
    start: int
    end: int


@dataclass(frozen=True)
class FormLine:
    form: str
    markup: str
    above: tuple[str, ...] = ()  # the markup of the lines above it on the form, nearest last

    @property
    def writer(self) -> str:
        return self.form.partition(":")[0]


def load_form_lines(writer: str = "*") -> Iterator[FormLine]:
    for path in sorted((DATA / "forms").glob(f"{writer}.txt")):
        form, printed = "", list[str]()
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            if line.startswith("==="):
                form, printed = f"{path.stem}: {line.strip('= ')}", []
                continue
            if not line.startswith("+ "):
                printed.append(line)
            yield FormLine(form, line.removeprefix("+ "), tuple(printed[-LONGEST_LIST - 1 : -1]))


def load_clauses() -> Iterator[FormLine]:
    """Each stands alone, as a form of one line."""
    for path in sorted((DATA / "clauses").glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            yield FormLine(f"{path.stem}: {number}", line)


def strip_markup(markup: str) -> tuple[str, list[TaggedSpan]]:
    """The plain text, with cells separated by tabs as intake gives them, and where each tag stands in it."""
    text, reached = "", 0
    opened: list[tuple[str, int]] = []
    spans = []
    for match in _MARKUP.finditer(markup):
        text, reached = text + markup[reached : match.start()], match.end()
        if match[1]:
            opened.append((match[1], len(text)))
        elif match[0] == "}":
            spans.append(TaggedSpan(*opened.pop(), len(text)))
        else:
            text += "\t"
    if opened:
        raise ValueError(f"a tag is never closed in: {markup}")
    return text + markup[reached:], spans
