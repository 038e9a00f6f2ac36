"""The kinds of export. Their values are stored and are in the API, so one may be added but never renamed."""

from enum import StrEnum


class Format(StrEnum):
    XLSX = "xlsx"
    PDF = "pdf"
    CSV = "csv"
    BINDER = "binder"
    PACK = "pack"
    SCHEDULE = "schedule"
    SUMMARY = "summary"
    DRAFT_COMMENTS = "draft-comments"
    ABSTRACT = "abstract"

    @property
    def label(self) -> str:
        return _ABOUT[self][0]

    @property
    def ending(self) -> str:
        return _ABOUT[self][1]

    @property
    def media_type(self) -> str:
        return _ABOUT[self][2]

    @property
    def holds_originals(self) -> bool:
        return self in (Format.BINDER, Format.PACK)

    @property
    def takes_a_choice(self) -> bool:
        """Of tenants and rows."""
        return self in (Format.SCHEDULE, Format.DRAFT_COMMENTS)

    @property
    def is_always_for_outsiders(self) -> bool:
        return self is Format.BINDER or self.takes_a_choice

    @property
    def is_only_for_the_team(self) -> bool:
        return self is Format.ABSTRACT

    @property
    def holds_the_list(self) -> bool:
        """Whole. Only such an export shows what has changed, or is the last one that changes are shown since."""
        return self in (Format.XLSX, Format.PDF, Format.CSV, Format.PACK)

    def audience(self, *, for_team: bool) -> str:
        if not for_team:
            return "For outsiders"
        return "Lender copy" if self is Format.SUMMARY else "Team copy"


_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_ABOUT = {
    Format.XLSX: ("Workbook", "exceptions.xlsx", _EXCEL),
    Format.PDF: ("Memo", "exceptions.pdf", "application/pdf"),
    Format.CSV: ("CSV", "exceptions.csv", "text/csv; charset=utf-8"),
    Format.BINDER: ("Closing binder", "closing-binder.zip", "application/zip"),
    Format.PACK: ("Sealed pack", "sealed-pack.zip", "application/zip"),
    Format.SCHEDULE: ("Schedule for counsel", "schedule.docx", _WORD),
    Format.SUMMARY: ("Summary for the lender", "summary.pdf", "application/pdf"),
    Format.DRAFT_COMMENTS: ("Comments on drafts", "draft-comments.docx", _WORD),
    Format.ABSTRACT: ("Lease abstract", "lease-abstract.xlsx", _EXCEL),
}
