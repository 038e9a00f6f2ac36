"""Unicode's embeddings, overrides and isolates. One in a name or a quote would reverse whatever is shown after it."""

import re

_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def in_written_order(text: str, stand_in: str = "") -> str:
    """Arabic and Hebrew still run from the right, which their letters say by themselves."""
    return _CONTROLS.sub(stand_in, text)
