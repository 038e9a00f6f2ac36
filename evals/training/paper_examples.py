"""Each written paper drawn many ways: cut into pages at other places, with lines lost and headings changed."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evals.training.paper_data import PaperText, Source
from reading.papers.kinds import PageKind

# Words, for each kind. A return is the commonest paper, and comes in the most shapes.
WORDS_A_KIND = 70_000
MORE_WORDS = {PageKind.ESTOPPEL: 2, PageKind.LEASE: 3, PageKind.OTHER: 1.5, PageKind.COVER: 1.3, PageKind.SELLER: 1.5}
DRAWS_A_FORM, FEWEST_DRAWS, MOST_DRAWS = 2, 4, 25
_IS_MAIL = re.compile(r"From: ")


@dataclass(frozen=True)
class Drawn:
    source: Source
    pages: list[str]


def draw_papers(text: PaperText, chance: random.Random) -> list[Drawn]:
    counts = Counter(source.kind for source in text.sources if not source.is_form)
    drawn = []
    for source in text.sources:
        words = len(" ".join(text.draw(source, chance)).split())
        share = WORDS_A_KIND * MORE_WORDS.get(source.kind, 1) / counts[source.kind] / words
        for _ in range(DRAWS_A_FORM if source.is_form else min(max(round(share), FEWEST_DRAWS), MOST_DRAWS)):
            lines = _varied(text.draw(source, chance), source, text, chance)
            drawn.append(Drawn(source, list(_with_running_heads(_paged(lines, chance), text, chance))))
    chance.shuffle(drawn)
    return drawn


def _varied(lines: list[str], source: Source, text: PaperText, chance: random.Random) -> list[str]:
    is_mail = _IS_MAIL.match(lines[0])
    if len(lines) > 8 and chance.random() < 0.5:
        lines = [line for at, line in enumerate(lines) if at < 2 or line == "---" or chance.random() > 0.2]
    if not is_mail and chance.random() < 0.3:
        lines[0] = lines[0].title() if lines[0].isupper() else lines[0].upper() if len(lines[0]) < 60 else lines[0]
    if not is_mail and chance.random() < 0.3:
        lines[1:1] = text.filled("@CAPTION", chance).splitlines()
    if not is_mail and chance.random() < 0.15:
        lines[:0] = text.filled("@STAMP", chance).splitlines()
    if source.is_form and chance.random() < 0.2:  # tenants often fill in the form that their lease has as an exhibit
        lines[: chance.randint(0, 1)] = text.filled("@EXHIBIT", chance).splitlines()
    if source.is_form and chance.random() < 0.4:
        lines += text.filled(chance.choice(["@SIG", "@SIG\n@NOTARY", "@BYE", "@TAIL", "@TAIL"]), chance).splitlines()
    return lines


def _paged(lines: Sequence[str], chance: random.Random) -> list[str]:
    room = chance.choice([250, 350, 450, 550, 700]) * chance.uniform(0.8, 1.2)
    apart = len(lines) - chance.randint(1, 6) if len(lines) > 10 and chance.random() < 0.4 else None
    pages, used = [""], 0.0
    for at, line in enumerate(lines):
        words = line.split(" ")
        size = len(words) + 8
        if line == "---" or at == apart or used + size > room:
            kept = chance.randint(8, len(words) - 8) if len(words) > 30 and chance.random() < 0.4 else 0
            pages[-1] += " ".join(words[:kept])
            pages.append("")
            line, used = "" if line == "---" else " ".join(words[kept:]), 0
        pages[-1] += f"{line}\n" if line else ""
        used += size
    return [page for page in pages if page.strip()]


def _with_running_heads(pages: Sequence[str], text: PaperText, chance: random.Random) -> Iterator[str]:
    """Intake takes out a header that recurs, but one on a second page alone stays."""
    title = pages[0].split("\n", 1)[0]
    has_heads = chance.random() < 0.15
    yield pages[0]
    for page in pages[1:]:
        head = text.filled("@RUNNING", chance).replace("TITLE", title if len(title) < 60 else "")
        yield f"{head}\n{page}" if has_heads else page
