"""The reading order of a page: columns, then tables, then paragraphs."""

from collections import Counter

from reading.intake.layout.lines import Line, gather_lines
from reading.intake.layout.prose import Block, find_leading, paragraphs, right_margin
from reading.intake.layout.sheet import Box, Run, around
from reading.intake.layout.tables import open_table, ruled_rows


def read_blocks(runs: list[Run], rules: list[Box], size: float) -> list[Block]:
    lines = gather_lines(runs)
    if not lines:
        return []
    if columns := _split_columns(lines, rules):
        return [block for part in columns for block in read_blocks(part, rules, size)]
    leading = find_leading(lines, size)
    rows, rest = ruled_rows(runs, rules, size, leading)
    blocks = _unruled(gather_lines(rest), right_margin(lines), leading)
    return sorted(rows + blocks, key=lambda block: block.box.top)


def _unruled(lines: list[Line], margin: float, leading: float) -> list[Block]:
    blocks: list[Block] = []
    done = 0
    for index, line in enumerate(lines):
        if index < done or not line.gutters or _is_gap_in_prose(lines, index, margin, leading):
            continue
        start, end, rows = open_table(lines, index, done, leading)
        blocks += paragraphs(lines[done:start], margin, leading) + rows
        done = end
    return blocks + paragraphs(lines[done:], margin, leading)


def _is_gap_in_prose(lines: list[Line], index: int, margin: float, leading: float) -> bool:
    """Room left in a sentence for an entry: the sentence runs on across it, from above or to below."""
    left, right = lines[index].gutters[0]
    for above, below in ((index - 1, index), (index, index + 1)):
        if above < 0 or below >= len(lines):
            continue
        other = lines[above if below == index else below]
        wraps = lines[below].text[0].islower() and lines[above].box.right > margin - 8 * other.size
        close = lines[below].baseline - lines[above].baseline < 1.17 * leading
        crosses = any(run.left < left and run.right > right for run in other.runs)
        if wraps and close and crosses:
            return True
    return False


def _split_columns(lines: list[Line], rules: list[Box]) -> list[list[Run]]:
    """The runs above, left of, right of and below two columns of prose; nothing if there are none."""
    span = around(line.box for line in lines)
    starts = Counter(round(run.left / 4) * 4 for line in lines for run in line.runs)
    middles = [left for left, _ in starts.most_common() if 0.4 < (left - span.left) / max(span.width, 1) < 0.66]
    for start in sorted(middles[:3]):
        gutter = start - 0.5 * lines[0].size
        first, last = _longest_clear(lines, gutter)
        above, beside, below = (
            [r for n in part for r in n.runs] for part in (lines[:first], lines[first:last], lines[last:])
        )
        left, right = [r for r in beside if r.left < gutter], [r for r in beside if r.left >= gutter]
        if _is_prose(left) and _is_prose(right) and not _is_ruled_across(around(r.box for r in beside), rules):
            return [above, left, right, below]
    return []


def _longest_clear(lines: list[Line], gutter: float) -> tuple[int, int]:
    crossing = [index for index, line in enumerate(lines) if any(r.left < gutter < r.right for r in line.runs)]
    stretches = zip([0, *(index + 1 for index in crossing)], [*crossing, len(lines)], strict=True)
    return max(stretches, key=lambda stretch: stretch[1] - stretch[0])


def _is_prose(runs: list[Run]) -> bool:
    lines = gather_lines(runs)
    if len(lines) < 5:
        return False
    width = around(line.box for line in lines).width
    full = sum(line.box.width > 0.8 * width and len(line.tokens) > 3 for line in lines)
    return full >= 0.35 * len(lines) and sum(line.text[0].islower() for line in lines) >= 0.2 * len(lines)


def _is_ruled_across(span: Box, rules: list[Box]) -> bool:
    return sum(rule.width > 0.8 * span.width and span.top < rule.top < span.bottom for rule in rules) >= 2
