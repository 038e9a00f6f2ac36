"""One door to every format, for the command and the stored exports."""

from collections.abc import Iterable
from typing import IO

from review.pack.seal import installation_key
from review.pack.writing import write_pack
from review.reports.binder import write_binder
from review.reports.csv_file import write_csv
from review.reports.formats import Format
from review.reports.originals import Original
from review.reports.pdf import write_pdf
from review.reports.records import Report
from review.reports.workbook import write_workbook


def write_export(kind: Format, report: Report, originals: Iterable[Original], stream: IO[bytes]) -> None:
    """Raises UnsoundReport. Only the binder and the pack draw on `originals`."""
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
