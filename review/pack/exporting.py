"""One door to every format, for the command and the stored exports."""

from collections.abc import Iterable
from typing import IO

from review.pack.seal import installation_key
from review.pack.writing import write_pack
from review.reports.abstract import write_abstract
from review.reports.binder import write_binder
from review.reports.csv_file import write_csv
from review.reports.formats import Format
from review.reports.originals import Original
from review.reports.outgoing.draft_comments import write_draft_comments
from review.reports.outgoing.schedule import write_schedule
from review.reports.pdf import write_pdf, write_summary
from review.reports.records import Report
from review.reports.workbook import write_workbook


def write_export(kind: Format, report: Report, originals: Iterable[Original], stream: IO[bytes]) -> None:
    """Raises UnsoundReport, and NotOnTheList. The binder, the pack and the Word documents draw on `originals`."""
    match kind:
        case Format.CSV:
            write_csv(report, stream)
        case Format.XLSX:
            write_workbook(report, stream)
        case Format.PDF:
            write_pdf(report, stream)
        case Format.BINDER:
            write_binder(report, originals, stream)
        case Format.PACK:
            write_pack(report, originals, installation_key(), stream)
        case Format.SCHEDULE:
            write_schedule(report, originals, stream)
        case Format.SUMMARY:
            write_summary(report, stream)
        case Format.DRAFT_COMMENTS:
            write_draft_comments(report, originals, stream)
        case Format.ABSTRACT:
            write_abstract(report, stream)
