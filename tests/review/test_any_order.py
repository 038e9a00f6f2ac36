"""Uploads, withdrawals, corrections, bring-downs, re-matches and new rolls in any order, on the site."""

from dataclasses import dataclass, replace
from datetime import date

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from abstracts.models import Acquisition, Lease
from abstracts.services.imports import import_files
from certificates.models import Certificate
from certificates.services.handling import move_match
from certificates.services.uploads import upload
from certificates.services.withdrawal import reinstate_document, withdraw, withdraw_document
from foundation.jobs.running import drain
from reading.statements.records import CertificateKind
from review.selectors.ledger import Ledger
from review.services.annotations import add_note
from tests.factories import FILE_VALUES, AcquisitionFactory, as_read
from tests.packets import COLUMNS, zipped

OAK, ELM, FIR = "Oakhurst Dental LLC", "Elmwood Tailors Inc.", "Firbank Bakery LLC"
ROLLS = {
    "first": {"100": OAK, "110": ELM},
    "re-let": {"100": FIR, "110": ELM},
    "vacant": {"110": ELM},
    "relocated": {"100": FIR, "110": ELM, "120": OAK},
    "swapped": {"100": ELM, "110": OAK},
}
ABATED, LEAK, AUDIT = "Rent is abated to $3,800.00.", "The roof leaks.", "We are auditing the common charges."
CLAIMS = {
    "": {},
    ABATED: {"remarks": {"base-rent": (ABATED, "3800.00", "asserts")}},
    LEAK: {"note": LEAK},
    AUDIT: {"note": AUDIT},
}
RETURN = CertificateKind.RETURN


@dataclass(frozen=True)
class Paper:
    tenant: str
    suite: str
    claim: str
    day: int
    signed: bool = True
    kind: CertificateKind = RETURN


claims, picks = st.sampled_from(list(CLAIMS)[::-1]), st.integers(0, 59)
papers = st.builds(
    Paper,
    tenant=st.sampled_from([OAK, OAK, OAK, ELM, FIR, ""]),
    suite=st.sampled_from(["100", "100", "100", "110", "120"]),
    claim=claims,
    day=st.sampled_from([5, 10]),
    signed=st.sampled_from([True, True, False]),
    kind=st.sampled_from([RETURN, RETURN, RETURN, CertificateKind.SELLER, CertificateKind.OTHER_PAPER]),
)


class Desk:
    """One acquisition, and what a person can do there."""

    def __init__(self, manager, write):
        self.manager, self.write, self.pk = manager, write, AcquisitionFactory(by=manager).pk

    @property
    def acquisition(self):
        return Acquisition.objects.get(pk=self.pk)

    def import_roll(self, name):
        rows = [
            f"Alder Court,{suite},{who},2000,{','.join(FILE_VALUES.values())}" for suite, who in ROLLS[name].items()
        ]
        roll = "\n".join([f"{COLUMNS},Renewal Options Remaining,Landlord Default", *rows])
        import_files(self.acquisition, [("roll.csv", roll.encode())], self.manager)
        drain()

    def send(self, content):
        document = upload(self.acquisition, ContentFile(content, "file"), self.manager).document
        drain()
        return document

    def certificate_of(self, paper):
        text = self.write(paper)
        return next(each for each in Certificate.objects.of(self.pk) if each.document.content() == text)

    def leases(self):
        return [None, *Lease.objects.of(self.pk).order_by("id")]

    def match(self, paper, lease_number):
        move_match(self.certificate_of(paper), self.leases()[lease_number], self.manager)
        drain()

    def told(self):
        ledger = Ledger(self.acquisition)
        rows = [
            (str(of.place), of.fingerprint, of.label, of.in_totals, row.fingerprint, row.kind, row.reason)
            for row in ledger.rows()
            for of in [row.certificate]
        ]
        return rows, [(str(lease.place), lease.outcome, lease.returned_on) for lease in ledger.tracker()]


