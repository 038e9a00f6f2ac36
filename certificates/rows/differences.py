"""The file against the lease papers. A difference needs no certificate, and is in no total and no disposition."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import chain, islice

from abstracts.folding.records import AREA, COMMENCEMENT, RENT, TERM_LABELS
from abstracts.lease_file import FileValue, LeaseFile
from abstracts.lease_sides import InLease, term_side
from certificates.rows.facts import CertificateFacts, Place, day_in_words
from certificates.rows.row import TeamNote
from certificates.rulebook.records import Check, Finding
from reading.values import Kind, Value

Returned = tuple[CertificateFacts, Check]  # the certificate that counts
_TOPICS = {AREA: "area", COMMENCEMENT: "commencement"}  # of the terms that a certificate states outside its items


@dataclass(frozen=True)
class Sides:
    """One term, three ways."""

    place: Place
    key: str
    label: str
    lease: InLease
    file: FileValue | None  # a rent roll's or an abstract's, never the lease's own
    certificate: CertificateFacts | None = None
    finding: Finding | None = None  # that certificate's, where the term is an item
    stated: tuple[Value, ...] | None = None  # its figures for an area or commencement, which may be several
    notes: tuple[TeamNote, ...] = ()  # the team's, on the lease's value

    @property
    def certified(self) -> Value | None:
        if self.finding:
            return self.finding.certified
        return self.stated[0] if self.stated and len(self.stated) == 1 else None

    @property
    def differs(self) -> bool:
        return self.lease.differs_from(self.file)

    @property
    def amount(self) -> int | None:
        """File minus lease, in cents, where both are sums in one currency."""
        file, term = self.file, self.lease.term
        if file and term and term.value and term.value.kind is Kind.MONEY and term.currency == file.currency:
            return file.value.cents - term.value.cents
        return None

    @property
    def identity(self) -> str:
        """The same from one export to the next, and never a certificate's row's."""
        return f"{self.place.lease_id}/lease/{self.key}"


def differences_of(place: Place, file: LeaseFile, returned: Returned | None = None) -> list[Sides]:
    """At most one a term: later steps of a rent mostly differ for the same cause as the first."""
    return [each for each in three_ways(place, file, returned) if each.differs]


def three_ways(place: Place, file: LeaseFile, returned: Returned | None = None) -> Iterator[Sides]:
    """Every term of a lease that has papers. Rent is as on the date of the file's own figure."""
    if file.abstract is None:
        return
    rents = (file.values.get(RENT), *(step.rent for step in file.rent_steps))
    day = next((each.as_of for each in rents if each and each.as_of), file.abstract.as_of)
    certificate = returned[0] if returned else None
    findings = {finding.key: finding for finding in returned[1].findings} if returned else {}
    for key, label in TERM_LABELS.items():
        if (lease := term_side(file, key, day)) is None:
            continue
        filed = _of_a_table(file, key, day)
        if filed and lease.value and filed.value.kind is not lease.value.kind:  # a team's own item, under this key
            filed = None
        named = f"{label} on {day_in_words(day)}" if key == RENT else label
        sides = Sides(place, key, named, lease, filed, certificate, findings.get(key), _stated(key, returned))
        yield sides
        if not sides.differs and key not in file.uncompared:
            steps = _steps_that_differ(sides, file, day) if key == RENT else ()
            yield from islice(chain(_outranked_that_differ(sides, day), steps), 1)


def _stated(key: str, returned: Returned | None) -> tuple[Value, ...] | None:
    if returned is None or key not in _TOPICS:
        return None
    return tuple(dict.fromkeys(each.value for each in returned[1].particulars if each.topic == _TOPICS[key]))


def _of_a_table(file: LeaseFile, key: str, day: date) -> FileValue | None:
    if key in file.uncompared:
        return None
    if filed := file.values.get(key) or file.value_on(key, day):
        return None if filed.is_from_lease or filed.stated else filed
    figure = file.particulars.get(_TOPICS[key]) if key in _TOPICS and key not in file.taken_from_lease else None
    # These two keep no cell of their own, and may come from another table than the one that lists the lease.
    listed = f", which lists the lease at {file.listed_at}" if file.listed_at else ""
    return FileValue(figure, f"the file{listed}") if figure else None


def _outranked_that_differ(top: Sides, day: date) -> Iterator[Sides]:
    """An abstract that was made from the lease may outrank a roll that errs. An older table may just be out of date."""
    for other in top.file.others if top.file else ():
        if not other.is_from_lease and (other.as_of or day) >= day and top.lease.differs_from(other):
            yield replace(top, label=f"{top.label}, in a lower-ranked source", file=other)


def _steps_that_differ(today: Sides, file: LeaseFile, day: date) -> Iterator[Sides]:
    for step in sorted(file.rent_steps, key=lambda step: step.starts):
        lease = term_side(file, RENT, step.starts)
        is_to_come = step.starts > day and not (step.rent.is_from_lease or step.rent.stated)
        if is_to_come and lease and _dates_its_rent(file) and lease.differs_from(step.rent):
            label = f"{TERM_LABELS[RENT]} from {day_in_words(step.starts)}"
            yield Sides(today.place, RENT, label, lease, step.rent, today.certificate)


def _dates_its_rent(file: LeaseFile) -> bool:
    """Otherwise the papers give today's rent alone, and a step to come is no difference from that."""
    return file.abstract is not None and any(step.starts for step in file.abstract.schedule)
