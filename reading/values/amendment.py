"""An amendment, as a certificate or the buyer's file names it."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Amendment:
    name: str
    dated: date | None = None
