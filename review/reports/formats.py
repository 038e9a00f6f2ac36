"""The kinds of export. Their values are stored and are in the API, so one may be added but never renamed."""

from enum import StrEnum


class Format(StrEnum):
    XLSX = "xlsx"
    PDF = "pdf"
    CSV = "csv"
    BINDER = "binder"
    PACK = "pack"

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


_ABOUT = {
    Format.XLSX: ("Workbook", "exceptions.xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    Format.PDF: ("Memo", "exceptions.pdf", "application/pdf"),
    Format.CSV: ("CSV", "exceptions.csv", "text/csv; charset=utf-8"),
    Format.BINDER: ("Closing binder", "closing-binder.zip", "application/zip"),
    Format.PACK: ("Sealed pack", "sealed-pack.zip", "application/zip"),
}
