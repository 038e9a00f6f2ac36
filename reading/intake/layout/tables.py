"""Rows and cells: from drawn rules where there are some, else from the gutters that lines share."""

import re
from bisect import bisect
from functools import reduce
from itertools import pairwise

from reading.intake.layout.lines import Line, gather_lines
from reading.intake.layout.prose import LABELLED, Block, is_full, unwrap
from reading.intake.layout.sheet import Box, Run, around

Gutter = tuple[float, float]
_RUNS_ON = re.compile(r"[a-z]{2}|\((?!\w{1,3}\))|[a-z](?![.)])")
_LEFT_OPEN = re.compile(r"(?:[,&/-]|\b(?:of|and|or|the|to|by|in|for|a))$")


def is_border(rule: Box, rules: list[Box], size: float) -> bool:
    near = rule.grown(0.3 * size)
    return any(other.height > other.width and other.height > 0.9 * size and near.meets(other) for other in rules)


def ruled_rows(runs: list[Run], rules: list[Box], size: float, leading: float) -> tuple[list[Block], list[Run]]:
    """The rows of ruled tables, and the runs that lie in none."""
    uprights = [rule for rule in rules if rule.height > max(rule.width, 0.9 * size)]
    borders = sorted((r for r in rules if r.width > r.height and is_border(r, uprights, size)), key=lambda r: r.top)
    rows: list[Block] = []
    for above, below in pairwise(borders):
        edges = _cell_edges(above, below, uprights, size)
        if len(edges) < 3 or not 0.7 * size < below.top - above.top < 30 * size:
            continue
        strip = Box(edges[0], above.top, edges[-1], below.top)
        inside = [run for run in runs if strip.holds(*run.box.centre)]
        runs = [run for run in runs if run not in inside]
        lines = gather_lines(inside)
        edges = sorted(edges + _lost_edges(lines, edges, size))
        rows += [_row(row, edges) for row in _split_rows(lines, edges, leading, ruled=True)]
    return rows, runs


def _lost_edges(lines: list[Line], edges: list[float], size: float) -> list[float]:
    """Where a rule was too faint to scan, its gutter still shows."""
    gutters = [gutter for line in lines[:1] for gutter in line.gutters if gutter[1] - gutter[0] > 3 * size]
    unruled = [(left, right) for left, right in gutters if not any(left < edge < right for edge in edges)]
    return [right - 0.3 * size for left, right in unruled if all(_narrow([(left, right)], line) for line in lines)]


def _cell_edges(above: Box, below: Box, uprights: list[Box], size: float) -> list[float]:
    middle = (above.top + below.top) / 2
    span = around([above, below])
    walls = [wall.left for wall in uprights if wall.top < middle < wall.bottom and span.grown(size).meets(wall)]
    found = sorted([span.left, span.right, *walls])
    return [found[0], *(edge for before, edge in pairwise(found) if edge - before > size)]


def open_table(lines: list[Line], seed: int, floor: int, leading: float) -> tuple[int, int, list[Block]]:
    """The unruled table around `lines[seed]`, reaching no higher than `floor`: its start, its end and its rows."""
    gutters, end = lines[seed].gutters, seed + 1
    while end < len(lines) and (narrowed := _narrow(gutters, lines[end])) and _keeps_step(lines[seed:end], lines[end]):
        new = [
            (left, right) for left, right in lines[end].gutters if not any(left < b and a < right for a, b in gutters)
        ]
        kept = reduce(_narrow, lines[seed:end], new)
        if new and (not kept or kept[-1][0] > lines[seed].box.right or kept[0][1] < lines[seed].box.left):
            break  # another column: another table
        gutters, end = sorted(narrowed + kept), end + 1
    start, gutters = _reach_up(lines, seed, floor, gutters, leading)
    span = around(line.box for line in lines[start:end])
    edges = [span.left, *(right - 0.3 * lines[seed].size for _, right in gutters), span.right]
    rows = _split_rows(lines[start:end], edges, leading, ruled=False)
    while len(rows) > 1 and sum(map(bool, _cells([run for line in rows[-1] for run in line.runs], edges))) < 2:
        end -= len(rows.pop())
    return start, end, [_row(row, edges) for row in rows]


