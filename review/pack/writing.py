"""Sealing a pack. One original is in memory at a time."""

import hashlib
import io
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import IO

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from abstracts.folding.records import Citation
from abstracts.lease_sides import InLease
from certificates.rows import Place, Sides, passages_of
from foundation.installation import release
from reading.intake.pages import Pin
from review.pack import layout
from review.pack.claims import analysts_claim, as_text, item_claims, passage_claim, totals_in
from review.pack.layout import Claim, Claims, Clauses, LeaseClaims, Listed, Manifest, Passage, Text
from review.pack.leases import difference_claims
from review.pack.receipt import receipt
from review.pack.seal import fingerprint_of, public_pem
from review.pack.verifying import verify
from review.pack.walking import found_in
from review.reports.audit import UnsoundReport
from review.reports.csv_file import write_csv
from review.reports.excerpts import excerpt
from review.reports.originals import Case, LeaseOriginal, Original, suffix_of
from review.reports.outsiders import outsiders_case
from review.reports.pdf import write_pdf
from review.reports.records import Report
from review.reports.workbook import write_workbook

LONGEST_NAME = 60  # Windows unzips a path of 260 characters, the user's own folders included


def write_pack(report: Report, originals: Iterable[Original], key: Ed25519PrivateKey, stream: IO[bytes]) -> None:
    """The stream must be readable too: a pack that would not verify is never handed out."""
    _seal(report, originals, key, stream)
    if faults := verify(stream).faults:
        raise UnsoundReport(f"The pack would not verify, so it was not written. {faults[0]}")


