from datetime import date

import pytest

from abstracts.lease_file import FileValue, LeaseFile
from certificates import pipeline
from certificates.pipeline import Compared, Refusal, compare
from certificates.standing import Placing, Standing
from reading.intake import read_pages
from reading.intake.pages import Origin, Page
from reading.statements.records import CertificateKind, ChangeKind
from reading.values import Value
from tests.packets import TENANT, packet, zipped

LEASES = [
    LeaseFile("Alder Court", ("210",), "Pellucid Optics", values={"base-rent": FileValue(Value.of_cents(500_000), "")}),
    LeaseFile("Alder Court", ("240",), TENANT, values={"security-deposit": FileValue(Value.of_cents(1), "")}),
]
FORM = """TENANT ESTOPPEL CERTIFICATE

Tenant: {tenant}

Premises: Suite {suite}, Alder Court

1. The monthly base rent now payable is ${rent}.

2. Landlord holds a security deposit of ${deposit}.

3. Landlord is not in default under the Lease.

4. Purchaser and its lenders may rely on this certificate.

By: {signer}

Date: {dated}
"""
BLANKS = dict.fromkeys(["tenant", "suite", "rent", "deposit", "signer", "dated"], "________")
DRAFT = BLANKS | {"tenant": "Pellucid Optics LLC", "suite": "210", "rent": "5,000.00", "deposit": "9,000.00"}
SIGNED = DRAFT | {"signer": "/s/ Ada Pell, President", "dated": "September 14, 2026"}


def document(name, entries):
    return name, FORM.format(**entries).encode()


def run(*files, **options):
    return list(compare(files, LEASES, reader="columns", **options))


def changed(compared):
    return [(c.kind, c.text.strip()) for c in compared.statements.redline if c.kind is not ChangeKind.KEPT]


def test_packets_are_compared_before_the_next_file_is_opened():
    files = iter([("one.txt", packet()), ("two.txt", packet())])
    assert next(compare(files, reader="columns")).source == "one.txt"
    assert next(files)[0] == "two.txt"


def test_a_roll_that_has_the_lease_comes_before_a_packets_own_extract():
    [compared] = run(("packet.txt", packet().replace(b"Quillon Yards, Building B", b"Alder Court")))
    assert (compared.file, compared.check.balances_at_issue) == (LEASES[1], 1_227_999)


def test_a_packet_whose_lease_the_roll_lacks_is_compared_with_its_own_extract():
    assert run(("packet.txt", packet(suite="900", tenant="Newcomer Bakery LLC")))[0].check.balances_at_issue == -54_000


def test_with_no_roll_packets_of_one_suite_and_tenant_are_each_compared_with_their_own_extract():
    files = [("a.txt", packet()), ("b.txt", packet().replace(b"$12,820.00", b"$12,280.00"))]
    results = compare(files, reader="columns")
    assert [(each.check.balances_at_issue, each.superseded) for each in results] == [(-54_000, False), (0, False)]


def test_a_bad_file_is_refused_in_its_place_and_the_batch_goes_on(tmp_path):
    results = run(
        document("first.txt", SIGNED), ("cut.txt", packet()[:1500]), tmp_path / "gone.pdf", ("z.txt", packet())
    )
    assert [type(result) for result in results] == [Compared, Refusal, Refusal, Compared]
    assert "cannot be opened" in results[2].reason


@pytest.mark.parametrize("stage", ["unpack", "read_pages", "find_statements", "recheck"])
def test_a_fault_of_ours_costs_one_file(monkeypatch, stage):
    real, faults = getattr(pipeline, stage), [KeyError("a tenant's words")]

    def fails_once(*arguments):
        if faults:
            raise faults.pop()
        return real(*arguments)

    monkeypatch.setattr(pipeline, stage, fails_once)
    refusal, compared = run(("one.txt", packet()), ("two.txt", packet()))
    assert (refusal.source, "KeyError" in refusal.reason, compared.source) == ("one.txt", True, "two.txt")


def test_each_member_of_a_zip_is_named_as_a_part_of_it():
    first, second = run(("both.zip", zipped({"a.txt": packet(), "b.txt": packet(suite="310")})))
    assert [(each.source, each.part) for each in (first, second)] == [("both.zip", "a.txt"), ("both.zip", "b.txt")]


def test_a_scan_given_twice_is_read_once(monkeypatch):
    read = []
    monkeypatch.setattr(
        pipeline, "read_pages", lambda name, data: read.append(name) or [Page(1, data.decode(), Origin.OCR)]
    )
    assert len(run(("one.txt", packet()), ("copy.txt", packet()))) == 2
    assert read == ["one.txt"]


def test_a_return_is_aligned_to_the_form():
    [compared] = run(document("return.txt", SIGNED), form=read_pages(*document("form.txt", BLANKS)))
    assert (ChangeKind.FILLED, "$5,000.00.") in changed(compared)


@pytest.mark.parametrize("order", [1, -1])
def test_a_return_is_aligned_to_its_draft_wherever_that_comes_in_the_batch(order):
    files = [document("return.txt", SIGNED | {"rent": "4,500.00"}), document("draft.txt", DRAFT)]
    returned, draft = run(*files[::order], form=read_pages(*document("form.txt", BLANKS)))[::order]
    assert changed(returned)[:2] == [(ChangeKind.STRUCK, "$5,000.00."), (ChangeKind.ADDED, "$4,500.00.")]
    assert (draft.statements.header.kind, draft.superseded, returned.superseded) == (CertificateKind.DRAFT, True, False)


def test_an_earlier_return_is_still_given_and_marked_superseded():
    late, early = run(document("a.txt", SIGNED), document("b.txt", SIGNED | {"dated": "September 1, 2026"}))
    assert early.statements.header.dated == date(2026, 9, 1)
    assert (late.superseded, early.superseded) == (False, True)


def test_an_unsure_return_has_suggestions_and_no_file():
    [compared] = run(document("return.txt", SIGNED | {"suite": "900"}))
    assert (compared.file, compared.suggestions) == (None, (LEASES[0],))


def test_threads_change_neither_the_results_nor_their_order(monkeypatch):
    files = [
        ("packet.txt", packet()),
        document("earlier.txt", SIGNED | {"dated": "September 1, 2026", "rent": "5,100.00"}),
        ("cut.txt", packet()[:1500]),
        document("return.txt", SIGNED),
        document("draft.txt", DRAFT),
    ]

    def outcomes(threads):
        monkeypatch.setenv("OMP_NUM_THREADS", threads)
        return [
            (each.source, each.check, each.superseded) if isinstance(each, Compared) else each
            for each in compare(files, LEASES)
        ]

    assert outcomes("3") == outcomes("1")


def test_later_unsigned_returns_are_not_superseded_and_do_not_count():
    later = [
        SIGNED | {"signer": "________", "dated": f"September {day}, 2026", "rent": f"4,0{day}.00"} for day in (20, 25)
    ]
    results = run(*(document("return.txt", entries) for entries in (*later, SIGNED)))
    assert [(each.placing.standing, each.placing.counts, each.superseded) for each in results] == [
        ("unsigned", False, False),
        ("unsigned", False, False),
        ("returned", True, False),
    ]


def test_a_return_given_twice_is_no_rival_of_itself():
    first, copy = run(document("a.txt", SIGNED), document("b.txt", SIGNED))
    assert first.placing == copy.placing == Placing(Standing.RETURNED, counts=True)
