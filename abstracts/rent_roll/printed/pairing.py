"""The band that each phrase of a header heads."""

from itertools import groupby

from abstracts.rent_roll.printed.bands import Band, Placed, cut_at_bands
from abstracts.rent_roll.printed.headings import HeaderLines
from abstracts.rent_roll.printed.lines import Line, Phrase
from abstracts.rent_roll.vocabulary import DEPENDENT, heading_words


def columns_under(header: HeaderLines, bands: list[Band]) -> tuple[list[Band], list[Placed]]:
    """The bands with their headings, and one for each heading over nothing; then the labels over several of them."""
    stacks: list[list[Placed]] = []
    labels: list[Placed] = []
    for line in reversed(header.lines):
        for phrase in (part for whole in line.phrases for part in _parted(whole, stacks, bands)):
            under = [s for s in stacks if s[0][1] is not line and phrase.overlap(*extent(s)) > -phrase.space / 2]
            own = [stack for stack in under if phrase.lines_up_with(stack[0][0])]
            if not under and not _stands_between(phrase, line, stacks, bands):
                stacks.append([(phrase, line)])
            elif len(under) == 1 and (own or not may_be_shared(under[0])) and not _is_dashed(phrase):
                under[0].insert(0, (phrase, line))
            else:
                labels.append((phrase, line))
    return _without_strays(_paired(sorted(stacks, key=extent), bands)), labels


def _parted(phrase: Phrase, stacks: list[list[Placed]], bands: list[Band]) -> list[Phrase]:
    """Headings that stand only a space apart, but not the words of a label over several."""
    below = [stack[0][0] for stack in stacks if phrase.overlap(*extent(stack)) > 0]
    if not below:
        return cut_at_bands(phrase, bands, is_heading=True)
    homes = [min(below, key=lambda each: -each.overlap(word.left, word.right)) for word in phrase.words]
    parts = phrase.cut([n for n in range(1, len(homes)) if homes[n] is not homes[n - 1]])
    return parts if all(any(map(part.lines_up_with, below)) for part in parts) else [phrase]


def extent(stack: list[Placed]) -> tuple[float, float]:
    return min(phrase.left for phrase, _ in stack), max(phrase.right for phrase, _ in stack)


def _is_dashed(phrase: Phrase) -> bool:
    return phrase.words[0].text.startswith(("--", "==", "<-"))


def may_be_shared(stack: list[Placed]) -> bool:
    """Whether the heading says too little by itself, and may take its sense from a label over several."""
    return (DEPENDENT | {"rent", "base"}).issuperset(
        heading_words(" ".join(phrase.text for phrase, _ in stack)).split()
    )


def _stands_between(phrase: Phrase, line: Line, stacks: list[list[Placed]], bands: list[Band]) -> bool:
    """Above the gap between two headings, and not above a column that has no other."""
    lower = [stack for stack in stacks if stack[0][1] is not line]
    left = max((edge for stack in lower if (edge := extent(stack)[1]) < phrase.left), default=None)
    right = min((edge for stack in lower if (edge := extent(stack)[0]) > phrase.right), default=None)
    if left is None or right is None or any(left < band.left and band.right < right for band in bands):
        return False
    return any(may_be_shared(stack) for stack in lower if extent(stack)[1] == left or extent(stack)[0] == right)


def _paired(stacks: list[list[Placed]], bands: list[Band]) -> list[Band]:
    overlaps = [
        (min(right, band.usual_right) - max(left, band.usual_left), min(right, band.right) - max(left, band.left), s, b)
        for s, (left, right) in enumerate(map(extent, stacks))
        for b, band in enumerate(bands)
    ]
    free = dict(enumerate(stacks))
    for _, overlap, s, b in sorted(overlaps, reverse=True):
        if overlap > 0 and s in free and not bands[b].headings:
            bands[b].headings = free.pop(s)
    columns = sorted([*bands, *(Band([], stack) for stack in free.values())], key=lambda band: band.usual_left)
    runs = groupby(columns, key=lambda band: bool(band.placed and band.headings))
    return [column for is_paired, run in runs for column in (run if is_paired else _side_by_side(list(run)))]


def _side_by_side(run: list[Band]) -> list[Band]:
    """A heading at the left of a wide cell does not reach the figures at its right."""
    headings, bodies = [each for each in run if each.headings], [each for each in run if each.placed]
    if len(headings) == len(bodies):
        return [Band(body.placed, heading.headings) for heading, body in zip(headings, bodies, strict=True)]
    for body in bodies:
        at = run.index(body)
        beside = [run[n] for n in (at - 1, at + 1) if 0 <= n < len(run) and not run[n].placed]
        if beside:
            heading = beside[0 if body.holds_figures else -1]
            body.headings = heading.headings
            run.remove(heading)
    return run


def _without_strays(columns: list[Band]) -> list[Band]:
    """A band with no heading is part of its neighbour if it touches it, or holds only cells that it lacks."""
    for stray in [each for each in columns if not each.headings]:
        at = columns.index(stray)
        beside = [n for n in (at - 1, at + 1) if 0 <= n < len(columns) and columns[n].placed and columns[n].headings]
        touching = [n for n in beside if _gap(stray, columns[n]) < 1.5 * stray.placed[0][0].space]
        homes = touching or [n for n in beside if not stray.lines & columns[n].lines]
        if homes:
            home = min(homes, key=lambda n: _gap(stray, columns[n]))
            columns[home] = Band(columns[home].placed + stray.placed, columns[home].headings)
            del columns[at]
    return columns


def _gap(one: Band, other: Band) -> float:
    return max(one.left - other.right, other.left - one.right)