def _seal(report: Report, originals: Iterable[Original], key: Ed25519PrivateKey, stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        packer = _Packer(archive, report)
        for path, write in ((layout.CSV, write_csv), (layout.WORKBOOK, write_workbook), (layout.MEMO, write_pdf)):
            write(report, written := io.BytesIO())
            packer.add(path, written.getvalue())
        numbers, lease_papers = (f"{number:04}" for number in count(1)), {}
        for original in originals:
            if isinstance(original, LeaseOriginal):
                lease_papers[original.sha256] = original
            elif original.cases or report.with_notes:  # one with no certificate is a source of the buyer's file
                packer.add_original(next(numbers), original)
        packer.add_leases()
        for paper in lease_papers.values():
            if paper.sha256 in packer.cited:
                packer.add_lease_paper(next(numbers), paper)
        packer.seal(key)


class _Packer:
    def __init__(self, archive: zipfile.ZipFile, report: Report) -> None:
        self._archive, self._report = archive, report
        self._files: dict[str, Listed] = {}
        self._originals: dict[str, str] = {}
        self._folders: list[str] = []
        self._gaps: Counter[str] = Counter()
        self._bound = 0
        self._analysts: dict[str, list[Claim]] = defaultdict(list)
        self._added: dict[str, list[Passage]] = defaultdict(list)
        self._in_lease: dict[str, dict[str, InLease]] = defaultdict(dict)
        self._leases: list[str] = []
        self._lease_papers: dict[str, str] = {}
        self.cited: dict[str, set[Pin]] = defaultdict(set)  # by lease paper, in the records added so far
        for row in report.rows:
            if row.lease:
                self._in_lease[row.certificate.id][row.subject] = row.lease
            if row.added_by:
                self._added[row.certificate.id].append(passage_claim(row))
            if row.own:
                self._analysts[row.certificate.id].append(analysts_claim(row.own, row.own_by))

    def add_original(self, number: str, original: Original) -> None:
        content = _content_of(original)
        pages, cut_from = original.pages_of(original.cases) if original.holds_others else original.pages(), ""
        if original.holds_others:
            content, cut_from = excerpt(content, pages), hashlib.sha256(content).hexdigest()
        suffix = suffix_of(original.name, content) if original.cases else original.given_suffix
        path = self._add_file(number, original.name, suffix, content)
        if original.cases:
            # Where each word stands on the page image is most of a page's bulk, and no pin needs it.
            bare = [replace(page, words=()) for page in pages]
            self._add_json(f"text/{number}.json", Text(path, self._files[path].sha256, bare, cut_from))
        for place, case in enumerate(original.cases, 1):
            held = case if self._report.with_notes else outsiders_case(case)
            self._add_case(f"certificates/{number}-{place}", held, f"text/{number}.json")

    def add_leases(self) -> None:
        differing: dict[Place, list[Sides]] = defaultdict(list)
        for each in self._report.differences:
            differing[each.place].append(each)
        extracts = {each.place: each.file for each in self._report.abstracts}
        for number, place in enumerate(dict.fromkeys((*extracts, *differing)), 1):
            named = (place.lease_id, place.building, place.suite, place.tenant)
            self._leases.append(path := f"{layout.LEASES}{number:04}.json")
            self._add_citing(path, LeaseClaims(*named, difference_claims(differing[place]), extracts.get(place)))

    def add_lease_paper(self, number: str, paper: LeaseOriginal) -> None:
        """The team has it whole, with the text of each page that is cited. An outsider has the clauses alone."""
        pins = sorted(self.cited[paper.sha256], key=lambda pin: (pin.page, pin.start, pin.end))
        pages = {page.number: replace(page, words=()) for page in paper.pages_numbered({pin.page for pin in pins})}
        if astray := next((pin for pin in pins if not (pin.page in pages and pages[pin.page].holds(pin))), None):
            raise UnsoundReport(f"A clause that is cited is not on page {astray.page} of {paper.name}.")
        self._lease_papers[paper.sha256] = path = f"text/{number}.json"
        if self._report.with_notes:
            content = _content_of(paper)
            original = self._add_file(number, paper.name, suffix_of(paper.name, content), content)
            self._add_json(path, Text(original, self._files[original].sha256, list(pages.values())))
        else:
            self._add_json(path, Clauses(paper.name, paper.sha256, pins))

    def seal(self, key: Ed25519PrivateKey) -> None:
        report, issuer = self._report, key.public_key()
        self._add_json(layout.GAPS, {line.topic: line.names for line in report.quality})
        self.add(layout.RECEIPT, receipt(report, fingerprint_of(issuer), self._bound, self._gaps).encode())
        self.add(layout.ISSUER, public_pem(issuer))
        manifest = Manifest(
            format=layout.FORMAT,
            release=release(),
            title=report.title,
            made_at=report.made_at,
            made_by=report.made_by,
            rulebook=report.rulebook_version,
            totals=as_text({total: each.net for total, each in report.totals.items()}),
            certificates=self._folders,
            files=list(self._files.values()),
            scope=report.scope,
            with_notes=report.with_notes,
            originals=self._originals,
            sources=list(report.sources),
            leases=self._leases,
            lease_papers=self._lease_papers,
        )
        signed = _json(manifest)
        self._archive.writestr(layout.MANIFEST, signed)
        self._archive.writestr(layout.SIGNATURE, key.sign(signed))

    def _add_case(self, folder: str, case: Case, text: str) -> None:
        catalogue = f"catalogues/{case.check.catalogue_version}.json"
        if catalogue not in self._files:
            self._add_json(catalogue, case.catalogue)
        claims = self._claims(case, text, catalogue)
        self._add_json(f"{folder}/{layout.STATEMENTS}", case.statements)
        self._add_json(f"{folder}/{layout.READING}", case.reading)
        self._add_citing(f"{folder}/{layout.EXTRACT}", case.file)
        self._add_citing(f"{folder}/{layout.CLAIMS}", claims)
        self._folders.append(folder)
        every: list[Claim | Passage] = [*claims.items, *claims.analysts_readings, *claims.passages]
        self._gaps.update(claim.gap.partition(":")[0] for claim in every if claim.gap)
        self._bound += sum(not claim.gap for claim in every)

    def _claims(self, case: Case, text: str, catalogue: str) -> Claims:
        facts, check = case.facts, case.check
        return Claims(
            certificate_id=facts.id,
            property=facts.place.building,
            suite=facts.place.suite,
            tenant=facts.place.tenant,
            standing=facts.label,
            in_totals=facts.in_totals,
            text=text,
            catalogue=catalogue,
            rulebook=check.rulebook_version,
            disposition=check.disposition.value,
            totals=as_text(totals_in(check)),
            items=item_claims(check, case.statements, case.reading),
            analysts_readings=self._analysts.get(facts.id, []),
            passages=[*map(passage_claim, passages_of(facts, check, case.catalogue)), *self._added.get(facts.id, ())],
            in_lease=self._in_lease.get(facts.id, {}),
        )

    def _add_file(self, number: str, name: str, suffix: str, content: bytes) -> str:
        path = f"originals/{number}-{_plain_name(name.removesuffix(suffix))}{suffix}"
        self.add(path, content)
        self._originals[path] = name
        return path

    def _add_citing(self, path: str, record: object) -> None:
        self._add_json(path, record)
        for _, citation in found_in(record, Citation):
            self.cited[citation.document].add(citation.pin)

    def _add_json(self, path: str, record: object) -> None:
        self.add(path, _json(record))

    def add(self, path: str, content: bytes) -> None:
        self._archive.writestr(path, content)
        self._files[path] = Listed(path, len(content), hashlib.sha256(content).hexdigest())


def _content_of(original: Original) -> bytes:
    if not (content := original.content()):
        raise UnsoundReport(f"{original.name} could not be read a second time, and a pack must hold it.")
    return content


def _plain_name(name: str) -> str:
    """ASCII, since systems respell any other name as they unzip and zip it. The manifest has the name as given."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", errors="ignore").decode()
    return "-".join(re.findall(r"\w+", letters))[:LONGEST_NAME].rstrip("-") or "document"


def _json(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"