class AnyOrder(RuleBasedStateMachine):
    def __init__(self, manager, client, write):
        super().__init__()
        self.desk, self.client = Desk(manager, write), client
        self.rolls, self.chosen, self.notes = [], {}, []
        self.ways_in = {}  # by paper, the ZIPs that it came in, with None for coming alone
        self.archives, self.taken_out, self.last_compared = [], set(), None

    @property
    def live(self):
        return [p for p, ways in self.ways_in.items() if p not in self.taken_out and ways - self.taken_out]

    def pick(self, number, among=None):
        among = list(self.ways_in) if among is None else among
        return among[number % len(among)]

    @initialize(claim=claims)
    def a_roll_and_a_return(self, claim):
        self.new_roll("first")
        self.upload(Paper(OAK, "100", claim, 5))

    @rule(name=st.sampled_from(list(ROLLS)[::-1]))
    def new_roll(self, name):
        self.rolls.append(name)
        self.desk.import_roll(name)

    @rule(paper=papers)
    def upload(self, paper):
        self.desk.send(self.desk.write(paper))
        self.ways_in.setdefault(paper, set()).add(None)
        self.taken_out.discard(paper)

    @rule(old=picks, new=papers.filter(lambda paper: paper.tenant))
    def upload_a_zip(self, old, new):
        held = [self.pick(old), new]
        archive = self.desk.send(zipped({f"{len(self.archives)}-{n}": self.desk.write(p) for n, p in enumerate(held)}))
        self.archives.append(archive)
        for paper in held:
            self.ways_in.setdefault(paper, set()).add(archive)

    @rule(of=picks, claim=claims, days_later=st.sampled_from([3, 0]), signed=st.sampled_from([True, False]))
    def correct(self, of, claim, days_later, signed):
        paper = self.pick(of)
        self.upload(replace(paper, kind=RETURN, claim=claim, day=min(paper.day + days_later, 28), signed=signed))

    @rule(of=picks, claim=claims)
    def bring_down(self, of, claim):
        self.upload(replace(self.pick(of), kind=CertificateKind.BRING_DOWN, claim=claim, day=28, signed=True))

    @rule(which=picks, from_its_own_screen=st.booleans())
    def withdraw(self, which, from_its_own_screen):
        certificate = self.desk.certificate_of(self.pick(which))
        if from_its_own_screen:
            withdraw(certificate, self.desk.manager)
        else:
            withdraw_document(certificate.document, self.desk.manager)
        self.taken_out.add(self.pick(which))
        drain()

    @precondition(lambda self: self.archives)
    @rule(which=picks)
    def withdraw_or_bring_back_a_zip(self, which):
        archive = self.pick(which, self.archives)
        (reinstate_document if archive in self.taken_out else withdraw_document)(archive, self.desk.manager)
        self.taken_out ^= {archive}
        drain()

    @precondition(lambda self: len(self.live) < len(self.ways_in))
    @rule(which=picks)
    def bring_back(self, which):
        paper = self.pick(which, [each for each in self.ways_in if each not in self.live])
        reinstate_document(self.desk.certificate_of(paper).document, self.desk.manager)
        self.taken_out.discard(paper)
        if paper not in self.live:
            self.ways_in[paper].add(None)
        drain()

    @rule(which=picks, lease=picks)
    def match_by_hand(self, which, lease):
        paper = self.pick(which)
        self.chosen[paper] = lease % len(self.desk.leases())
        self.desk.match(paper, self.chosen[paper])

    @precondition(lambda self: self.live and len(self.notes) < 2)
    @rule(which=picks)
    def annotate(self, which):
        paper, words = self.pick(which, self.live), f"Remember number {len(self.notes)}"
        certificate = self.desk.certificate_of(paper)
        own = [row for row in Ledger(self.desk.acquisition).rows() if row.certificate.id == str(certificate.public_id)]
        add_note(certificate, own[0].key if own else "", self.desk.manager, words)
        self.notes.append((paper, words))

    @invariant()
    def each_claim_of_a_live_return_is_listed_with_its_lease(self):
        in_view = Certificate.objects.of(self.desk.pk).filter(withdrawn=False)
        assert {each.document.content() for each in in_view} == set(map(self.desk.write, self.live))
        rows = Ledger(self.desk.acquisition).rows()
        for paper in (each for each in self.live if each.claim and each.kind is RETURN):
            lease = self.desk.certificate_of(paper).lease
            places = [row.certificate.place for row in rows if row.quote == paper.claim]
            home = (str(lease.public_id), not lease.in_file) if lease else ("", False)
            assert home in [(place.lease_id, place.has_moved_out) for place in places], paper

    @invariant()
    def no_lease_has_another_tenants_paper(self):
        for paper in (each for each in self.live if each.tenant and each not in self.chosen):
            lease = self.desk.certificate_of(paper).lease
            was_let = any(ROLLS[name].get(paper.suite) == paper.tenant for name in self.rolls)
            assert (lease and lease.tenant) == (paper.tenant if was_let else None), paper
            assert not lease or lease.in_file == (paper.tenant in ROLLS[self.rolls[-1]].values())

    @invariant()
    def no_annotation_is_out_of_reach(self):
        for paper, words in self.notes:
            certificate = self.desk.certificate_of(paper)
            route, record = ("lease", certificate.lease) if certificate.lease else ("certificate", certificate)
            assert words in self.client.get(reverse(route, args=[record.acquisition.public_id, record.public_id])).text

    @invariant()
    def another_order_of_upload_gives_the_same_list(self):
        """There the rolls all come first, and then only the live papers, last first."""
        if (state := repr((self.rolls, self.live, self.chosen))) == self.last_compared:
            return
        self.last_compared = state
        with transaction.atomic():
            other = Desk(self.desk.manager, self.desk.write)
            for name in self.rolls:
                other.import_roll(name)
            for paper in reversed(self.live):
                other.send(other.write(paper))
                if paper in self.chosen:
                    other.match(paper, self.chosen[paper])
            assert other.told() == self.desk.told()
            transaction.set_rollback(True)


@pytest.fixture
def write(monkeypatch):
    """Gives a paper's bytes. Only the reader is stood in for: it finds in them what they were written from."""
    texts, read = {}, {}

    def written(paper):
        if paper not in texts:
            header = {"tenant": paper.tenant, "kind": paper.kind, "signed": paper.signed}
            page, *found = as_read(paper.suite, **CLAIMS[paper.claim], **header, dated=date(2026, 9, paper.day))
            texts[paper], read[page.text] = page.text.encode(), found
        return texts[paper]

    monkeypatch.setattr("certificates.services.reading.find_statements", lambda pages, *_: [read[pages[0].text][0]])
    monkeypatch.setattr("reading.readers.read", lambda _, pages, *__: read[pages[0].text][1])
    return written


def test_no_claim_is_lost_and_no_paper_changes_hands_whatever_is_done_in_whatever_order(manager, client_of, write):
    seeded = settings(
        derandomize=True,
        deadline=None,
        max_examples=8,
        stateful_step_count=10,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: AnyOrder(manager, client_of(manager), write), settings=seeded)
