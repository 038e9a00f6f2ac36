"""How well leases are abstracted, on a folder whose `key.json` gives each case's papers, day, values and rights."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from abstracts.folding import fold
from abstracts.folding.records import FiledPaper, LeaseAbstract, Term
from evals.refusal import Unusable, bytes_of, text_of
from reading.intake import Refused, read_pages
from reading.leases import read_lease_papers

# Shares of the values, a share of the rights, and false rights for each case.
LEAST_RIGHT, MOST_SILENT, MOST_FLAGGED, LEAST_RIGHTS_FOUND, MOST_FALSE_RIGHTS = 0.8, 0.03, 0.35, 0.75, 0.5


@dataclass(frozen=True)
class Case:
    as_of: date
    documents: tuple[str, ...]
    values: dict[str, str | None]  # None where the papers do not fix it
    rights: frozenset[str] = frozenset()
    rights_unsure: frozenset[str] = frozenset()  # these count neither way


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    errors: list[str] = field(default_factory=list)

    def add(self, name: str, case: Case, abstract: LeaseAbstract) -> None:
        for key, due in case.values.items():
            term = abstract.terms.get(key, Term())
            given = term.value.text if term.value else None
            is_silent = given not in (None, due) and not term.is_unsure
            self.counts.update(values=1, right=given == due, silent=is_silent, flagged=term.is_unsure)
            if given != due:
                self.errors.append(f"{name} {key}: key {due}, read {given}{' (unsure)' * term.is_unsure}")
        found = {each.topic for each in abstract.rights if each.stands}
        false = found - case.rights - case.rights_unsure
        self.counts.update(cases=1, rights=len(case.rights), found=len(found & case.rights), false=len(false))
        self.errors += [f"{name}: {topic} was missed" for topic in sorted(case.rights - found)]
        self.errors += [f"{name}: {topic} does not stand" for topic in sorted(false)]

    def measures(self) -> Iterator[tuple[str, str, str, bool]]:
        """Each with its figure, its bound, and whether it keeps that."""
        for label, part, whole, side, bound in (
            ("Values right", "right", "values", 1, LEAST_RIGHT),
            ("Wrong and shown as sure", "silent", "values", -1, MOST_SILENT),
            ("Unsure", "flagged", "values", -1, MOST_FLAGGED),
            ("Rights found", "found", "rights", 1, LEAST_RIGHTS_FOUND),
            ("False rights, by case", "false", "cases", -1, MOST_FALSE_RIGHTS),
        ):
            count, total = self.counts[part], self.counts[whole]
            figure = f"{count} of {total}" + (f" ({count / total:.0%})" if total else "")
            yield (
                label,
                figure,
                f"at {'least' if side > 0 else 'most'} {bound:.0%}",
                side * (count - bound * total) >= 0,
            )


def load_cases(folder: Path) -> dict[str, Case]:
    try:
        return msgspec.json.decode(text_of(folder / "key.json"), type=dict[str, Case])
    except msgspec.DecodeError as error:
        raise Unusable(f"{folder / 'key.json'} cannot be used: {error}") from error


def score_leases(folder: Path) -> Score:
    score, papers_in = Score(), cache(_papers_in)
    for name, case in load_cases(folder).items():
        score.add(name, case, fold([each for path in case.documents for each in papers_in(folder / path)], case.as_of))
    return score


def _papers_in(path: Path) -> list[FiledPaper]:
    data = bytes_of(path)
    try:
        papers = read_lease_papers(read_pages(path.name, data))
    except Refused as error:
        raise Unusable(f"{path} cannot be read: {error}") from error
    return [FiledPaper(path.name, hashlib.sha256(data).hexdigest(), each) for each in papers]
