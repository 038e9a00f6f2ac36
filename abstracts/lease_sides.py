"""What the lease papers say of one item or topic, to stand beside the file and the certificate. It decides nothing."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from abstracts.folding.records import Citation, Right, Term
from abstracts.lease_file import FileValue, LeaseFile
from reading.catalogue import Catalogue
from reading.values import Value


class Says(StrEnum):
    VALUE = "value"
    NO_VALUE = "not fixed by the lease papers"
    STANDS = "stands"
    LAPSED = "lapsed"
    NOT_FOUND = "not found in the lease papers"


@dataclass(frozen=True)
class InLease:
    """A term or, where that is None, the rights of one topic."""

    term: Term | None = None
    rights: tuple[Right, ...] = ()  # those that have lapsed too
    lacks_papers: bool = False  # the papers recite another that is not in hand

    @property
    def value(self) -> Value | None:
        return self.term.value if self.term else None

    @property
    def says(self) -> Says:
        if self.term:
            return Says.VALUE if self.term.value else Says.NO_VALUE
        if not self.rights:
            return Says.NOT_FOUND
        return Says.STANDS if any(right.stands for right in self.rights) else Says.LAPSED

    @property
    def is_unsure(self) -> bool:
        if self.term:
            return self.term.is_unsure
        deciding = [right for right in self.rights if right.stands] or self.rights
        return bool(deciding) and all(right.is_unsure for right in deciding)

    @property
    def citations(self) -> tuple[Citation, ...]:
        of_rights = (each for right in self.rights for each in (right.citation, right.ended_by) if each)
        return tuple(dict.fromkeys(self.term.citations if self.term else of_rights))

    @property
    def reason(self) -> str:
        """Why it is empty or unsure, or how long each right runs."""
        if self.term:
            return self.term.reason
        if not self.rights:
            return "Some of the lease's papers are not in hand." if self.lacks_papers else ""
        return self.rights[0].reason if len(self.rights) == 1 else " ".join(map(_one_of_several, self.rights))

    def differs_from(self, filed: FileValue | None) -> bool:
        """An empty value differs from nothing, and nil is nil in every currency."""
        if filed is None or self.term is None or (value := self.term.value) is None:
            return False
        return value != filed.value or (self.term.currency != filed.currency and not value.is_nil)


def _one_of_several(right: Right) -> str:
    where = f"{right.citation.source}, page {right.citation.pin.page}"
    return f"The one in {where} {'stands' if right.stands else 'has lapsed'}. {right.reason}".strip()


def lease_sides(file: LeaseFile | None, catalogue: Catalogue, day: date | None) -> dict[str, InLease]:
    """By the key of each item and topic that leases are read for. Empty where no lease papers were given."""
    if file is None or file.abstract is None:
        return {}
    topics, items = catalogue.all_topics, catalogue.items
    sides = {topic.key: rights_side(file, topic.key) for topic in topics if topic.in_leases}
    figures = [*((each.key, each.figure, each.kind) for each in topics), *((i.key, i.key, i.kind) for i in items)]
    for key, term_key, kind in figures:
        if (side := term_side(file, term_key, day)) and (side.value is None or side.value.kind is kind):
            sides[key] = side
    return sides


def term_side(file: LeaseFile, key: str, day: date | None) -> InLease | None:
    """Rent is as on `day`."""
    if file.abstract is None or (term := file.abstract.terms.get(key)) is None:
        return None
    if found := file.in_lease(key, day):
        return InLease(Term(found.value, found.citations, found.working, found.doubt, found.is_unsure, found.currency))
    return InLease(Term(reason=f"The papers give none for {day}.") if term.value else term)


def rights_side(file: LeaseFile, topic: str) -> InLease:
    assert file.abstract
    rights = tuple(right for right in file.abstract.rights if right.topic == topic)
    return InLease(None, rights, lacks_papers=not all(link.is_in_hand for link in file.abstract.chain))
