"""Another processor rounds differently, which moves a probability a little. Flips that this explains are excused."""

from msgspec.structs import replace

from certificates.rulebook.rechecking import SURE_OF_A_DIFFERENCE, SURE_OF_AGREEMENT
from evals.blast.cases import Found, Outcome
from reading.claims.records import FAINT
from reading.readers.local import LOOSE_NEEDS_READING_UNDER, NEEDS_READING_UNDER, QUIET_NEEDS_READING_UNDER
from reading.statements.disclosures import LISTED_FROM

# Changing the last bit of the encoder's input moved no frozen probability by more than 0.046.
MARGIN = 0.05
# Above this, no other reading can be as likely.
EVEN = 0.5
_REMARK_CUTS = (NEEDS_READING_UNDER, QUIET_NEEDS_READING_UNDER, LOOSE_NEEDS_READING_UNDER)


def without_rounding(old: Outcome, new: Outcome) -> Outcome:
    """The new outcome, with the old finding wherever the two stand either side of a cut and close to it."""
    excused = {key: found for key, found in old.items.items() if key in new.items and _is_close(found, new.items[key])}
    steadied = replace(new, items=new.items | excused)
    listed = old.note_probability or new.note_probability or 1
    if old.notes_to_read != new.notes_to_read and any(cut <= listed <= cut + MARGIN for cut in (FAINT, LISTED_FROM)):
        steadied = replace(steadied, notes_to_read=old.notes_to_read)
    has_tie = any(found.reading != new.items[key].reading for key, found in excused.items())
    if has_tie and all(found.reading == steadied.items[key].reading for key, found in old.items.items()):
        return replace(steadied, disposition=old.disposition, totals=old.totals)
    return steadied


def drift(old: Found, new: Found) -> float:
    pairs = ((old.box_probability, new.box_probability), (old.remark_probability, new.remark_probability))
    return max((abs(one - other) for one, other in pairs if one is not None and other is not None), default=0)


def _is_close(old: Found, new: Found) -> bool:
    if old.reading != new.reading:
        return old.needs_reading and new.needs_reading and _is_tie(old.remark_probability, new.remark_probability)
    flagged, unflagged = (old, new) if old.needs_reading else (new, old)
    return old.needs_reading != new.needs_reading and (
        _straddle(flagged.box_probability, unflagged.box_probability, SURE_OF_AGREEMENT, SURE_OF_A_DIFFERENCE)
        or _straddle(flagged.remark_probability, unflagged.remark_probability, *_REMARK_CUTS)
    )


def _straddle(under: float | None, over: float | None, *cuts: float) -> bool:
    """Probabilities are frozen rounded, so either may equal the cut."""
    if under is None or over is None:
        return False
    return any(cut - MARGIN <= under <= cut <= over <= cut + MARGIN for cut in cuts)


def _is_tie(old: float | None, new: float | None) -> bool:
    return old is not None and new is not None and max(old, new) <= EVEN + MARGIN and 0 < abs(old - new) <= MARGIN
