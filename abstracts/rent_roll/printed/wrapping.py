"""Lines that are only the rest of a wrapped cell, joined to their row. It may be the one above or the one below."""

import re
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from abstracts.rent_roll import labels
from abstracts.rent_roll.meanings import Role
from abstracts.rent_roll.printed.bands import Band
from abstracts.rent_roll.printed.lines import FARTHEST_WRAP, HALF_A_LINE, Line, Phrase
from abstracts.rent_roll.vocabulary import is_known

USUAL_WRAP, OVER_A_PAGE = 1.25, 1.35  # distances between lines
UNLIKELY = -3
SHORTEST_NAMES = 12  # letters, on average, in a first column whose cells may wrap

_UNFINISHED = re.compile(r"(?:[,&/–-]|\b(?:and|of|the|to|for|through|d/?b/?a))$", re.IGNORECASE)
_LEGAL_FORM = r"(?:l\.?l\.?[cp]|inc|ltd|corp(?:oration)?|co(?:mpany)?|l\.?p|p\.?[ac]|pllc|n\.?a)\.?"
_ENDS_A_NAME = re.compile(rf"\b{_LEGAL_FORM}$", re.IGNORECASE)
_CANNOT_BEGIN = re.compile(rf"[&(#]|[a-z]+\b|(?i:d/?b/?a\b|{_LEGAL_FORM}$)")


@dataclass(eq=False)
class PrintedRow:
    line: Line
    cells: dict[int, list[Phrase]]  # by column


