"""Why a finding is what it is, in words written by code."""

from abstracts.lease_file import FileValue
from certificates.rulebook.records import Verdict
from reading.readers.records import Basis, ItemReading
from reading.statements.records import Box, BoxState

_NOTHING_CERTIFIED = {
    BoxState.BLANK: "blank",
    BoxState.REFERS: "refers to the lease",
    BoxState.UNKNOWN: "declined",
    BoxState.STRUCK: "struck or removed",
    BoxState.NOT_STATED: "not stated",
}
UNREAD = {
    BoxState.UNREADABLE: "The entry cannot be read.",
    BoxState.CONFLICT: "The certificate's statements of this item conflict.",
}
ANOTHER_CURRENCY = "The amount is in another currency than the file's."


def why_not_certified(box: Box, basis: Basis) -> str:
    if box.state is not BoxState.STRUCK and basis is Basis.DECLINES:
        return "declined"
    return _NOTHING_CERTIFIED.get(box.state, "blank")


def reason_for_verdict(verdict: Verdict, box: Box, reading: ItemReading, file: FileValue) -> str:
    if verdict is Verdict.NOT_CERTIFIED or reading.certified is None:
        return f"Not certified: {why_not_certified(box, reading.basis)}."
    if verdict is Verdict.AGREES:
        return "The certified value is the file's."
    difference = f"The tenant certifies {reading.certified.display} and the file carries {file.value.display}"
    if verdict is Verdict.TENANT_ASSERTED:
        return f"{difference}; the remark names a right or an event."
    return f"{difference}; nothing is asserted."


def reason_for_no_verdict(box: Box, reading: ItemReading, *, is_matched: bool, is_compared: bool) -> str:
    if not is_compared:
        cause = "A manager left this item uncompared."
    else:
        cause = "The file has no value for this item." if is_matched else "No lease in the file is matched."
    return cause if reading.certified else f"{cause} Not certified: {why_not_certified(box, reading.basis)}."
