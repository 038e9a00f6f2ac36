import hashlib
import io
import json
import random
import warnings
import zipfile
from datetime import UTC, datetime

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from certificates.pipeline import compare
from reading.catalogue import default_catalogue
from review.pack.outcome import particulars
from review.pack.seal import WHAT_IT_DOES_NOT_PROVE, fingerprint_of, public_pem
from review.pack.verifying import verify
from review.pack.writing import write_pack
from review.reports.comparison import Comparison
from tests.deal import csv_rows, exported, fill, members_of
from tests.factories import DATA

KEY, OTHER_KEY = (Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2))
OURS = fingerprint_of(KEY.public_key())
CLAIMS, READING, EXTRACT = (f"certificates/0001-1/{name}.json" for name in ("claims", "reading", "extract"))


def sealed(documents):
    comparison = Comparison(list(compare(documents, reader="columns")), [], default_catalogue())
    stream = io.BytesIO()
    write_pack(comparison.report(datetime(2026, 10, 1, tzinfo=UTC)), comparison.originals(), KEY, stream)
    return stream.getvalue()


@pytest.fixture(scope="module")
def pack():
    return sealed([DATA / "packet.txt"])


@pytest.fixture
def files(pack):
    return members_of(pack)


def zipped(pairs):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in pairs:
            archive.writestr(name, content)
    return stream


def faults_of(files, key=None):
    return " ".join(verify(zipped(files.items()), key).faults)


