"""The sample packet and a rent roll for its building, with changes."""

import io
import zipfile
from pathlib import Path

DATA = Path(__file__).parent / "data"
SAMPLE = (DATA / "packet.txt").read_text()
TENANT = "Marrowgate Physiotherapy LLC"
COLUMNS = "Property,Suite,Tenant,Area,Monthly Base Rent,Security Deposit,Prepaid Rent,Lease Expiration"


def packet(suite="240", tenant=TENANT, dated="2026-09-14", deposit="$12,280.00", signed=True, number="EC-0107"):
    text = SAMPLE.replace("Suite 240", f"Suite {suite}").replace(TENANT, tenant).replace("EC-0107", number)
    text = text.replace("$12,280.00", deposit).replace("2026-09-14", dated or "")
    if not signed:
        text = text.replace("T. Okonkwo, Practice Manager, for the Tenant", "")
        text = text.replace("T. Okonkwo, Practice Manager", "")
    return text.encode()


def rent_roll(deposit="12820.00", leases=(("240", TENANT), ("310", "Pellucid Optics Inc."))):
    rows = [
        f'"Quillon Yards, Building B",{suite},{tenant},2400,6410.00,{deposit},0.00,2030-06-30,1,No'
        for suite, tenant in leases
    ]
    return "\n".join([f"{COLUMNS},Renewal Options Remaining,Landlord Default", *rows, ""]).encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()