class Unwrapper:
    def __init__(self, columns: list[Band], roles: list[str | None]) -> None:
        self.columns, self._row_pitch = columns, FARTHEST_WRAP
        self.suite, self.tenant = (roles.index(role) if role in roles else None for role in (Role.SUITE, Role.TENANT))
        # Headings of groups stand in the first column, and a short code never wraps.
        self.of_codes = {
            n
            for n, band in enumerate(columns)
            if band.holds_figures
            or (n == 0 and roles[n] == Role.PROPERTY)
            or (
                n in (0, self.suite)
                and n != self.tenant
                and sum(len(p.text) - SHORTEST_NAMES for p, _ in band.placed) < 0
            )
        }

    def joined(self, rows: list[PrintedRow]) -> list[PrintedRow]:
        pitches = [a.line.distance_to(b.line) for a, b in pairwise(rows) if a.line.has_figures and b.line.has_figures]
        self._row_pitch = min(median(pitches or [FARTHEST_WRAP]), FARTHEST_WRAP)
        chains = self._chains(rows)
        # Where the words and the spacing leave it open, a cell wraps the way that the table's others do.
        leans = [self._lean(chain) for chain in chains]
        lean = sum(each > 0 for each in leans) - sum(each < 0 for each in leans)
        gone = {row for chain in chains for row in self._join(chain, 1 if lean >= 0 else -1)}
        kept = [row for row in rows if row not in gone]
        self._lift_names(kept)
        return kept

    def _chains(self, rows: list[PrintedRow]) -> list[list[PrintedRow | None]]:
        """Each stretch of loose lines, between the rows around it."""
        padded = [None, *rows, None]
        loose = [row is not None and self._is_loose(row, padded[n - 1], padded[n + 1]) for n, row in enumerate(padded)]
        stretches = [list(same) for is_loose, same in groupby(range(len(padded)), loose.__getitem__) if is_loose]
        owners = [
            row if is_loose or (row and len(row.cells) > 1) else None
            for row, is_loose in zip(padded, loose, strict=True)
        ]
        return [owners[stretch[0] - 1 : stretch[-1] + 2] for stretch in stretches]

    def _is_loose(self, row: PrintedRow, above: PrintedRow | None, below: PrintedRow | None) -> bool:
        beside = [each for each in (above, below) if each and each.line.distance_to(row.line) < HALF_A_LINE]
        if any(len(each.cells) > len(row.cells) and each.line.has_figures for each in beside):
            return True
        known = sum(is_known(phrases[0].text) for phrases in row.cells.values())
        is_heading, is_named = known > len(row.cells) / 2, self.suite in row.cells and self.tenant in row.cells
        if len(row.cells) > 2 and (is_heading or is_named):
            return False
        return all(
            self._may_be_part(n, phrases, above.cells.get(n, []) if above else []) for n, phrases in row.cells.items()
        )

    def _may_be_part(self, column: int, phrases: list[Phrase], above: list[Phrase]) -> bool:
        if any(_UNFINISHED.search(each.text) and len(each.text) > 2 for each in (*above[-1:], phrases[-1])):
            return True
        if column in self.of_codes or ":" in " ".join(each.text for each in phrases)[: -1 if column else None]:
            return False
        overflows = any(phrases[-1].right > each.usual_left for each in self.columns[column + 1 : column + 2])
        text = phrases[0].text
        is_label = labels.is_bare_total(text) or (column == 0 and labels.standing_of_section(text))
        return not (phrases[0].is_figure or overflows or is_label)

    def _bond(self, upper: PrintedRow | None, lower: PrintedRow | None) -> float:
        """How likely it is that two neighbouring lines are of one row."""
        if upper is None or lower is None:
            return 2 * UNLIKELY
        distance = upper.line.distance_to(lower.line) if upper.line.page == lower.line.page else OVER_A_PAGE
        if distance > FARTHEST_WRAP:
            return 2 * UNLIKELY
        if distance < HALF_A_LINE:
            return 9
        shared = upper.cells.keys() & lower.cells.keys()
        wordy = [n for n in shared if not self.columns[n].holds_figures or _UNFINISHED.search(upper.cells[n][-1].text)]
        by_words = max((self._continues(n, upper.cells[n][-1], lower.cells[n][0]) for n in wordy), default=UNLIKELY)
        is_close = upper.line.distance_to(lower.line) < self._row_pitch - 0.03
        if by_words <= 0 and not is_close and not shared & {0, self.tenant}:
            return UNLIKELY - 1  # as likely a note on a row of its own
        return max(by_words + 8 * (USUAL_WRAP - distance), UNLIKELY + 0.1) if by_words > UNLIKELY else UNLIKELY - 1

    def _continues(self, column: int, upper: Phrase, lower: Phrase) -> float:
        if _UNFINISHED.search(upper.text) or _CANNOT_BEGIN.match(lower.text):
            return 3
        band, word = self.columns[column], lower.words[0]
        if upper.right - upper.left + upper.space + word.right - word.left < band.right - band.left:
            return UNLIKELY  # the word would have fitted on the line above
        return -1.5 if _ENDS_A_NAME.search(upper.text) else 0

    def _lean(self, chain: list[PrintedRow | None]) -> float:
        """Positive where the loose lines plainly belong to the row above, negative where to the one below."""
        up, down = self._bond(*chain[:2]), self._bond(*chain[-2:])
        return up - down if abs(up - down) > 1 and max(up, down) > UNLIKELY else 0

    def _join(self, chain: list[PrintedRow | None], lean: int) -> list[PrintedRow]:
        bonds = [self._bond(*pair) for pair in pairwise(chain)]
        habit = len(bonds) - 1 if lean > 0 else 0
        cut = min(range(len(bonds)), key=lambda n: bonds[n] - (n == habit))
        gone = []
        for n in range(cut):
            if (owner := chain[0]) is None or (row := chain[n + 1]) is None or bonds[n] <= UNLIKELY:
                break
            owner.cells |= {column: owner.cells.get(column, []) + each for column, each in row.cells.items()}
            gone.append(row)
        for n in range(len(bonds) - 1, cut, -1):
            if (owner := chain[-1]) is None or (row := chain[n]) is None or bonds[n] <= UNLIKELY:
                break
            owner.cells |= {column: each + owner.cells.get(column, []) for column, each in row.cells.items()}
            gone.append(row)
        return gone

    def _lift_names(self, rows: list[PrintedRow]) -> None:
        """A name's second line may share its line with the lease's next rent step."""
        suite, tenant = self.suite, self.tenant
        if suite is None or tenant is None:
            return
        for upper, lower in pairwise(rows):
            leading = {suite, *sorted(upper.cells.keys() - {suite, tenant})[:2]}
            if not upper.cells.keys() >= {suite, tenant} or tenant not in lower.cells or lower.cells.keys() & leading:
                continue
            name = lower.cells[tenant][0]
            wraps = upper.line.distance_to(lower.line) < FARTHEST_WRAP and lower.line.has_figures
            if wraps and not _is_label(name.text) and self._continues(tenant, upper.cells[tenant][-1], name) >= 0:
                upper.cells[tenant] += lower.cells.pop(tenant)


def _is_label(text: str) -> bool:
    return ":" in text or labels.is_plain_charge(text) or labels.is_total(text) or bool(labels.more_space_in(text))