def resealed(files, key=OTHER_KEY, **manifest):
    """As a forger would leave it: every hash right, and a good signature by their own key."""
    files = files | {"issuer.pem": public_pem(key.public_key())}
    listed = [
        {"path": name, "size": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        for name, content in files.items()
        if not name.startswith("manifest.")
    ]
    signed = json.dumps(json.loads(files["manifest.json"]) | {"files": listed} | manifest).encode()
    return files | {"manifest.json": signed, "manifest.sig": key.sign(signed)}


def edited(files, name, edit):
    record = json.loads(files[name])
    edit(record)
    return resealed(files | {name: json.dumps(record).encode()})


def test_an_untouched_pack_is_intact_and_its_issuer_is_confirmed_only_by_a_key(pack):
    alone, keyed = verify(io.BytesIO(pack)), verify(io.BytesIO(pack), OURS)
    assert (alone.is_intact, alone.issuer_is_confirmed, alone.fingerprint) == (True, False, OURS)
    assert keyed.issuer_is_confirmed
    assert (keyed.certificates, keyed.findings) == (1, 6)


def test_a_pack_holds_the_original_and_a_receipt_that_says_what_a_seal_does_not_prove(files):
    assert files["originals/0001-packet.txt"] == (DATA / "packet.txt").read_bytes()
    assert all(words in files["receipt.md"].decode() for words in (OURS, WHAT_IT_DOES_NOT_PROVE, "BOUND", "GAP"))


def test_it_may_be_unzipped_and_zipped_again(files):
    assert verify(zipped([("reports/", b""), *reversed(files.items())]), OURS).issuer_is_confirmed


APPLE_DOUBLE, FOLDER_VIEW = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X", b"\x00\x00\x00\x01Bud1"


@pytest.mark.parametrize(("root", "slash"), [("Sealed pack/", "/"), ("./", "/"), ("", "\\"), ("Téléchargé\\p\\", "\\")])
def test_it_may_be_zipped_again_in_a_folder_or_with_backslashes_and_a_change_is_still_found(files, root, slash):
    moved = {root + name.replace("/", slash): content for name, content in files.items()}
    assert verify(zipped([(f"{root}reports{slash}", b""), *moved.items()]), OURS).issuer_is_confirmed
    assert faults_of(moved | {f"{root}receipt.md": b"x"}).startswith("receipt.md: it has changed")


def test_what_the_finder_adds_is_named_as_outside_the_seal_and_does_not_fail_the_pack(files):
    added = {"__MACOSX/pack/._manifest.json": APPLE_DOUBLE, "pack/.DS_Store": FOLDER_VIEW}
    result = verify(zipped(({f"pack/{name}": content for name, content in files.items()} | added).items()), OURS)
    assert (result.issuer_is_confirmed, result.ignored) == (True, sorted(added))
    said = dict(particulars(result))
    assert ("pack/.DS_Store" in said["Outside the seal"], "added" in said["Hashes"]) == (True, False)


def test_a_file_beside_the_packs_folder_is_an_added_one_and_stands_in_for_none(files):
    moved = {f"pack/{name}": content for name, content in files.items() if name != "receipt.md"}
    faults = faults_of(moved | {"receipt.md": files["receipt.md"]})
    assert ("../receipt.md: it was added" in faults, " receipt.md: it is missing" in faults) == (True, True)


def test_a_pack_inside_another_zip_is_pointed_to(pack):
    assert "If sealed-pack.zip belongs to the pack, unzip this file" in faults_of({"sealed-pack.zip": pack})


def test_paths_are_ascii_so_that_no_system_respells_them_and_the_manifest_keeps_the_given_names():
    packet = (DATA / "packet.txt").read_bytes()
    given = [("Café Müller, no. 2.txt", packet), ("北京.txt", packet.replace(b"Suite 240", b"Suite 250"))]
    assert json.loads(members_of(sealed(given))["manifest.json"])["originals"] == {
        "originals/0001-Cafe-Muller-no-2.txt": "Café Müller, no. 2.txt",
        "originals/0002-document.txt": "北京.txt",
    }


def test_a_propertys_pack_says_that_it_is_not_the_whole_and_whether_it_has_the_teams_notes(acquisition, analyst):
    building = fill(acquisition, analyst).elsewhere.lease.property
    pack = exported(acquisition, analyst, "pack", building=building)
    said = dict(particulars(verify(io.BytesIO(pack))))
    assert (said["Covers"], said["Team's notes"]) == (building.name, "included")
    assert json.loads(members_of(pack)[CLAIMS])["property"] == building.name


def test_a_byte_changed_in_each_member_in_turn_fails_and_names_it(files):
    assert len(files) == 15
    for name, content in files.items():
        for at in (0, len(content) // 2, len(content) - 1):
            changed = content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]
            assert name in faults_of(files | {name: changed}), f"byte {at}"


def test_each_member_missing_or_doubled_in_turn_fails_and_names_it(files):
    for name in files:
        assert name in faults_of({other: content for other, content in files.items() if other != name})
        assert name in " ".join(verify(zipped([(name, b"forged"), *files.items()])).faults)


@pytest.mark.parametrize("name", ["extra.txt", "reports/../x", "folder/", "__MACOSX/a.pdf", "._a.pdf", ".DS_Store"])
def test_an_added_file_fails_and_is_named(files, name):
    assert f"{name}: it was added" in faults_of(files | {name: b"x"})


def test_a_pack_signed_again_with_another_key_does_not_pass_as_ours(files):
    forged = resealed(files)
    unkeyed = verify(zipped(forged.items()))
    assert (unkeyed.is_intact, unkeyed.issuer_is_confirmed) == (True, False)
    assert unkeyed.fingerprint == fingerprint_of(OTHER_KEY.public_key())
    assert "sealed with another key" in faults_of(forged, OURS)


def shift(pin):
    pin["start"] += 1
    pin["end"] += 1


FORGERIES = [
    (CLAIMS, lambda r: shift(r["items"][1]["citation"]), "security-deposit.citation: the quote is not at its pin"),
    (CLAIMS, lambda r: r["items"][1]["pin"].update(page=2), "security-deposit.pin: the quote is not at its pin"),
    (READING, lambda r: shift(r["items"]["base-rent"]["box"]), "reading.json, items.base-rent.box: the quote is not"),
    (CLAIMS, lambda r: r["items"][1].update(citation=r["items"][0]["pin"]), "for the citation"),
    (CLAIMS, lambda r: r["items"][1].update(verdict="AGREES"), "the recheck gives CLERICAL, not AGREES"),
    (CLAIMS, lambda r: r["items"][1].update(term="none"), "for the term"),
    (CLAIMS, lambda r: r["items"][1].update(amount_at_issue="-5.40"), "the recheck gives -540.00, not -5.40"),
    (CLAIMS, lambda r: r["items"][1].update(pin=None), "neither BOUND with a pin nor a named GAP"),
    (CLAIMS, lambda r: r["items"].pop(1), "its items are not the catalogue's"),
    (CLAIMS, lambda r: r.update(disposition="CLEAR"), "its disposition or totals"),
    (CLAIMS, lambda r: r.update(in_totals=False), "manifest.json: its totals are not the sums"),
    (CLAIMS, lambda r: r.update(rulebook="ESTOPPEL-2099"), "does not know the rulebook ESTOPPEL-2099"),
    (CLAIMS, lambda r: r.update(items="none"), "claims.json: it is not the record that belongs there"),
    (EXTRACT, lambda r: r["values"]["base-rent"]["value"].update(text="1.00"), "for the file value"),
    (EXTRACT, lambda r: r["values"]["base-rent"]["value"].update(text="much"), "the recheck cannot run"),
    ("text/0001.json", lambda r: r["pages"][0].update(text=r["pages"][0]["text"] + " "), "not at its pin"),
    ("text/0001.json", lambda r: r.update(original_sha256="0"), "originals/0001-packet.txt: it is not the original"),
]


@pytest.mark.parametrize(("name", "edit", "fault"), FORGERIES, ids=[fault for _, _, fault in FORGERIES])
def test_a_forgery_with_good_hashes_and_a_good_seal_fails_at_its_place(files, name, edit, fault):
    assert fault in faults_of(edited(files, name, edit))


def test_a_list_that_differs_from_the_claims_fails_though_resealed(files):
    name = "reports/exceptions.csv"
    lines = files[name].splitlines(keepends=True)
    file_value, certified = (csv_rows(files[name])[1][title] for title in ("File value", "Certified value"))
    cells = {
        "amount at issue": "-540.00",
        "verdict": "CLERICAL",
        "file value": file_value,
        "certified value": certified,
    }
    for title, cell in cells.items():
        changed = files[name].replace(f",{cell},".encode(), b",0.00,")
        assert f"security-deposit: the list prints another {title}" in faults_of(resealed(files | {name: changed}))
    assert "twice" in faults_of(resealed(files | {name: files[name] + lines[2]}))
    assert "missing from the list" in faults_of(resealed(files | {name: b"".join([*lines[:2], *lines[3:]])}))
    invented = lines[2].replace(b",security-deposit,", b",parking,")
    assert "no claim in the pack says so" in faults_of(resealed(files | {name: files[name] + invented}))


def test_a_manifest_that_hides_a_certificate_or_is_of_a_later_format_fails(files):
    assert "its certificates are not those" in faults_of(resealed(files, certificates=[]))
    assert "does not know pack format 3" in faults_of(resealed(files, format=3))


def test_damage_anywhere_in_the_archive_never_crashes_and_never_passes_other_content(pack, files):
    chance = random.Random(7)
    for at in [*chance.sample(range(len(pack)), 60), *chance.sample(range(len(pack) - 1200, len(pack)), 120)]:
        damaged = pack[:at] + bytes([pack[at] ^ chance.randrange(1, 256)]) + pack[at + 1 :]
        assert not verify(io.BytesIO(damaged)).is_intact or members_of(damaged) == files
    for cut in (b"", b"text", pack[: len(pack) // 2]):
        assert "not a ZIP archive" in verify(io.BytesIO(cut)).faults[0]


def test_a_deals_pack_names_its_gaps_keeps_earlier_versions_and_rechecks_an_analysts_reading(acquisition, analyst):
    fill(acquisition, analyst)
    files = members_of(exported(acquisition, analyst, "pack"))
    claims = {name: json.loads(content) for name, content in files.items() if name.endswith("claims.json")}
    gull = [each for each in claims.values() if each["tenant"] == "Gull Marine"]
    assert [each["standing"] for each in gull] == ["Earlier version", "Returned"]
    assert [claim["status"] for claim in gull[1]["items"]] == [*["BOUND"] * 4, "GAP", "BOUND"]
    assert gull[1]["items"][4]["gap"] == "there is no file value to compare"
    name = next(name for name, each in claims.items() if each["analysts_readings"])
    forged = edited(files, name, lambda record: record["analysts_readings"][0].update(amount_at_issue="1.00"))
    assert "the analyst's security-deposit: for the amount at issue, the recheck gives 100.00" in faults_of(forged)


def test_every_pack_that_an_earlier_release_sealed_still_verifies():
    packs = sorted((DATA / "packs").glob("*.zip"))
    assert packs
    for path in packs:
        result = verify(io.BytesIO(path.read_bytes()))
        assert (result.faults, result.certificates > 0) == ([], True), path.name