def _reach_up(
    lines: list[Line], seed: int, floor: int, gutters: list[Gutter], leading: float
) -> tuple[int, list[Gutter]]:
    """Earlier rows may be too full to show a gutter of their own, and may have rows of one cell between them."""
    start, narrowed = seed, gutters
    for index in range(seed - 1, floor - 1, -1):
        line, column = lines[index], narrowed[0][1]
        narrowed = _narrow(narrowed, line)
        if not narrowed or not _is_near(line, lines[index + 1]):
            break
        is_aligned = any(abs(run.left - column) < 0.3 * line.size for run in line.runs[1:])
        if is_aligned or (index + 1 == start and _leads_into(line, lines[start], narrowed[0], leading)):
            start, gutters = index, narrowed
    return start, gutters


def _keeps_step(table: list[Line], line: Line) -> bool:
    pitches = [below.baseline - above.baseline for above, below in pairwise([*table, line])]
    return _is_near(table[-1], line) and (
        len(pitches) < 4 or pitches[-1] < 1.8 * max(pitches[:-1]) or _fits(table, line)
    )


def _fits(table: list[Line], line: Line) -> bool:
    """A row that stands a little apart, such as a total, still starts its cells where the others do."""
    starts = [run.left for each in table for run in each.runs]
    return bool(line.gutters) and all(
        any(abs(right - left) < line.size for left in starts) for _, right in line.gutters
    )


def _is_near(above: Line, line: Line) -> bool:
    return line.baseline - above.baseline < 4 * line.size


def _leads_into(above: Line, line: Line, gutter: Gutter, leading: float) -> bool:
    pitch = line.baseline - above.baseline
    if above.box.left < gutter[0] and above.box.right > gutter[1]:
        return _is_near(above, line)
    return pitch < 0.75 * leading or (pitch < 1.17 * leading and bool(_RUNS_ON.match(line.text)))


def _narrow(gutters: list[Gutter], line: Line) -> list[Gutter]:
    """What is left of each gutter beside this line's words; nothing if they close any of them."""
    spaces = list(zip([-1e9, *(run.right for run in line.runs)], [*(run.left for run in line.runs), 1e9], strict=True))
    narrowed = []
    for left, right in gutters:
        widest = max(((max(left, a), min(right, b)) for a, b in spaces), key=lambda gap: gap[1] - gap[0])
        if widest[1] - widest[0] < 0.6 * line.size:
            return []
        narrowed.append(widest)
    return narrowed


def _cells(runs: list[Run], edges: list[float]) -> list[list[Run]]:
    cells: list[list[Run]] = [[] for _ in edges[1:]]
    for run in runs:
        cells[bisect(edges[1:-1], min(run.left + run.size, run.box.centre[0]))].append(run)
    return cells


def _row(lines: list[Line], edges: list[float]) -> Block:
    cells = _cells([run for line in lines for run in line.runs], edges)
    return Block([unwrap(gather_lines(cell)) for cell in cells], around(line.box for line in lines))


def _split_rows(lines: list[Line], edges: list[float], leading: float, *, ruled: bool) -> list[list[Line]]:
    pitches = sorted(b.baseline - a.baseline for a, b in pairwise(lines) if all(_cells(b.runs, edges)))
    padded = ruled or (bool(pitches) and pitches[len(pitches) // 2] > 1.2 * leading)
    rows: list[list[Line]] = []
    for line in lines:
        if rows and _continues_row(rows[-1], line, edges, leading, ruled=ruled, padded=padded):
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _continues_row(
    row: list[Line], line: Line, edges: list[float], leading: float, *, ruled: bool, padded: bool
) -> bool:
    pitch = line.baseline - row[-1].baseline
    label, *entries = _cells(line.runs, edges)
    labels = gather_lines(_cells([run for each in row for run in each.runs], edges)[0])
    if ruled and not (label and labels and any(entries)):
        return True
    if pitch > 1.17 * leading or (label and LABELLED.match(line.text) and LABELLED.match(row[0].text)):
        return False
    if not label or not labels or pitch < 0.75 * leading or _RUNS_ON.match(line.text):
        return True
    wrapped = is_full(labels[-1], Line(label), edges[1] - 0.5 * line.size) and not labels[-1].text.endswith(":")
    if ruled:
        return wrapped
    return bool(_LEFT_OPEN.search(labels[-1].text)) or (wrapped and (padded or _only_wraps(row, line, edges)))


def _only_wraps(row: list[Line], line: Line, edges: list[float]) -> bool:
    """Some cell that the row filled has nothing on this line, and every other one had run out of room."""
    above, below = _cells(row[-1].runs, edges), _cells(line.runs, edges)
    pairs = list(zip(above, below, edges[1:], strict=True))
    wraps = all(a and is_full(Line(a), Line(b), edge - 0.5 * line.size) for a, b, edge in pairs if b)
    return wraps and (any(a and not b for a, b, _ in pairs) or not any(below[1:]))
