"""Whatever has come for a lease, the command, the screens, the API and the exports tell the same."""

import json
import re
from datetime import date

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.urls import reverse
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from abstracts.services.imports import import_files
from certificates.rows.outcome import Outcome
from certificates.services.uploads import upload
from estoppel_site.cli import main
from foundation.jobs.running import drain
from reading.statements.records import CertificateKind
from reading.values.typed import cents_text, dollars
from tests.deal import api_client_of, csv_rows, exported, members_of, pdf_text, sheet_rows, workbook_in
from tests.factories import FILE_VALUES, AcquisitionFactory, as_read
from tests.packets import COLUMNS

RETURN, LETTER = CertificateKind.RETURN, CertificateKind.COVER_LETTER
ROLL = f"{COLUMNS},Renewal Options Remaining,Landlord Default\nAlder Court,100,Oak LLC,2000,"
ROLL += ",".join(FILE_VALUES.values())
CLAIMS = {
    "none": {},
    "assertion": {"remarks": {"base-rent": ("Rent is abated to $3,800.00.", "3800.00", "asserts")}},
    "difference": {"boxes": {"security-deposit": "9460.00"}},
    "blank": {"boxes": {"prepaid-rent": None}},
    "silence": {"boxes": {"renewal-options": ...}},
    "statement": {"note": "The roof leaks."},
}
KINDS = st.sampled_from([RETURN, *CertificateKind])
VERSIONS = st.tuples(KINDS, st.booleans(), st.sampled_from([10, 20, None]), st.sampled_from(list(CLAIMS)))


@pytest.fixture
def written(monkeypatch):
    """Gives a version's bytes. Only the reader is stood in for: it finds in them what they were written from."""
    known = {}

    def write(kind, signed, day, claim):
        header = {"tenant": "Oak LLC", "kind": kind, "signed": signed, "dated": day and date(2026, 9, day)}
        page, *read = as_read("100", **CLAIMS[claim], **header)
        known[page.text] = read
        return page.text.encode()

    for module in ("certificates.pipeline", "certificates.services.reading"):
        monkeypatch.setattr(f"{module}.find_statements", lambda pages, *_: [known[pages[0].text][0]])
    monkeypatch.setattr("reading.readers.read", lambda _, pages, *__: known[pages[0].text][1])
    return write


def of_table(rows):
    titles = ("Document", "Item key", "Listed as", "Verdict")
    return [tuple(row[title] or "" for title in titles) for row in rows if row["Item key"]]


def told_by_pack(pack):
    """The rows, the two totals and the lease's outcome, once the pack's own reports are seen to agree."""
    members = members_of(pack)
    rows, book = of_table(csv_rows(members["reports/exceptions.csv"])), workbook_in(members["reports/exceptions.xlsx"])
    nets = [round(row[4] * 100) for row in book["Summary"].values if row[0] == "Asserted and clerical"]
    memo, totals = pdf_text(members["reports/exceptions.pdf"]), [cents_text(net) for net in nets]
    assert of_table(sheet_rows(book["Exceptions"])) == rows
    assert list(json.loads(members["manifest.json"])["totals"].values()) == totals
    assert len(re.findall(r"\. Read by nobody yet", memo)) == len(rows)
    outcome = sheet_rows(book["Tracker"])[0]["Disposition"]
    for label, net in zip(("Monthly rent", "Balances"), nets, strict=True):
        is_unheard = f"{label} at issue nothing yet" in memo and not net and outcome not in tuple(Outcome)
        assert is_unheard or f"{label} at issue {dollars(net, signed=True)}" in memo
    return rows, totals, outcome


def told_by_screens(client, acquisition):
    listed, tracker = (client.get(reverse(r, args=[acquisition.public_id])).context for r in ("exceptions", "tracker"))
    rows = [(r.certificate.document, r.key, r.kind, r.finding.verdict if r.finding else "") for r in listed["rows"]]
    return rows, [cents_text(machine.net) for machine, _ in listed["totals"]], tracker["page"][0].outcome


def told_by_api(client, acquisition):
    def get(route):
        return client.get(f"/api/v1/acquisitions/{acquisition.public_id}/{route}/").json()

    names = {each["certificates"][0]: each["name"] for each in get("documents")["results"]}
    rows = [
        (names[row["certificate"]], row["key"], row["listed_as"], row["finding"]["verdict"] if row["finding"] else "")
        for row in get("exceptions")["results"]
    ]
    return rows, [total["net"] for total in get("exceptions/summary")["totals"].values()]


def assert_the_json_tells(printed, rows, totals):
    """The one that counts has its own rows, and those of its lease's other papers."""
    counting = next((each for each in printed if each["counts"] and each["standing"] != "draft"), None)
    if counting is None:
        assert totals == ["0.00", "0.00"]
        return
    own = [row for row in rows if row[0] == counting["source"]]
    exceptions = [(item["key"], item["verdict"]) for item in counting["items"] if item["verdict"] != "AGREES"]
    assert exceptions == [(row[1], row[3]) for row in own if row[2] == "exception"]
    beside = [
        each["paper"]["source"] for each in (*counting["notes"], *counting["from_other_papers"]) if "paper" in each
    ]
    assert sorted(beside) == sorted(row[0] for row in rows if row not in own)
    assert counting["needs_reading"] == bool(beside or any(row[2] == "to read" for row in own))
    assert [counting["monthly_rent_at_issue"], counting["balances_at_issue"]] == totals


@settings(
    derandomize=True,
    deadline=None,
    max_examples=8,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@example([(RETURN, True, 10, "difference"), (RETURN, False, 20, "assertion"), (RETURN, False, 21, "statement")])
@example([(RETURN, True, 10, "none"), (LETTER, False, 10, "silence"), (LETTER, False, None, "statement")])
@example([(RETURN, True, 10, "assertion"), (RETURN, True, 20, "none"), (CertificateKind.BRING_DOWN, True, 20, "blank")])
@given(st.lists(VERSIONS, min_size=2, max_size=4))
def test_any_versions_of_a_lease_give_the_same_rows_and_totals_everywhere(
    written, manager, client_of, tmp_path_factory, versions
):
    folder, acquisition = tmp_path_factory.mktemp("deal"), AcquisitionFactory(by=manager)
    roll, out, files = folder / "roll.csv", folder / "pack.zip", [folder / f"{n}.txt" for n in range(len(versions))]
    roll.write_text(ROLL)
    import_files(acquisition, [(roll.name, roll.read_bytes())], manager)
    for file, version in zip(files, versions, strict=True):
        file.write_bytes(written(*version))
        upload(acquisition, ContentFile(file.read_bytes(), name=file.name), manager)
        drain()
    run = CliRunner().invoke(main, [*map(str, ["compare", "--file", roll, "--format", "json", "--out", out, *files])])
    assert run.exit_code == 0, run.output

    rows, totals, outcome = told = told_by_screens(client_of(manager), acquisition)
    assert told_by_pack(out.read_bytes()) == told
    assert told_by_pack(exported(acquisition, manager, "pack")) == told
    assert told_by_api(api_client_of(manager), acquisition) == (rows, totals)
    assert_the_json_tells(json.loads(run.stdout)["certificates"], rows, totals)
    [filed] = csv_rows(members_of(exported(acquisition, manager, "binder"))["index.csv"])
    assert filed["Disposition"] == (outcome or "")
