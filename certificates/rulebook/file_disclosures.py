"""Disclosures that only the file can show: another area or commencement date, and an amendment that it lacks."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from abstracts.lease_file import LeaseFile
from certificates.rulebook.hosted_disclosures import with_hosted_disclosures
from reading.catalogue import Catalogue
from reading.statements.records import Note, Statements
from reading.topics import AMENDMENT
from reading.values import Kind, Value
from reading.values.amendment import Amendment
from reading.values.number_words import ORDINALS

SAME_NAME = 88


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
    return any(is_same_amendment(named, listed) for listed in file.amendments or ())


def is_same_amendment(named: Amendment, listed: Amendment) -> bool:
    if (ours := _ordinal(named.name)) and (theirs := _ordinal(listed.name)):
        return ours == theirs
    if named.dated and listed.dated:
        return named.dated == listed.dated
    return fuzz.ratio(named.name.casefold(), listed.name.casefold()) >= SAME_NAME


def _ordinal(name: str) -> int | None:
    for word in re.findall(r"[a-z]+|\d+", name.casefold()):
        if word in ORDINALS or (word.isdecimal() and len(word) <= 2):
            return ORDINALS.get(word) or int(word)
    return None
