"""A pack's lease papers: each clause found at its pin, and the file compared with the leases again."""

from collections import defaultdict
from collections.abc import Iterable

from abstracts.folding.records import Citation, Term
from certificates.rows import Place, Sides, differences_of
from reading.intake.pages import Pin
from review.pack.layout import Clauses, Difference, LeaseClaims, Manifest, Text
from review.pack.members import Fault, Members
from review.pack.walking import found_in


def difference_claims(differences: Iterable[Sides]) -> list[Difference]:
    return [Difference(each.key, each.file.value.text, each.lease) for each in differences if each.file]


class CitedClauses:
    """Gathers every record's citations, so that each paper is then opened once."""

    def __init__(self, members: Members, manifest: Manifest) -> None:
        self._members, self._manifest = members, manifest
        self._hashes = {file.path: file.sha256 for file in manifest.files}
        self.by_document: dict[str, dict[Pin, str]] = defaultdict(dict)  # with the first place that cites each

    def gather(self, place: str, record: object) -> None:
        """Raises Fault."""
        for where, term in found_in(record, Term):
            if term.value and not term.citations:
                raise Fault(f"{place}, {where}", "a value read from a lease has no clause.")
        for where, citation in found_in(record, Citation):
            self.by_document[citation.document].setdefault(citation.pin, f"{place}, {where}")

    def find(self, document: str) -> int:
        """How many of its clauses are cited. Raises Fault."""
        cited = self.by_document[document]
        if (path := self._manifest.lease_papers.get(document)) is None:
            raise Fault(next(iter(cited.values())), f"it cites a lease paper that the pack lacks ({document}).")
        held = (self._on_pages if self._manifest.with_notes else self._among_clauses)(path, document, cited)
        for pin, place in cited.items():
            if pin not in held:
                at = f"page {pin.page}, characters {pin.start} to {pin.end}, of {path}"
                raise Fault(place, f"the clause is not at its pin ({at}).")
        return len(cited)

    def _on_pages(self, path: str, document: str, cited: Iterable[Pin]) -> set[Pin]:
        text = self._members.record(path, Text)
        if not self._hashes.get(text.original) == text.original_sha256 == document:
            raise Fault(text.original, f"it is not the lease paper that is cited, and that {path} was extracted from.")
        pages = {page.number: page for page in text.pages}
        return {pin for pin in cited if (page := pages.get(pin.page)) and pin.end <= len(page.text) and page.holds(pin)}

    def _among_clauses(self, path: str, document: str, _cited: Iterable[Pin]) -> set[Pin]:
        sealed = self._members.record(path, Clauses)
        if sealed.original_sha256 != document:
            raise Fault(path, "its clauses are of another lease paper than the one that is cited.")
        return {pin for pin in sealed.clauses if len(pin.quote) == pin.end - pin.start}


def checked_lease(members: Members, path: str, clauses: CitedClauses, *, is_the_teams: bool) -> LeaseClaims:
    """Raises Fault."""
    lease = members.record(path, LeaseClaims)
    clauses.gather(path, lease)
    if is_the_teams and lease.extract is None:
        raise Fault(path, "it has no extract, and a team copy holds each lease's.")
    if lease.extract:
        try:
            again = difference_claims(differences_of(Place("", "", ""), lease.extract))
        except (ValueError, LookupError, ArithmeticError) as error:
            raise Fault(path, f"the file cannot be compared with the lease on these records ({error}).") from None
        if again != lease.differences:
            raise Fault(path, "its differences are not those between its extract and its lease papers.")
    return lease
