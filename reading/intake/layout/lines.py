"""Runs that share a baseline, and the words that they make together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from statistics import median

from reading.intake.composing import BLANK
from reading.intake.layout.sheet import Box, Run, Token, around

LIST_MARKER = re.compile(
    r"(?:Section |Article |Item |Q)?(?:\d{1,2}(?:\.\d{1,2})+\.?|\(?(?:\d{1,2}|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)])"
    r"|[•·▪●○■*–—-]|\[[X ]\]"
)
_CELL_GAP = 1.6


@dataclass(eq=False)
class Line:
    runs: list[Run]  # from left to right

    @cached_property
    def _main(self) -> Run:
        return max(self.runs, key=lambda run: (not run.other_hand, run.right - run.left))

    @property
    def baseline(self) -> float:
        return self._main.baseline

    @property
    def size(self) -> float:
        return self._main.size

    @cached_property
    def box(self) -> Box:
        return around(run.box for run in self.runs)

    @cached_property
    def tokens(self) -> list[Token]:
        tokens = [replace(self.runs[0].tokens[0], glued=False), *self.runs[0].tokens[1:]]
        for before, run in pairwise(self.runs):
            if not (before.is_blank and run.is_blank and run.left - before.right < 0.6 * run.size):
                tokens += [replace(run.tokens[0], glued=_touches(before, run)), *run.tokens[1:]]
        return tokens

    @cached_property
    def text(self) -> str:
        return "".join([token.text if token.glued else f" {token.text}" for token in self.tokens]).strip()

    @property
    def bold(self) -> bool:
        return all(token.bold for token in self.tokens)

    @property
    def first_word_width(self) -> float:
        rest = self.tokens[1:]
        last = self.tokens[next((index for index, token in enumerate(rest) if not token.glued), len(rest))]
        width = abs(last.box.right - self.box.left)
        return min(width, self.runs[0].box.width) if self.runs[0].entry else width

    @cached_property
    def gutters(self) -> list[tuple[float, float]]:
        """The gaps that are too wide for spaces."""
        gaps = [
            (a.right, b.left) for a, b in pairwise(self.runs) if a.text != "$" and not LIST_MARKER.fullmatch(a.text)
        ]
        widths = [right - left for left, right in gaps]
        words = sum(not token.glued for token in self.tokens)
        justified = len(gaps) >= 4 and len(self.runs) >= 0.8 * words and max(widths) < 1.3 * median(widths)
        least = (3.5 if justified else _CELL_GAP) * self.size
        return [(left, right) for left, right in gaps if right - left > least]


def gather_lines(runs: Iterable[Run]) -> list[Line]:
    groups: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        last = max(groups[-1], key=lambda each: each.right - each.left) if groups else None
        if last and run.baseline - last.baseline < 0.42 * max(min(run.size, last.size), 0.9 * last.size):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [Line(sorted(group, key=lambda run: run.left)) for group in groups]


def _touches(before: Run, run: Run) -> bool:
    gap = (run.left - before.right) / run.size
    last, first = before.tokens[-1].text, run.tokens[0].text
    if before.text == "$":  # an accountant sets it at the far left of the cell
        return True
    if gap < 1 and (last[-1] in "$(#" or (first[0] in ",.;:)%" and not first[1:2].isdigit())):
        return True
    return -0.15 < gap < 0.1 and not (before.entry or run.entry or BLANK in (last, first) or "[" in last + first)
