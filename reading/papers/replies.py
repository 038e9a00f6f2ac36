"""Where a mail's own words end and the thread that it answers begins."""

import re

_IS_MAIL = re.compile(r"(?:(?:From|To|Cc|Date|Subject): .*\n){2,}")
_THREAD = re.compile(r"^(?:-+ ?(?:Original|Forwarded) message|On .{5,120} wrote:|From: )", re.IGNORECASE | re.MULTILINE)


def is_mail_text(text: str) -> bool:
    """Intake gives a mail's body with its header lines on top."""
    return _IS_MAIL.match(text) is not None


def thread_start(text: str) -> int | None:
    headers = _IS_MAIL.match(text)
    thread = headers and _THREAD.search(text, headers.end())
    return thread.start() if thread else None
