"""What a copy for outsiders keeps of the buyer's file: each value compared, where it stands, and the clauses cited.

Records of the file are built anew here, so that a field added to one stays out until it is named.
"""

from dataclasses import replace

from abstracts.lease_file import FileValue, LeaseFile
from certificates.rows import Row, Sides, said_by
from certificates.rulebook.records import Finding
from reading.values import Value
from review.reports.cells import LEFT_OUT
from review.reports.originals import Case
from review.reports.records import Changes, Report

COMPUTED = "computed from the source, with the working left out"


def outsiders_finding(finding: Finding) -> Finding:
    return replace(finding, file=_compared(finding.file)) if finding.file else finding


def outsiders_row(row: Row) -> Row:
    finding = outsiders_finding(row.finding) if row.finding else None
    return replace(row, finding=finding, own=outsiders_finding(row.own) if row.own else None)


def outsiders_difference(sides: Sides) -> Sides:
    file, finding = sides.file and _compared(sides.file), sides.finding and outsiders_finding(sides.finding)
    return Sides(sides.place, sides.key, sides.label, sides.lease, file, sides.certificate, finding, sides.stated)


def outsiders_case(case: Case) -> Case:
    """The recheck gives the same values, verdicts and amounts from it. Rent is the step that was compared."""
    catalogue = replace(case.catalogue, aliases=())
    if (file := case.file) is None:
        return replace(case, catalogue=catalogue)
    values = {finding.key: _compared(finding.file) for finding in case.check.findings if finding.file}
    # A draft, or a lease's own terms, give no rows, so nothing shows the figures that they differ from.
    listed = said_by(case.facts, case.check)[0] if case.facts.is_listed else ()
    notes = tuple(note if note in listed else replace(note, filed=None) for note in case.check.notes)
    shown = {note.filed for note in notes if note.filed}
    extract = LeaseFile(
        file.property,
        file.suites,
        file.tenant,
        area=file.area if file.area and Value.of_count(file.area) in shown else None,
        values=values,
        uncompared=file.uncompared,
        premises=file.premises,
        commenced=file.commenced if file.commenced and Value.of_day(file.commenced) in shown else None,
    )
    return replace(case, catalogue=catalogue, file=extract, check=replace(case.check, notes=notes))


def outsiders_changes(changes: Changes, report: Report) -> Changes:
    """Since a team copy, which may quote a paper that has been withdrawn or moved to another property."""
    covered = {lease.place.lease_id for lease in report.leases}
    kept = (change for change in changes.rows if change.now or change.place.lease_id in covered)
    return replace(changes, rows=tuple(replace(change, before=change.before and LEFT_OUT) for change in kept))


def _compared(value: FileValue) -> FileValue:
    """A working shows other cells, and `others` are values that were not compared."""
    kept = FileValue(value.value, value.source, value.as_of, stated=value.stated, currency=value.currency)
    if value.is_from_lease:  # its working is over the clauses that it cites
        doubted = replace(kept, is_unsure=value.is_unsure, doubt=value.doubt)
        return replace(doubted, working=value.working, citations=value.citations)
    return replace(kept, working=value.working and COMPUTED)
