"""Disclosures that only the file can show: another area or commencement date, and an amendment that it lacks."""

from collections.abc import Iterator, Sequence

from abstracts.amendment_names import is_same_amendment, ordinal_of
from abstracts.lease_file import LeaseFile
from certificates.rulebook.hosted_disclosures import with_hosted_disclosures
from reading.catalogue import Catalogue
from reading.leases.records import PaperKind
from reading.statements.records import Note, Statements
from reading.topics import AMENDMENT
from reading.values import Kind, Value
from reading.values.amendment import Amendment

_AMEND_NOTHING = (PaperKind.COMMENCEMENT, PaperKind.ASSIGNMENT)


def with_file_disclosures(
    statements: Statements, file: LeaseFile | None, catalogue: Catalogue, hosted: Sequence[Note] = ()
) -> tuple[Note, ...]:
    """All of a certificate's disclosures, in the order of the page."""
    notes = list(statements.notes)
    for found in (*_other_figures(statements, file, catalogue), *_amendments(statements, file)) if file else ():
        if not any(note.topic == found.topic and note.pin.overlaps(found.pin) for note in notes):
            notes.append(found)
    notes = with_hosted_disclosures(notes, hosted, catalogue)
    return tuple(sorted(notes, key=lambda note: (note.pin.page, note.pin.start)))


def _other_figures(statements: Statements, file: LeaseFile, catalogue: Catalogue) -> Iterator[Note]:
    """A certificate may give the parts of the premises, or two commencements, so one that fits is enough."""
    for topic in catalogue.all_topics:
        stated = [each for each in statements.particulars if each.topic == topic.key]
        filed = file.particulars.get(topic.key)
        if stated and filed and topic.figure not in catalogue.keys:  # as an item, it has a finding instead
            values = {each.value for each in stated}
            whole = Value.of_count(sum(each.value.count for each in stated)) if filed.kind is Kind.COUNT else None
            if filed not in (*values, whole):
                yield Note(stated[0].pin, topic=topic.key, filed=filed)


def _amendments(statements: Statements, file: LeaseFile) -> Iterator[Note]:
    """Where the file has no list, one that is only named is ordinary. One that came may change any item."""
    for named in statements.amendments:
        if named.pin and (named.is_in_hand or file.amendments is not None) and not is_listed(named, file):
            yield Note(named.pin, topic=AMENDMENT)


def is_listed(named: Amendment, file: LeaseFile) -> bool:
    """Certificates list commencement letters and assignments among their amendments, so those in hand count."""
    chain = file.abstract.chain if file.abstract else ()
    others = {link.dated for link in chain if link.kind in _AMEND_NOTHING and link.dated and not link.set_aside}
    is_another_paper = named.dated in others and ordinal_of(named.name) is None
    return is_another_paper or any(is_same_amendment(named, listed) for listed in file.amendments or ())
