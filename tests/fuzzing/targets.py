"""What the fuzzer feeds. Each target may refuse its input in the parser's own way; anything else is a finding."""

import hashlib
import io
import json
import zipfile
from contextlib import suppress
from functools import cache

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from abstracts.lease_file import LeaseFile
from abstracts.rent_roll import RollRefused, read_lease_files
from certificates.packets import packet_file
from certificates.rulebook import recheck
from certificates.rulebook.records import Check
from evals.rendering import printed_text
from foundation.records.stored import dump, load
from reading import readers
from reading.catalogue import default_catalogue
from reading.intake import Refused
from reading.intake.plain import read_plain
from reading.statements import find_statements
from reading.statements.packet_layout import is_packet
from reading.values import Kind, UnreadableValue, parse_value
from reading.values.figures import find_figures
from review.pack import layout
from review.pack.outcome import particulars
from review.pack.seal import public_pem
from review.pack.verifying import verify
from tests.packets import DATA, zipped
from tests.packets import rent_roll as roll_of_two


def values(data):
    text = data.decode(errors="ignore")
    for kind in Kind:
        with suppress(UnreadableValue):
            value = parse_value(kind, text, day_first=len(data) % 2 == 0)
            assert _parses(kind, value.text) == value, "a value's own text must read back as the value"
    for figure in find_figures(text):
        assert 0 <= figure.start < figure.end <= len(text)
        for kind in Kind:
            figure.as_value(kind)


def _parses(kind, text):
    with suppress(UnreadableValue):
        return parse_value(kind, text)
    return None


def packet(data):
    with suppress(Refused):
        pages = read_plain(data)
        if is_packet(pages):
            _compare(pages)


def statements(data):
    with suppress(Refused):
        if any(page.text.strip() for page in read_plain(data)):
            _compare(read_plain(data))


def _compare(pages):
    catalogue = default_catalogue()
    for found in find_statements(pages, catalogue):
        reading = readers.read(found, pages, catalogue, "columns")
        check = recheck(found, reading, packet_file(pages, catalogue), catalogue)
        pins = [finding.citation for finding in check.findings] + [note.pin for note in check.notes]
        assert all(pages[pin.page - 1].holds(pin) for pin in pins if pin), "every quote must be at its pin"
        assert load(dump(check), Check) == check


def rent_roll(data):
    with suppress(RollRefused):
        leases, _warnings = read_lease_files([("roll.csv", data)], default_catalogue())
        assert load(dump(leases), list[LeaseFile]) == leases


def pack(data):
    """A ZIP as it is; or a member's name and new content, sealed into a pack, to reach what lies behind the seal."""
    name, _, content = data.partition(b"\n")
    name = name.decode(errors="ignore")
    particulars(verify(io.BytesIO(_sealed_with(name, content) if name in _pack_members() else data)))


@cache
def _pack_members():
    with zipfile.ZipFile(DATA / "releases" / "1.0.0" / "pack.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _sealed_with(name, content):
    key = Ed25519PrivateKey.from_private_bytes(bytes(32))
    members = _pack_members() | {layout.ISSUER: public_pem(key.public_key()), name: content}
    if name != layout.MANIFEST:
        manifest = json.loads(members[layout.MANIFEST])
        for file in manifest["files"]:
            file |= {"size": len(members[file["path"]]), "sha256": hashlib.sha256(members[file["path"]]).hexdigest()}
        members[layout.MANIFEST] = json.dumps(manifest).encode()
    return zipped(members | {layout.SIGNATURE: key.sign(members[layout.MANIFEST])})


def _pack_seeds():
    records = [name for name in _pack_members() if name.endswith((".json", ".csv"))]
    with zipfile.ZipFile(io.BytesIO(_sealed_with(layout.GAPS, b"{}"))) as resealed:
        seal = {name: resealed.read(name) for name in (layout.MANIFEST, layout.SIGNATURE, layout.ISSUER)}
        return [name.encode() + b"\n" + resealed.read(name) for name in records] + [zipped(seal)]


def _rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def _rolls():
    texts = [path.read_bytes() for path in (DATA / "rent-rolls").iterdir() if path.suffix in (".csv", ".xls")]
    return [text[:1500] for text in texts] + [roll_of_two(), (DATA / "rent-rolls" / "broker.xlsx").read_bytes()]


# name: (the target, a function that gives its first inputs)
TARGETS = {
    "values": (values, lambda: [row[key].encode() for row in _rows("remarks.jsonl") for key in ("box", "remark")]),
    "packet": (packet, lambda: [(DATA / "packet.txt").read_bytes()]),
    "statements": (statements, lambda: [printed_text(row["text"]).encode() for row in _rows("building-texts.jsonl")]),
    "rent-roll": (rent_roll, _rolls),
    "pack": (pack, _pack_seeds),
}
