import json
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image

from estoppel_site.cli import main
from reading.intake import refusal
from reading.intake.pages import Origin, Page
from tests.lease_papers import AMENDMENT, LEASE, read_as_tagged
from tests.packets import SAMPLE
from tests.rolls import roll
from tests.tagged_leases import plain_text

RECIPE = "Heat the oil in a pan and add the onions to it. When they are soft, stir in the rice and all of the stock."
ESTOPPEL = """TENANT ESTOPPEL CERTIFICATE
Tenant: Quillon Labs, Inc.
Premises: Suite 210, Alder Court
The undersigned tenant certifies to the purchaser of the property and to its lender as follows:
1. The Lease is in full force and effect, and the Lease expires on May 31, 2030.
2. The monthly base rent now payable is $5,000.00, and no rent has been paid in advance.
3. Landlord is not in default under the Lease, and Tenant has no offsets or defenses.
Tenant understands that the purchaser will rely on this certificate.
By: /s/ T. Marsh
Date: August 20, 2026
"""
OTHER_LEASE = LEASE.replace("Quillon Labs, Inc.", "Bramble Cafe LLC").replace("210", "300").replace("May 9", "May 2")
WITH_AMENDMENT = f"{ESTOPPEL}\f{AMENDMENT}"


@pytest.fixture(autouse=True)
def asked(monkeypatch):
    return read_as_tagged(monkeypatch, LEASE, AMENDMENT, OTHER_LEASE, WITH_AMENDMENT)


@pytest.fixture
def room(tmp_path):
    (folder := tmp_path / "room" / "210").mkdir(parents=True)
    (folder / "scan002.txt").write_text(plain_text(LEASE))
    (folder / "scan001.txt").write_text(plain_text(AMENDMENT))
    return folder.parent


def written(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def run(command, *arguments):
    return CliRunner().invoke(main, [command, "--as-of", "2026-08-31", *map(str, arguments)])


def extract(*arguments):
    result = run("extract", "--format", "json", *arguments)
    return json.loads(result.stdout) | {"exit": result.exit_code}


def test_a_lease_and_its_amendment_print_as_one_suite_with_the_rights_that_stand(room):
    reply = extract("--item", "area", "--item", "commencement-date", *room.glob("*/*"))
    [suite] = reply["suites"]
    assert (suite["suite"], suite["tenant"], suite["area"], reply["exit"]) == ("210", "Quillon Labs, Inc.", "2450", 0)
    expected = {"base-rent": "5000.00", "lease-expiration": "2030-05-31", "security-deposit": "9000.00", "area": "2450"}
    assert (expected | {"commencement-date": "2021-06-01"}).items() <= suite["values"].items()
    assert [right["topic"] for right in suite["rights"]] == ["purchase-right"]
    assert [right["topic"] for right in suite["lease"]["lapsed_rights"]] == ["expansion-right"]
    [citation] = suite["sources"]["lease-expiration"]["citations"]
    page = (room / "210" / citation["source"]).read_text()
    assert page[citation["start"] : citation["end"]] == citation["quote"] and "May 31, 2030" in citation["quote"]
    assert "lease-expiration" not in suite["needs_reading"]


def test_values_that_a_missing_paper_may_have_changed_need_reading(room, monkeypatch):
    second = AMENDMENT.replace("FIRST", "SECOND")
    read_as_tagged(monkeypatch, LEASE, second)
    written(room / "210" / "scan001.txt", plain_text(second))
    reply = extract(room)
    assert {"base-rent", "security-deposit"} <= set(reply["suites"][0]["needs_reading"])
    assert "First Amendment is not among the papers" in " ".join(reply["warnings"])


def test_text_gives_each_term_with_its_place(room):
    lines = [" ".join(line.split()) for line in run("extract", room).stdout.splitlines()]
    assert "Cash deposit $9,000.00 (room/210/scan002.txt, page 1)" in lines
    assert '"Tenant shall have a right of first refusal to purchase the Building."' in lines


def test_a_zip_larger_than_one_file_may_be_is_read_with_its_roll_and_its_inner_zip(room, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "inner.zip", "w", zipfile.ZIP_DEFLATED) as inner:
        inner.writestr("other.txt", plain_text(OTHER_LEASE))
    with zipfile.ZipFile(tmp_path / "room.zip", "w") as archive:
        archive.write(tmp_path / "inner.zip", "inner.zip")
        archive.writestr("Abstracts/roll.csv", roll("210|Quillon Labs|2450|5000|8000|2030-05-31")[1])
        for file in room.glob("*/*"):
            archive.write(file, file.name)
    for name in ("reading.intake.refusal", "estoppel_site.cli.given_files"):
        monkeypatch.setattr(f"{name}.MAX_FILE_BYTES", 2000)
    assert (tmp_path / "room.zip").stat().st_size > refusal.MAX_FILE_BYTES
    reply = extract(tmp_path / "room.zip")
    [suite] = reply["suites"]
    assert (suite["values"]["security-deposit"], len(suite["rights"]), reply["refused"]) == ("8000.00", 1, [])
    assert 'room.zip/inner.zip/other.txt: The lease of "Bramble Cafe LLC" for suite 300' in " ".join(reply["warnings"])


def test_a_roll_is_never_shown_to_the_lease_reader(tmp_path, asked):
    assert extract(written(tmp_path / "lease.txt", roll("210|Quillon Labs|2450|5000|8000|2030-05-31")[1]))["suites"]
    assert asked == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECIPE, "neither a rent roll nor a lease paper"),
        ("SIDE LETTER\nWe agree with you that the term will now run until June 30, 2034, as asked.", "such as a lease"),
        (ESTOPPEL, "This is an estoppel certificate"),
        (plain_text(WITH_AMENDMENT), "never a source of the file"),
        (f"From: t@example.com\nMIME-Version: 1.0\n\n{plain_text(AMENDMENT)}", "This is a mail"),
    ],
)
def test_what_is_neither_a_roll_nor_a_lease_paper_is_refused_and_changes_nothing(room, tmp_path, content, cause):
    reply = extract(room / "210" / "scan002.txt", written(tmp_path / "stray.txt", content))
    [suite], [refused] = reply["suites"], reply["refused"]
    assert (reply["exit"], refused["source"], suite["values"]["lease-expiration"]) == (1, "stray.txt", "2027-05-31")
    assert cause in refused["reason"]


