"""Where each thing that was put on top of the page belongs in its text."""

from reading.intake.composing import BLANK, TICKED, UNTICKED
from reading.intake.layout.blanks import fill
from reading.intake.layout.lines import gather_lines
from reading.intake.layout.prose import Block, paragraph_block
from reading.intake.layout.sheet import Box, Overlay, Run, Sheet, Token, around
from reading.intake.lettering import CHECKS
from reading.intake.pages import ILLEGIBLE, MarkKind


def lift_written_in(sheet: Sheet, size: float) -> None:
    """Page text that stands in a box, between the lines or in the margin was added later, like an annotation."""
    body = _body(sheet)
    margin = [run for run in sheet.runs if body and _is_in_margin(run, body, sheet.width)]
    loose = [run for run in sheet.runs if run not in margin and _is_loose(run, sheet.runs)]
    sheet.runs = [run for run in sheet.runs if run not in margin and run not in loose]
    sheet.overlays += [Overlay(_added(run.tokens), run.box) for run in loose]
    for note in _neighbours(margin, size):
        block = paragraph_block(gather_lines(note))
        sheet.overlays.append(Overlay(block.cells[0], block.box, aside=True))


def place_overlays(sheet: Sheet, size: float) -> list[Overlay]:
    """Put each overlay in its place in a line, and return those that only stand beside a paragraph."""
    asides = []
    body = _body(sheet)
    for overlay in sorted(sheet.overlays, key=lambda overlay: overlay.box.top):
        placed = not overlay.aside and (
            _tick(overlay, sheet.runs, size)
            or _fill_blank(overlay, sheet, size)
            or _replace_struck(overlay, sheet.runs, size)
            or _take_free_space(overlay, sheet.runs, body, size)
        )
        if not placed and overlay.text != BLANK:
            asides.append(overlay)
    return asides


def attach_asides(blocks: list[Block], asides: list[Overlay], size: float) -> None:
    for aside in asides:
        y = aside.box.top + min(aside.box.height / 2, size)
        distances = [(max(b.box.top - y, y - b.box.bottom, 0), -b.box.shared_width(aside.box)) for b in blocks]
        if blocks and min(distances)[0] < 1.5 * size:
            host = blocks[distances.index(min(distances))]
            host.cells[-1] = [*host.cells[-1], *aside.tokens]
        else:
            after = max((index + 1 for index, block in enumerate(blocks) if block.box.top < y), default=0)
            blocks.insert(after, Block([aside.tokens], aside.box))


def _is_in_margin(run: Run, body: Box, width: float) -> bool:
    """Paragraph numbers hang in the left margin, but a form prints nothing to the right of its text."""
    return run.box.shared_width(body) < 0 and (run.other_hand or run.left > body.right > 0.82 * width)


def _body(sheet: Sheet) -> Box | None:
    wide = [run.box for run in sheet.runs if not run.other_hand and run.box.width > 0.45 * sheet.width]
    return around(wide) if len(wide) > 1 else None


def _added(tokens: list[Token]) -> list[Token]:
    for token in tokens:
        token.marks |= {MarkKind.ADDED}
    return tokens


def _is_loose(run: Run, runs: list[Run]) -> bool:
    if run.entry:
        return False
    box, baseline, reach = run.box, run.baseline, 1.1 * run.size
    for other in [other for other in runs if -reach < other.baseline - baseline < reach]:
        if other is run or abs(other.baseline - baseline) > 0.85 * min(other.size, 1.2 * run.size):
            continue
        if run.text in CHECKS and any(t.text == UNTICKED and t.box.meets(box) for t in other.tokens):
            return True
        is_later = (run.other_hand, -box.width) > (other.other_hand, -other.box.width)
        if is_later and not other.entry and other.box.shared_width(box) > min(run.size, 0.6 * box.width):
            return True
    return False


def _neighbours(runs: list[Run], size: float) -> list[list[Run]]:
    groups: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: run.baseline):
        near = [group for group in groups if any(each.box.grown(0.7 * size).meets(run.box) for each in group)]
        if near:
            near[0].append(run)
        else:
            groups.append([run])
    return groups


def _tick(overlay: Overlay, runs: list[Run], size: float) -> bool:
    is_pen_mark = overlay.text == ILLEGIBLE and max(overlay.box.width, overlay.box.height) < 2.5 * size
    if not is_pen_mark and overlay.text not in (*CHECKS, TICKED, UNTICKED):
        return False
    boxes = [t for run in runs for t in run.tokens if t.text in (TICKED, UNTICKED) and t.box.meets(overlay.box)]
    if boxes and overlay.text != UNTICKED:
        max(boxes, key=lambda t: t.box.shared_width(overlay.box) * t.box.shared_height(overlay.box)).text = TICKED
    return bool(boxes)


def _fill_blank(overlay: Overlay, sheet: Sheet, size: float) -> bool:
    box = overlay.box
    blanks = [
        run
        for run in sheet.runs
        if run.is_blank
        and box.top + 0.3 * size < run.baseline < box.bottom + 0.5 * size
        and run.box.shared_width(box) > 0.3 * min(run.box.width, box.width)
    ]
    if blanks and overlay.text != BLANK:
        first = min(blanks, key=lambda run: (round(abs(run.baseline - box.top - size) / size), run.left))
        covered = [run for run in blanks if run is not first and run.box.shared_width(box) > 0.6 * run.box.width]
        sheet.runs = [run for run in sheet.runs if run not in covered]
        fill(first, overlay.tokens)
    return bool(blanks)


def _replace_struck(overlay: Overlay, runs: list[Run], size: float) -> bool:
    near = overlay.box.grown(0.8 * size)
    struck = [(r, i) for r in runs for i, t in enumerate(r.tokens) if MarkKind.STRUCK in t.marks and t.box.meets(near)]
    if not struck or overlay.text == BLANK:
        return False
    run, index = min(struck, key=lambda found: abs(found[0].box.centre[1] - overlay.box.centre[1]))
    while index < len(run.tokens) and MarkKind.STRUCK in run.tokens[index].marks:
        index += 1
    run.tokens[index:index] = overlay.tokens
    return True


def _take_free_space(overlay: Overlay, runs: list[Run], body: Box | None, size: float) -> bool:
    box = overlay.box
    is_field = MarkKind.FIELD in overlay.tokens[0].marks or overlay.text in (BLANK, TICKED, UNTICKED)
    baseline = box.top + min(box.height / 2 + 0.3 * size, 1.2 * size)
    reach = max(0.7 * size, min(box.height / 2, size))
    level = sorted((r for r in runs if abs(r.baseline - baseline) < reach), key=lambda r: abs(r.baseline - baseline))
    if level:
        baseline = level[0].baseline
    covered = [r for r in level if abs(r.baseline - baseline) < 0.4 * size and r.box.shared_width(box) > size]
    if covered and is_field and overlay.text != BLANK:
        return _insert(overlay, covered[0])
    if covered or (body and box.shared_width(body) < 0 and not is_field):
        return False
    runs.append(Run(overlay.tokens, box.left, box.right, baseline, size, entry=True))
    return True


def _insert(overlay: Overlay, run: Run) -> bool:
    index = sum(token.box.centre[0] < overlay.box.left for token in run.tokens)
    run.tokens[index:index] = overlay.tokens
    return True
