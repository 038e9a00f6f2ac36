"""One certificate of a pack: each quote found at its pin, and the recheck run again."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from abstracts.lease_file import LeaseFile
from abstracts.lease_sides import rights_side
from certificates import rulebook
from certificates.rulebook.records import Check, Verdict
from reading.catalogue import Catalogue, Total
from reading.intake.pages import Page, Pin
from reading.readers.records import ItemReading, Reading
from reading.statements.records import Statements
from reading.values import Value
from review.pack import layout
from review.pack.claims import as_text, claim_of, quotes_its_sum, totals_in
from review.pack.layout import Claim, Claims, Passage, Status, Text
from review.pack.leases import CitedClauses
from review.pack.members import Fault, Members
from review.pack.walking import found_in

Recheck = Callable[[Statements, Reading, LeaseFile | None, Catalogue], Check]
# A release that changes the rules gives them a new name, and keeps the earlier ones here.
# These two differ only in what is flagged and disclosed, which no verdict, amount or citation depends on.
RULEBOOKS: dict[str, Recheck] = {"ESTOPPEL-2026": rulebook.recheck, "ESTOPPEL-2026.2": rulebook.recheck}
# Reasons, confidence and notices are wording and judgement, which a later release may improve.
_COMPARED = ("file_value", "certified_value", "remark_basis", "verdict", "term", "amount_at_issue")


@dataclass(frozen=True)
class Rechecked:
    claims: Claims
    totals: dict[Total, int]
    exceptions: list[str]  # item keys
    quotes: int


class Rechecker:
    def __init__(self, members: Members, hashes: dict[str, str], clauses: CitedClauses) -> None:
        self._members, self._hashes, self._clauses = members, hashes, clauses
        self._pages = lru_cache(maxsize=1)(self._load_pages)
        self._catalogue = lru_cache(maxsize=4)(lambda path: members.record(path, Catalogue))

    def recheck(self, folder: str) -> Rechecked:
        """Raises Fault."""
        members, place = self._members, f"{folder}/{layout.CLAIMS}"
        claims = members.record(place, Claims)
        statements = members.record(f"{folder}/{layout.STATEMENTS}", Statements)
        reading = members.record(f"{folder}/{layout.READING}", Reading)
        optional_file: Any = LeaseFile | None
        file: LeaseFile | None = members.record(f"{folder}/{layout.EXTRACT}", optional_file)
        records = {layout.STATEMENTS: statements, layout.READING: reading, layout.CLAIMS: claims}
        quotes = {pin for name, each in records.items() for pin in self._found(f"{folder}/{name}", each, claims.text)}
        self._clauses.gather(place, claims.in_lease)
        self._clauses.gather(f"{folder}/{layout.EXTRACT}", file)
        _require_bound_or_named(place, claims)
        _check_disclosures(place, claims, file)
        check = _rerun(place, claims, statements, reading, file, self._catalogue(claims.catalogue))
        _compare_lease(place, claims, check, file)
        exceptions = [finding.key for finding in check.findings if finding.is_exception]
        return Rechecked(claims, totals_in(check), exceptions, len(quotes))

    def _found(self, place: str, record: object, text: str) -> Iterator[Pin]:
        pages = self._pages(text)
        for where, pin in found_in(record, Pin):
            page = pages.get(pin.page)
            if page is None or pin.end > len(page.text) or not page.holds(pin):
                at = f"page {pin.page}, characters {pin.start} to {pin.end}, of {text}"
                raise Fault(f"{place}, {where}", f"the quote is not at its pin ({at}).")
            yield pin

    def _load_pages(self, path: str) -> dict[int, Page]:
        text = self._members.record(path, Text)
        if self._hashes.get(text.original) != text.original_sha256:
            raise Fault(text.original, f"it is not the original that {path} was extracted from.")
        return {page.number: page for page in text.pages}


def _require_bound_or_named(place: str, claims: Claims) -> None:
    every: list[Claim | Passage] = [*claims.items, *claims.analysts_readings, *claims.passages]
    if not all(claim.pin if claim.status is Status.BOUND else claim.gap for claim in every):
        raise Fault(place, "a claim is neither BOUND with a pin nor a named GAP.")


def _check_disclosures(place: str, claims: Claims, file: LeaseFile | None) -> None:
    filed = {topic: value.text for topic, value in file.particulars.items()} if file else {}
    for number, passage in enumerate(claims.passages):
        if passage.status is Status.BOUND and not quotes_its_sum(passage):
            raise Fault(f"{place}, passages.{number}", f"the sum {passage.amount} is not a figure in its quote.")
        if passage.file_value not in (None, filed.get(passage.topic)):
            raise Fault(f"{place}, passages.{number}", "its file value is not the extract's.")


def _rerun(
    place: str, claims: Claims, statements: Statements, reading: Reading, file: LeaseFile | None, catalogue: Catalogue
) -> Check:
    if (recheck := RULEBOOKS.get(claims.rulebook)) is None:
        raise Fault(place, f"this release does not know the rulebook {claims.rulebook}. Upgrade Estoppel Desk.")
    try:
        check = recheck(statements, reading, file, catalogue)
        _compare_check(place, claims, check)
        for claim in claims.analysts_readings:
            by_analyst = recheck(statements, _as_analyst_read(reading, claim, catalogue), file, catalogue)
            finding = by_analyst.findings[catalogue.number(claim.key) - 1]
            _compare(f"{place}, the analyst's {claim.key}", claim, claim_of(finding, None), _COMPARED)
    except (ValueError, LookupError, ArithmeticError) as error:
        raise Fault(place, f"the recheck cannot run on these records ({error}).") from None
    return check


def _as_analyst_read(reading: Reading, claim: Claim, catalogue: Catalogue) -> Reading:
    certified = Value(catalogue.item(claim.key).kind, claim.certified_value) if claim.certified_value else None
    return replace(reading, items={claim.key: ItemReading(certified, claim.remark_basis, "analyst")})


def _compare_check(place: str, claims: Claims, check: Check) -> None:
    if [claim.key for claim in claims.items] != [finding.key for finding in check.findings]:
        raise Fault(place, "its items are not the catalogue's.")
    for claim, finding in zip(claims.items, check.findings, strict=True):
        cited = () if finding.verdict is Verdict.AGREES else ("citation",)
        _compare(f"{place}, {claim.key}", claim, claim_of(finding, None), (*_COMPARED, *cited))
    if (claims.disposition, claims.totals) != (check.disposition, as_text(totals_in(check))):
        raise Fault(place, "its disposition or totals are not those that the recheck gives.")


def _compare_lease(place: str, claims: Claims, check: Check, file: LeaseFile | None) -> None:
    if file is None or file.abstract is None:  # an outsider's extract has none
        return
    for key, lease in claims.in_lease.items():
        again = check.in_lease.get(key) or rights_side(file, key)  # its release may have read leases for more topics
        if (again.value, again.says, again.citations) != (lease.value, lease.says, lease.citations):
            raise Fault(f"{place}, in_lease.{key}", "it is not what the extract's lease papers say.")


def _compare(place: str, sealed: Claim, rerun: Claim, names: tuple[str, ...]) -> None:
    for name in names:
        if (ours := getattr(sealed, name)) != (theirs := getattr(rerun, name)):
            said = "other words" if name == "citation" else f"{theirs}, not {ours}"
            raise Fault(place, f"for the {name.replace('_', ' ')}, the recheck gives {said}.")
