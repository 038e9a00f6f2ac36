"""Takes page numbers, running heads and stamps out of the flow, so that none lands in a sentence."""

from reading.intake.composing import Marks
from reading.intake.furniture import PAGE_NUMBER, is_signature_stamp, may_be_running, stamp_marks
from reading.intake.layout.lines import Line, gather_lines
from reading.intake.layout.sheet import Run, Sheet
from reading.intake.pages import MarkKind

_FURNITURE = frozenset({MarkKind.FURNITURE})


def set_furniture_apart(sheet: Sheet, number: int, size: float) -> None:
    for run in list(sheet.runs):
        if is_signature_stamp(run.text):
            add_marks(run, frozenset({MarkKind.SIGNATURE}))
        elif (marks := stamp_marks(run.text)) and _stands_alone(run, sheet.runs):
            _set_apart(sheet, [run], marks)
        elif run.size > 2.2 * size and not run.other_hand and sum(run.box.meets(r.box) for r in sheet.runs) > 2:
            _set_apart(sheet, [run], _FURNITURE)  # a watermark
    lines = gather_lines(sheet.runs)
    for edge, inner, is_head in ((lines[:1], lines[1:2], True), (lines[-1:], lines[-2:-1], False)):
        if inner and _is_running(edge[0], inner[0], sheet, size, letterhead=is_head and number == 1):
            _set_apart(sheet, edge[0].runs, _FURNITURE)


def add_marks(run: Run, marks: Marks) -> None:
    for token in run.tokens:
        token.marks |= marks


def _set_apart(sheet: Sheet, runs: list[Run], marks: Marks) -> None:
    for run in runs:
        add_marks(run, marks)
        sheet.runs.remove(run)
        sheet.apart.append(run)


def _stands_alone(run: Run, runs: list[Run]) -> bool:
    """In a justified line or a table row, one word of the form may be a run by itself."""
    alike = (other for other in runs if other is not run and other.size == run.size)
    return len(run.tokens) > 1 or not any(other.baseline == run.baseline for other in alike)


def _is_running(line: Line, inner: Line, sheet: Sheet, size: float, *, letterhead: bool) -> bool:
    from_edge = min(line.box.top, sheet.height - line.box.bottom) / sheet.height
    clearance = abs(line.baseline - inner.baseline) / size
    if any(run.entry or run.other_hand for run in line.runs):
        return False
    if PAGE_NUMBER.fullmatch(line.text):
        return from_edge < 0.13 and clearance > 1.5
    is_small = line.size <= 1.05 * size and not line.bold
    return from_edge < 0.065 and clearance > 2.2 and is_small and not letterhead and may_be_running(line.text)
