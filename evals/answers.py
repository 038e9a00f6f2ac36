"""What a reader answered, kept so that a run can be scored again without it.

The names are those of `estoppel compare --format json`, with a few beside them that only scoring needs.
"""

import msgspec

from reading.readers.records import Usage


class Citation(msgspec.Struct, frozen=True):
    quote: str


class ItemAnswer(msgspec.Struct, frozen=True, omit_defaults=True):
    item: int
    key: str
    file_value: str | None
    certified_value: str | None
    remark_basis: str
    verdict: str | None
    term: str | None
    amount_at_issue: str | None
    citation: Citation | None
    needs_reading: bool
    confidence: str
    verbatim: bool = True  # the quote stands in the document, at its pin
    probability: float | None = None
    stepped_down: bool = False

    @property
    def quote(self) -> str:
        return self.citation.quote if self.citation else ""

    @property
    def outcome(self) -> tuple[str | None, str | None]:
        return self.verdict, self.certified_value

    @property
    def in_words(self) -> str:
        words = " ".join(filter(None, (self.verdict or "no verdict", self.certified_value)))
        return f"{words} (flagged)" if self.needs_reading else words


class NoteAnswer(msgspec.Struct, frozen=True, omit_defaults=True):
    quote: str
    needs_reading: bool
    topic: str | None = None
    amount: str | None = None


class NoticeAnswer(msgspec.Struct, frozen=True):
    citation: Citation | None
    needs_reading: bool


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    source: str
    suite: str | None
    disposition: str
    exception_items: tuple[int, ...]
    monthly_rent_at_issue: str
    balances_at_issue: str
    needs_reading: bool
    items: tuple[ItemAnswer, ...]
    part: str | None = None
    kind: str = "tenant-return"
    notes: tuple[NoteAnswer, ...] | None = None  # None in a run that was stored without them
    notices: tuple[NoticeAnswer, ...] = ()
    cap_breaches: tuple[str, ...] = ()
    seconds: float | None = None
    usage: Usage | None = None

    @property
    def name(self) -> str:
        return f"{self.source}/{self.part}" if self.part else self.source

    def item(self, key: str) -> ItemAnswer | None:
        return next((item for item in self.items if item.key == key), None)
