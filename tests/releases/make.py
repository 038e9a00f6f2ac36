"""python -m tests.releases.make

Works a small deal through this release and keeps it in tests/data/releases/VERSION/, for every later one to open.
Run it once, when the release's migrations are final. Never make an earlier release's again.
"""

import csv
import io
import json
import shutil
import tempfile
from pathlib import Path
from uuid import UUID

from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from foundation.installation import release
from tests.packets import DATA, TENANT, packet, rent_roll, zipped

RELEASES = DATA / "releases"
RETURNS = Path(__file__).parents[2] / "review" / "demo" / "returns"
# Given as settings, so that the stored installation holds no key.
KEYS = {"ESTOPPEL_SECRET_KEY": "only for this test installation " * 2, "ESTOPPEL_SIGNING_KEY": "only for this test"}
NOTE = "Asked the seller for the Second Amendment."
LEASE = f"""OFFICE LEASE
This Lease is made as of May 4, 2020 between Quillon Yards LLC ("Landlord") and {TENANT} ("Tenant").
1. Premises. Landlord leases to Tenant Suite 240, containing 2,400 rentable square feet.
2. Term. The Term shall commence on July 1, 2020 and shall expire on June 30, 2030.
3. Security Deposit. Tenant shall deposit with Landlord a security deposit of $10,000.00.
By: /s/ T. Okonkwo"""
COLUMNS = ("Certificate id", "Item key", "Verdict", "Amount at issue")


def work_a_deal(manager):
    deal = manager.new_acquisition("Quillon Yards")
    demo_rows = (RETURNS.parent / "rent-roll.csv").read_bytes().splitlines(keepends=True)[1:5]
    manager.import_roll(deal, rent_roll(deposit="12000.00") + b"".join(demo_rows))
    names = ("return-01.pdf", "return-02.docx", "return-04.pdf")
    manager.upload(deal, "returns.zip", zipped({name: (RETURNS / name).read_bytes() for name in names}))
    manager.upload(deal, "earlier.txt", packet(dated="2026-09-07"))
    manager.upload(deal, "stranger.txt", packet(suite="900", tenant="Newcomer Bakery LLC"))
    manager.upload(deal, "torn.pdf", b"%PDF-1.7 torn")
    manager.upload(deal, "packet.txt", packet())
    manager.desk.await_idle(600)
    manager.import_roll(deal, rent_roll() + b"".join(demo_rows))
    manager.desk.await_idle()
    manager.upload(deal, "lease.txt", LEASE.encode(), to="file/lease-papers/")
    manager.desk.await_idle(600)
    manager.store(f"{deal}file/lease-papers/preview/")
    manager.desk.await_idle()
    [(certificate,)] = manager.desk.sql(
        "SELECT public_id FROM certificates_certificate WHERE tenant LIKE 'Marrowgate%' AND standing = 'returned'"
    )
    annotate = f"{deal}review/{UUID(certificate)}/annotations/"
    manager.post(annotate, kind="note", key="base-rent", text=NOTE)
    manager.post(annotate, kind="reading", key="renewal-options", certified="2", basis="records", text="Rider 1.")
    manager.post(annotate, kind="comment", key="base-rent", text="Please send the ledger.")
    manager.post(annotate, kind="added", quote="T. Okonkwo, Practice Manager, for the Tenant", topic="other")
    manager.post(f"{deal}coverage/terms/", party="agreement", share="80", measure="leased-area")
    return deal


def exported(manager, deal, kind):
    manager.post(f"{deal}exports/", format=kind)
    manager.desk.await_idle()
    export = manager.desk.sql("SELECT public_id FROM review_export ORDER BY id DESC")[0][0]
    return manager.get(f"{deal}exports/{UUID(str(export))}/file/").content


def listed_in(exception_list):
    rows = csv.DictReader(io.StringIO(exception_list.decode("utf-8-sig"), newline=""))
    return sorted([row[column] for column in COLUMNS] for row in rows)


def make(folder):
    with tempfile.TemporaryDirectory() as scratch, Desk(Path(scratch), **KEYS) as desk:
        server = desk.serve()
        manager = Visitor.first(desk)
        deal = work_a_deal(manager)
        listed, pack = listed_in(exported(manager, deal, "csv")), exported(manager, deal, "pack")
        manager.post("/logout/")
        server.popen.terminate()
        server.popen.wait()
        desk.run("backup", desk.folder / "backup.zip").check_returncode()
        desk.sql("VACUUM")
        folder.mkdir(parents=True)
        shutil.copy(desk.folder / "backup.zip", folder)
        shutil.make_archive(folder / "data-directory", "zip", desk.data)
        (folder / "pack.zip").write_bytes(pack)
        (folder / "issuer.pem").write_text(desk.run("key").stdout)
        (folder / "expected.json").write_text(json.dumps({"deal": deal, "listed": listed}, indent=1) + "\n")


if __name__ == "__main__":
    make(RELEASES / release())
    print(f"Wrote {RELEASES / release()}")
