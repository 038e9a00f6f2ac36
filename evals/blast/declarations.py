"""The flips that a change says it means to cause."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import msgspec

from evals.blast.flips import Flip
from evals.refusal import Unusable, text_of

TEMPLATE = """\
# The flips that the change in hand means to cause. `estoppel eval freeze` empties this file.
#
# [[flip]]
# class = "CLERICAL -> TENANT-ASSERTED"
# at_most = 3
# reason = "A deposit step-down is now read as an event."
# item = "security-deposit"  # optional, as is `case`
"""


class Declaration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: str = msgspec.field(name="class")
    at_most: Annotated[int, msgspec.Meta(ge=1)]
    reason: Annotated[str, msgspec.Meta(pattern=r"\S")]
    item: str | None = None
    case: str | None = None

    def covers(self, flip: Flip) -> bool:
        return self.kind == flip.kind and self.item in (None, flip.item) and self.case in (None, flip.case)


class _File(msgspec.Struct, forbid_unknown_fields=True):
    flip: tuple[Declaration, ...] = ()


def load_declarations(path: Path) -> tuple[Declaration, ...]:
    try:
        return msgspec.toml.decode(text_of(path), type=_File).flip
    except msgspec.DecodeError as error:
        raise Unusable(f"{path} is not a list of declared flips: {error}.") from error


def undeclared(flips: Sequence[Flip], declarations: Sequence[Declaration]) -> list[Flip]:
    """The narrowest declarations are spent first, so that a broad one is left for what only it covers."""
    left = list(flips)
    for declaration in sorted(declarations, key=lambda each: (each.case is None, each.item is None)):
        for flip in [flip for flip in left if declaration.covers(flip)][: declaration.at_most]:
            left.remove(flip)
    return left
