"""A form's blanks, typed or drawn, and the words that stand on them."""

from itertools import pairwise

from reading.intake.composing import TICKED
from reading.intake.layout.sheet import Box, Run, Sheet, Token, around, blank_run
from reading.intake.layout.tables import is_border
from reading.intake.lettering import CHECKS, is_typed_in
from reading.intake.pages import MarkKind


def merge_rules(rules: list[Box], size: float) -> list[Box]:
    """A table is often drawn a cell's side at a time."""
    level = _merge_level([rule for rule in rules if rule.width >= rule.height], size)
    upright = _merge_level([_transposed(rule) for rule in rules if rule.width < rule.height], size)
    return level + [_transposed(rule) for rule in upright]


def _transposed(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _merge_level(rules: list[Box], size: float) -> list[Box]:
    bands: list[list[Box]] = []
    for rule in sorted(rules, key=lambda rule: rule.top):
        if not bands or rule.top - bands[-1][0].top > 0.2 * size:
            bands.append([])
        bands[-1].append(rule)
    merged: list[Box] = []
    for band in bands:
        first, *rest = sorted(band)
        merged.append(first)
        for rule in rest:
            if rule.left - merged[-1].right < 0.2 * size:
                merged[-1] = merged[-1]._replace(right=max(rule.right, merged[-1].right))
            else:
                merged.append(rule)
    return merged


def add_drawn_blanks(sheet: Sheet, size: float) -> None:
    for rule in sheet.rules:
        if rule.width < 1.4 * size or rule.width < rule.height or is_border(rule, sheet.rules, size):
            continue
        level = [run for run in sheet.runs if -0.15 * size < rule.top - run.baseline < 0.9 * size]
        if level and rule.top - max(level, key=lambda run: run.box.width).baseline > 0.45 * size:
            continue  # too far under the line to write on: the foot of a row
        upon = [run for run in level if run.box.shared_width(rule) > min(0.7 * size, 0.5 * run.box.width)]
        if any(run.left < rule.left - size or run.is_blank for run in upon) or _spans_cells(upon):
            continue  # an underline, or the rule between two rows
        if upon and rule.width - around(run.box for run in upon).shared_width(rule) < 0.8 * size:
            continue
        beside = [run for run in level if run not in upon]
        if beside or (not upon and 5 * size < rule.width < 0.6 * sheet.width):
            baseline = beside[0].baseline if beside else rule.top - 0.15 * size
            sheet.runs.append(blank_run(rule.left, rule.right, baseline, size))


def _spans_cells(runs: list[Run]) -> bool:
    ordered = sorted(runs, key=lambda run: run.left)
    return any(b.left - a.right > 2.5 * a.size for a, b in pairwise(ordered))


def fill_blanks(sheet: Sheet) -> None:
    """Words that were printed or written over a blank take its place in the sentence."""
    for blank in [run for run in sheet.runs if run.is_blank]:
        upon = sorted((run for run in sheet.runs if _stands_on(run, blank)), key=lambda run: run.left)
        if upon:
            tokens = [token for run in upon for token in run.tokens]
            if upon[-1].right > blank.right + 6 * blank.size:  # the form's sentence, running on from the entry
                blank.right = upon[-1].right
            else:
                for token in tokens:
                    token.marks |= {MarkKind.FIELD}
            fill(blank, tokens)
            sheet.runs = [run for run in sheet.runs if run not in upon]
    _drop_stubs(sheet)


def fill(blank: Run, tokens: list[Token]) -> None:
    if len(tokens) == 1 and tokens[0].text in CHECKS:
        tokens[0].text = TICKED
    blank.tokens = tokens


def _stands_on(run: Run, blank: Run) -> bool:
    if run.entry or not -0.4 * blank.size < blank.baseline - run.baseline < 0.75 * blank.size:
        return False
    shared = run.box.shared_width(blank.box)
    return shared > 0.5 * min(run.box.width, blank.box.width) and run.left > blank.left - 1.5 * blank.size


def _drop_stubs(sheet: Sheet) -> None:
    """Typing into `______` leaves `__$500___`: those underscores are no longer a blank."""
    blanks = [run for run in sheet.runs if run.is_blank]
    stubs: list[Run] = []
    for run in (run for run in sheet.runs if not run.entry):
        level = [blank for blank in blanks if abs(run.baseline - blank.baseline) < 0.3 * run.size]
        before = [blank for blank in level if abs(run.left - blank.right) < 0.12 * run.size]
        after = [blank for blank in level if abs(blank.left - run.right) < 0.12 * run.size]
        if is_typed_in(run.text, before=bool(before), after=bool(after)):
            stubs += before + after
            run.left, run.right = min(r.left for r in [run, *before]), max(r.right for r in [run, *after])
            run.entry = True
            fill(run, run.tokens)
    sheet.runs = [run for run in sheet.runs if run not in stubs]