def test_compare_takes_a_folder_of_leases_and_no_source_from_the_returns_in_it(room):
    (returns := room / "returns").mkdir()
    (room / "210" / "scan001.txt").rename(returns / "attached.txt")
    written(returns / "estoppel.txt", ESTOPPEL)
    written(room / "lunch.txt", RECIPE)
    result = run("compare", "--reader", "columns", "--format", "json", "--file", room, returns)
    [certificate] = (each for each in json.loads(result.stdout)["certificates"] if each["source"] == "estoppel.txt")
    rent, _, _, expiration, *_ = certificate["items"]
    assert (rent["verdict"], expiration["file_value"]) == ("AGREES", "2027-05-31")
    assert "read from the lease papers" in rent["reason"] and "$5,000.00" in rent["file_citations"][0]["quote"]
    assert (result.exit_code, "room/lunch.txt: This is neither" in result.stderr) == (0, True)


def test_a_named_file_that_is_no_source_is_bad_usage(tmp_path):
    result = run("compare", "--file", written(tmp_path / "lunch.txt", RECIPE), written(tmp_path / "packet.txt", SAMPLE))
    assert (result.exit_code, "neither a rent roll nor a lease paper" in result.stderr) == (2, True)


def test_a_pack_verifies_the_clauses_of_leases_from_a_zip_and_json_has_the_three_sides(room, tmp_path):
    with zipfile.ZipFile(tmp_path / "room.zip", "w") as archive:
        archive.writestr("roll.csv", roll("210|Quillon Labs|2450|5000|8000|2027-05-31")[1])
        for file in room.glob("*/*"):
            archive.write(file, file.name)
    given = ["--reader", "columns", "--file", tmp_path / "room.zip", written(tmp_path / "estoppel.txt", ESTOPPEL)]
    assert 'Lease: 2030-05-31. "' in run("compare", *given).stdout
    for copy in ([], ["--team-copy"]):
        result = run("compare", *given, "--format", "json", "--out", tmp_path / "pack.zip", *copy)
        assert result.exit_code == 0, result.stderr
        assert CliRunner().invoke(main, ["verify", str(tmp_path / "pack.zip")]).exit_code == 0
    reply = json.loads(result.stdout)
    expiration = reply["certificates"][0]["items"][3]
    assert (expiration["file_value"], expiration["in_lease"]["value"]) == ("2027-05-31", "2030-05-31")
    assert [each["key"] for each in reply["differences"]] == ["lease-expiration", "security-deposit"]


@pytest.mark.parametrize(("text", "pages_read"), [("Suite\tTenant\tMonthly Rent\n210\tQuillon\t5,000", 1), (RECIPE, 3)])
def test_only_a_scan_that_opens_as_a_roll_is_held_to_a_rolls_length(tmp_path, monkeypatch, text, pages_read):
    read = []

    def read_pages(name, data, store):
        for number in (1, 2, 3):
            read.append(Page(number, text, Origin.OCR))
            store.put(read[-1])
        return read

    monkeypatch.setattr("abstracts.source_files.read_pages", read_pages)
    monkeypatch.setattr("abstracts.rent_roll.printed.pages.MOST_SCANNED_PAGES", 0)
    Image.new("L", (9, 9)).save(tmp_path / "scan.png")
    [refused] = extract(tmp_path / "scan.png")["refused"]
    assert (len(read), "limit for a scanned rent roll" in refused["reason"]) == (pages_read, pages_read == 1)


@pytest.mark.parametrize(
    ("name", "content", "is_unsure"),
    [("b.pdf", b"%PDF-1.7 torn", True), ("b.docx", bytes(range(256)), True), ("b.txt", RECIPE, False)],
)
def test_only_a_refused_file_that_may_be_an_amendment_makes_its_lease_unsure(room, name, content, is_unsure):
    written(room / "210" / name, content)
    reply = extract(room)
    assert (reply["exit"], "lease-expiration" in reply["suites"][0]["needs_reading"]) == (1, is_unsure)
    assert reply["refused"][0]["reason"].startswith(f"room/210/{name}: ")
