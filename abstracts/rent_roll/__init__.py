"""Rent rolls and lease abstracts, read as they are exported.

bytes -> sheets -> header -> columns -> blocks of rows -> leases (reading.py runs these) -> one extract a lease
"""

from collections.abc import Sequence

from abstracts.lease_file import LeaseFile
from abstracts.questions import check_answers
from abstracts.rent_roll.combining import combine
from abstracts.rent_roll.reading import read_roll
from abstracts.rent_roll.records import Choices, NoTable, RollReading, RollRefused, SourceKind
from reading.catalogue import Catalogue

__all__ = [
    "Choices",
    "RollReading",
    "RollRefused",
    "SourceKind",
    "combine",
    "read_lease_files",
    "read_roll",
    "require_leases",
]


def read_lease_files(
    files: Sequence[tuple[str, bytes]],
    catalogue: Catalogue,
    answers: dict[str, str] | None = None,
) -> tuple[list[LeaseFile], list[str]]:
    """The leases in these files, given as name and bytes, and the warnings. Raises RollRefused and BadAnswer."""
    choices = Choices(answers=answers or {})
    tables = [t for name, data in files for t in require_leases(read_roll(name, data, catalogue, choices)).tables]
    check_answers(choices.answers, [question for table in tables for question in table.questions])
    combined = combine(tables, catalogue)
    warnings = [notice for table in tables for notice in table.all_warnings] + combined.warnings
    return combined.leases, list(map(str, warnings))


def require_leases(reading: RollReading) -> RollReading:
    if not reading.has_leases:
        headings = [column.heading for table in reading.tables[:1] for column in table.columns if column.heading]
        seen = f" The likeliest header reads: {', '.join(headings[:8])[:200]}." if len(headings) > 1 else ""
        raise NoTable(
            f"{reading.name}: no leases were found. A table needs a suite or tenant column, a column such as rent "
            f"or expiration, and a row for each lease.{seen}"
        )
    return reading
