"""How long a server asks to be left alone."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime


def seconds_asked(headers: Mapping[str, str]) -> float:
    """From `retry-after-ms`, else from `Retry-After` as a number or a date. Nought where neither can be read."""
    for name, in_a_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(ValueError):
            if (number := float(headers.get(name, ""))) >= 0:
                return number / in_a_second
    # A date is by the server's clock, which may not agree with ours.
    until, now = _moment(headers.get("retry-after", "")), _moment(headers.get("date", "")) or time.time()
    return max(until - now, 0) if until else 0


def _moment(text: str) -> float | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
