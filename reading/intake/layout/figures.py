"""Amounts that OCR has spaced apart, as it does where a typewriter leaves room round each comma and stop."""

import re
from itertools import accumulate

from reading.intake.layout.sheet import Run
from reading.intake.pages import MarkKind

_AMOUNT = re.compile(r"[$€£] ?(?:\d{1,3}(?: ?, ?\d{3})+|\d+)(?P<cents> ?\. ?\d\d)?(?!\d)")


def close_up_amounts(run: Run) -> None:
    """Only its cents make it surely one amount: "$500, 120 days later" is two figures, and is left in doubt."""
    words = [token.text if token.glued else f" {token.text}" for token in run.tokens]
    ends = list(accumulate(map(len, words)))
    for amount in _AMOUNT.finditer("".join(words)):
        if " " not in amount[0][2:]:
            continue
        spans = zip(run.tokens, [0, *ends], ends, strict=False)
        tokens = [token for token, start, end in spans if start < amount.end() and end > amount.start()]
        is_sure = amount["cents"] and not re.match(r"\. ", amount["cents"])
        for token in tokens:
            token.glued = token.glued or (bool(is_sure) and token is not tokens[0])
            token.marks |= set() if is_sure else {MarkKind.UNREADABLE}
