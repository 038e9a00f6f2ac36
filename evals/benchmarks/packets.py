"""`estoppel compare` on a folder of packets, start-up included, and matching among many leases."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from abstracts.lease_file import LeaseFile
from certificates.matching import LeaseIndex
from evals.benchmarks.measurement import Measurement
from reading.catalogue import default_catalogue
from reading.intake.pages import Origin, Page
from reading.statements.records import Header, Statements
from reading.values import Kind, dollars

PACKETS = 1000
LEASES = 5000
RETURNS = 300
_TRADES = ("Dental", "Insurance Services", "Coffee", "Law Offices", "Fitness", "Software", "Market", "Optical")


def run(scale: float = 1.0) -> list[Measurement]:
    count = max(1, round(PACKETS * scale))
    indexing, matching = _matching_seconds(max(1, round(RETURNS * scale)))
    return [
        Measurement(f"compare {count:,} packets, columns reader", _compare_seconds(count), "s", at_most=5),
        Measurement(f"index {LEASES:,} leases", indexing, "s", at_most=2),
        Measurement(f"match a return among {LEASES:,} leases", matching * 1000, "ms", at_most=50),
    ]


def _compare_seconds(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            Path(folder, f"{number}.txt").write_text(_packet(number), encoding="utf-8")
        command = [sys.executable, "-m", "estoppel_site", "compare", "--reader", "columns", "--format", "json", folder]
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True)
        seconds = time.perf_counter() - started
    if [each["balances_at_issue"] for each in json.loads(done.stdout)["certificates"]] != ["-540.00"] * count:
        raise RuntimeError("The packets were misread")
    return seconds


def _packet(number: int) -> str:
    """Each has its own figures, so that no cache of parsed values flatters the time."""
    extract, boxes = [], []
    for row, item in enumerate(default_catalogue().items, 1):
        cents = 400_000 + number * 137 + row
        others = {Kind.DATE: f"{2027 + number % 9}-{number % 12 + 1:02}-28", Kind.COUNT: "1", Kind.YES_NO: "No"}
        entry = dollars(cents - 54_000) if item.key == "security-deposit" else others.get(item.kind, dollars(cents))
        extract.append(f"   {row}  {item.label:38}{item.kind:9}{others.get(item.kind, dollars(cents))}")
        boxes.append(f"   {row}  {item.label:38}{entry}")
    header = [
        "  Property  Alder Court",
        f"  Suite  {number}",
        f"  Tenant  Tenant {number} LLC",
        "  Returned  2026-09-14",
    ]
    remark = f"   2  That is the figure on our receipt number {number}, from the former agent."
    sections = ["CERTIFICATE HEADER", *header, "ABSTRACT EXTRACT", *extract, "CERTIFIED BY THE TENANT", *boxes]
    closing = ["TENANT'S REMARKS", remark, "EXECUTION", "  Signed  A. Signer   2026-09-14", "END OF CERTIFICATE"]
    return "\n".join([*sections, *closing])


def _matching_seconds(count: int) -> tuple[float, float]:
    chance = random.Random(0)
    names = ["".join(chance.choices("bcdeghklmoprstu", k=8)).title() for _ in range(LEASES + 50)]
    leases = [
        LeaseFile(f"{names[LEASES + n % 50]} Plaza", (str(100 + n // 50),), f"{names[n]} {chance.choice(_TRADES)}")
        for n in range(LEASES)
    ]
    started = time.perf_counter()
    index = LeaseIndex(leases, default_catalogue())
    indexed = time.perf_counter()
    for number in chance.sample(range(LEASES), min(count, LEASES)):
        lease = leases[number]
        text = f"{lease.tenant} LLC leases Suite {lease.suite} of {lease.property}.\n" + _packet(number) * 3
        statements = Statements(1, 1, Header(suites=lease.suites, tenant=f"{lease.tenant} LLC"))
        if index.match(statements, [Page(1, text, Origin.PDF)]).index != number:
            raise RuntimeError("A return was not matched to its lease")
    return indexed - started, (time.perf_counter() - indexed) / min(count, LEASES)
