import io
import json

import pytest
from django.db import connection

from review.pack.outcome import particulars
from review.pack.verifying import verify
from review.reports.formats import Format
from review.services.exports import make_file, request_export
from tests.deal import exported, members_of
from tests.disclosing import disclosing
from tests.review.pack.test_verifying import CLAIMS, EXTRACT, edited, faults_of, resealed, shift
from tests.tagged_leases import plain_text
from tests.three_ways import LEASE, leased

ABSTRACT, TEXT, CSV = "leases/0001.json", "text/0002.json", "reports/exceptions.csv"


@pytest.fixture
def pack_for(acquisition, manager):
    lease = leased(acquisition, from_lease=["security-deposit"])
    disclosing(lease, ("purchase-right", "Tenant may buy the building.", None), boxes={"base-rent": "4900.00"})
    return lambda team: exported(acquisition, manager, "pack", with_notes=team)


def rent(record):
    return record["extract"]["abstract"]["terms"]["base-rent"]


def reworded(citation):
    citation["pin"]["quote"] = citation["pin"]["quote"].replace("61,800", "60,000")


def faults_not_found(files, forgeries):
    return [fault for name, edit, fault in forgeries if fault not in faults_of(edited(files, name, edit))]


IN_EITHER = [
    (CLAIMS, lambda r: reworded(r["in_lease"]["base-rent"]["term"]["citations"][0]), "the clause is not at its pin"),
    (CLAIMS, lambda r: shift(r["in_lease"]["purchase-right"]["rights"][0]["citation"]["pin"]), "rights.0.citation: "),
    (CLAIMS, lambda r: r["in_lease"]["base-rent"]["term"].update(citations=[]), "from a lease has no clause"),
    (EXTRACT, lambda r: shift(r["values"]["security-deposit"]["citations"][0]["pin"]), "extract.json, values.secur"),
    (EXTRACT, lambda r: r["values"]["security-deposit"]["citations"][0].update(document="0"), "that the pack lacks"),
    (TEXT, lambda r: r.update(original_sha256="0"), "lease paper"),
]


def test_the_teams_pack_has_each_cited_paper_whole_and_finds_every_clause_on_its_page(pack_for):
    pack = pack_for(team=True)
    files, result = members_of(pack), verify(io.BytesIO(pack))
    assert files["originals/0002-marsh-lease.txt"] == plain_text(LEASE).encode()
    assert (result.faults, result.differences) == ([], 2)
    assert f"{result.clauses} clauses found at their pins" in dict(particulars(result))["Leases"]
    assert rent(json.loads(files[ABSTRACT]))["working"]
    forgeries = [
        (ABSTRACT, lambda r: shift(r["extract"]["abstract"]["schedule"][1]["rent"]["citations"][0]["pin"]), "dule.1."),
        (ABSTRACT, lambda r: shift(r["extract"]["abstract"]["chain"][1]["citation"]["pin"]), "chain.1.citation: the"),
        (ABSTRACT, lambda r: rent(r)["value"].update(text="5000.00"), "its differences are not those"),
        (ABSTRACT, lambda r: r["extract"]["values"]["base-rent"]["value"].update(text="5150.00"), "its differences"),
        (ABSTRACT, lambda r: r["differences"].pop(), "its differences are not those"),
        (ABSTRACT, lambda r: r.update(extract=None), "it has no extract"),
        (CLAIMS, lambda r: r["in_lease"]["purchase-right"].update(rights=[]), "not what the extract's lease papers"),
        (TEXT, lambda r: r["pages"][1].update(text=r["pages"][1]["text"] + " "), "the clause is not at its pin"),
        (TEXT, lambda r: r["pages"].pop(), "the clause is not at its pin (page 2"),
    ]
    assert faults_not_found(files, [*IN_EITHER, *forgeries]) == []
    swapped = resealed(files | {"originals/0002-marsh-lease.txt": b"Another lease"})
    assert "it is not the lease paper that is cited" in faults_of(swapped)


def test_an_outsiders_pack_has_the_clauses_alone_and_says_what_rests_on_the_issuers_word(pack_for):
    pack = pack_for(team=False)
    files, result = members_of(pack), verify(io.BytesIO(pack))
    assert [name for name in files if "marsh" in name] == []
    assert (result.faults, result.differences) == ([], 2)
    assert result.clauses == len(json.loads(files[TEXT])["clauses"])
    assert "the issuer's word" in dict(particulars(result))["Leases"]
    forgeries = [
        (TEXT, lambda r: r["clauses"].pop(), "the clause is not at its pin"),
        (ABSTRACT, lambda r: reworded(r["differences"][1]["lease"]["term"]["citations"][0]), "is not at its pin"),
        (ABSTRACT, lambda r: r["differences"][1].update(file_value="1.00"), "prints another file value"),
        (ABSTRACT, lambda r: r["differences"].pop(), "no claim in the pack says so"),
    ]
    assert faults_not_found(files, [*IN_EITHER, *forgeries]) == []


def test_a_list_or_a_manifest_that_hides_or_changes_the_leases_side_fails_though_resealed(pack_for):
    files = members_of(pack_for(team=False))
    lines = files[CSV].splitlines(keepends=True)
    changed = faults_of(resealed(files | {CSV: files[CSV].replace(b",5150.00,", b",5000.00,")}))
    assert changed.count("base-rent: the list prints another lease value") == 2
    cut = b"".join(lines[: max(at for at, line in enumerate(lines) if b",lease difference," in line)])
    assert "this difference from the lease is missing" in faults_of(resealed(files | {CSV: cut}))
    assert "its leases are not those" in faults_of(resealed(files, leases=[]))
    assert "that the pack lacks" in faults_of(resealed(files, lease_papers={}))


@pytest.mark.parametrize("team", [True, False])
def test_no_pack_is_sealed_whose_clause_is_not_on_the_stored_page(acquisition, manager, team):
    leased(acquisition)
    with connection.cursor() as cursor:
        cursor.execute("UPDATE abstracts_leasepage SET data = REPLACE(data, '61,800', '60,000')")
    export = request_export(manager.memberships.get(), Format.PACK, with_notes=team)
    assert make_file(export)["reason"] == "A clause that is cited is not on page 2 of marsh-lease.txt."
