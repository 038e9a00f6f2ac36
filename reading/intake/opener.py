"""The process that opens the formats whose parsers set themselves no limit of time or memory."""

import atexit
from collections.abc import Callable

from reading.intake.refusal import MEGABYTE, Refused
from reading.intake.side_process import Failed, Given, Made, SideProcess

OPENER = SideProcess(seconds=60, memory=2048 * MEGABYTE)
atexit.register(OPENER.stop)


def opened_apart(what: str, work: Callable[[*Given], Made], *given: *Given) -> Made:
    try:
        return OPENER.run(work, *given)
    except Failed as failed:
        remedy = "It may be damaged: ask for it again, or open it and save it as PDF."
        raise Refused(f"The {what} could not be opened: {str(failed).rstrip('.')}. {remedy}") from None
