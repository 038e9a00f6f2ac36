"""The papers in `data/papers`, and the forms that are whole certificates. `data/README.md` gives the markup."""

import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evals.training.form_data import load_form_lines, strip_markup
from evals.training.remark_data import DATA, load_texts
from reading.papers.kinds import PageKind

PAPERS = DATA / "papers"
PARTS = PAPERS / "parts.text"
FORM_WRITERS = (
    *("chains", "institutions", "lenders", "letters", "mixed", "portfolio"),
    *("prose", "questionnaires", "sample", "schedules", "worksheets"),
    *("exhibits", "plain", "specialists"),
)
EXCEPTION_WRITERS = ("counsel", "exhibits", "offices", "portfolio", "shopkeepers")
# Such a form is about an earlier certificate or is not the tenant's, and its name is too little to label it by.
_NOT_A_RETURN = re.compile(r"bring-down|seller's (?:substitute )?certificate|'s certificate for|embedded ratification")
_STATES_AN_ITEM = re.compile(r"\{(?:rent|annual|dep|pre|exp|opt|def)[.:]")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_PART = re.compile(r"@([A-Z]+)")


@dataclass(frozen=True)
class Source:
    """One paper as written, from which many are drawn."""

    name: str
    kind: PageKind
    lines: tuple[tuple[str, ...], ...]  # for each line, its ways of being filled in
    is_form: bool = False


class PaperText:
    def __init__(self) -> None:
        self._parts: defaultdict[str, list[str]] = defaultdict(list)
        for name, text in _sections(PARTS):
            self._parts[name] = text.split("\n\n")
        written = (each for each in load_texts("paragraphs") if each.writer in EXCEPTION_WRITERS)
        self._parts["X"] = [each.text for each in written]
        self.sources = [*_written_papers(), *self._forms()]

    def draw(self, source: Source, chance: random.Random) -> list[str]:
        """Its lines, with `---` where a page must end."""
        ways = (each[0] if chance.random() < 0.6 else chance.choice(each) for each in source.lines)
        text = "\n".join(ways)
        return (text if source.is_form else self.filled(text, chance)).splitlines()

    def filled(self, text: str, chance: random.Random) -> str:
        while (chosen := _CHOICE.sub(lambda match: chance.choice(match[1].split("|")), text)) != text:
            text = chosen
        return _PART.sub(lambda match: self._part(match[1], chance), text.replace(" | ", "\t"))

    def _part(self, name: str, chance: random.Random) -> str:
        part = chance.choice(self._parts[name])
        return part if name in ("E", "R", "X") else self.filled(part, chance)

    def _forms(self) -> Iterator[Source]:
        forms: defaultdict[str, dict[tuple[str, ...], list[str]]] = defaultdict(dict)
        for line in load_form_lines():
            if line.form.split(":")[0] in FORM_WRITERS and not _NOT_A_RETURN.search(line.form):
                text, spans = strip_markup(line.markup)
                forms[line.form].setdefault(line.above, []).append(text)
                if _STATES_AN_ITEM.search(line.markup) and ("\t" in text or len(text) > 40):
                    self._parts["R" if "\t" in text else "E"].append(text)
                for span in (each for each in spans if each.tag in ("tenant", "signer")):
                    self._parts["T" if span.tag == "tenant" else "N"].append(text[span.start : span.end])
        for name, lines in forms.items():
            yield Source(name, PageKind.ESTOPPEL, tuple(map(tuple, lines.values())), is_form=True)


def papers_digest() -> str:
    """Of all the text that the model of papers learns from."""
    forms = [DATA / "forms" / f"{writer}.txt" for writer in FORM_WRITERS]
    exceptions = [DATA / "paragraphs" / f"{writer}.txt" for writer in EXCEPTION_WRITERS]
    paths = (PARTS, *sorted(PAPERS.glob("*/*.txt")), *forms, *exceptions)
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _written_papers() -> Iterator[Source]:
    for path in sorted(PAPERS.glob("*/*.txt")):
        for name, text in _sections(path):
            lines = tuple((line,) for line in text.splitlines())
            yield Source(f"{path.parent.name}/{path.stem}: {name}", PageKind(path.parent.name), lines)


def _sections(path: Path) -> Iterator[tuple[str, str]]:
    for section in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
        name, text = section.split("\n", 1)
        yield name, text.strip()
