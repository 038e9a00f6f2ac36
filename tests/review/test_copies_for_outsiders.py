"""Whatever leaves the team is searched whole: every member at any depth, with its name, its bytes and a PDF's text."""

import hashlib
import io
import json
import re
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pypdf
import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.urls import reverse
from pypdf.generic import NameObject

from abstracts.lease_file import FileValue, RentStep
from abstracts.models import Extract, Lease, SourceFile
from abstracts.services.catalogues import declare_alias
from abstracts.services.imports import import_files
from certificates.models import Certificate, Document
from certificates.services.handling import move_match
from certificates.services.uploads import upload
from certificates.services.withdrawal import withdraw_document
from estoppel_site.cli import main
from foundation.jobs.running import drain
from foundation.records.stored import dump
from reading.catalogue import Alias, AliasKind
from reading.intake import read_pages
from reading.statements.records import CertificateKind
from reading.values import Value
from reading.values.amendment import Amendment
from review.models import DeliveryTerms, Export, Party
from review.pack.verifying import verify
from review.reports.excerpts import excerpt
from review.reports.formats import Format
from tests.deal import api_client_of, csv_rows, export_of, exported, members_of, pdf_text, sheet_rows, workbook_in
from tests.disclosing import disclosing
from tests.factories import DATA, DEMO, certificate_for, lease_in
from tests.packets import zipped

WORKBOOK = DATA / "abstract-with-buyer-notes.xlsx"
SHA256 = hashlib.sha256(WORKBOOK.read_bytes()).hexdigest()
BUYERS_OWN = ("ZEBRAQUILL", "retrade", "Buyer notes", "Underwriting", "Walk-away", "14200000")
OTHER_PROPERTY = ("Alder Court", "Other Seller Tenant")
HALVORSEN, JUNIPER = (DEMO / "returns" / f"return-{number}.pdf" for number in ("01", "03"))
every_format = pytest.mark.parametrize("kind", [kind.value for kind in Format if not kind.is_only_for_the_team])


def everything_in(data):
    if data.startswith(b"PK\x03\x04"):
        return " ".join(f"{name} {everything_in(content)}" for name, content in members_of(data).items())
    return pdf_text(data) if data.startswith(b"%PDF") else data.decode(errors="replace")


def found(data, *words):
    text = everything_in(data)
    return [word for word in words if word in text]


def joined(*paths):
    writer, out = pypdf.PdfWriter(), io.BytesIO()
    for path in paths:
        writer.append(path)
    writer.write(out)
    return out.getvalue()


@pytest.fixture
def lease(acquisition, manager):
    """At Tamarack Crossing, from the buyer's workbook, with a return that differs from it."""
    import_files(acquisition, [(WORKBOOK.name, WORKBOOK.read_bytes())], manager)
    declare_alias(acquisition, Alias(AliasKind.TENANT, "Quokka Holdings", OTHER_PROPERTY[1]), manager)
    drain()
    acquisition.refresh_from_db()
    other, lease = Lease.objects.of(acquisition).order_by("property__name")
    certificate_for(other)
    certificate_for(lease)
    DeliveryTerms.objects.create(acquisition=acquisition, share=Decimal(75), each_property=True)
    return lease


@every_format
def test_a_propertys_copy_has_nothing_of_the_workbook_but_the_values_compared(acquisition, manager, lease, kind):
    copy = exported(acquisition, manager, kind, building=lease.property, with_notes=False)
    area = ("2,450", "<v>2450<", ": 2450,")
    assert found(copy, *BUYERS_OWN, *OTHER_PROPERTY, *area, "Quokka", acquisition.name) == []
    if kind in ("summary", "draft-comments"):  # one cites no cell, and the other has no draft here
        return
    assert SHA256 in re.sub(r"[\s\u200b]", "", everything_in(copy))  # the memo breaks a long word
    assert kind == "binder" or found(copy, f"{WORKBOOK.name}, sheet Abstract, cell E2")


@every_format
def test_a_viewers_copy_has_no_workbook_whatever_they_ask_for(acquisition, viewer, lease, kind):
    certificate_for(lease_in(acquisition, "300", "Halvorsen Annex"), kind=CertificateKind.DRAFT, signed=False)
    assert found(exported(acquisition, viewer, kind, with_notes=True), *BUYERS_OWN, "Quokka", "Halvorsen") == [
        "Halvorsen"
    ]


def test_the_teams_pack_keeps_the_workbook_and_both_packs_verify_and_name_its_hash(acquisition, manager, lease):
    team, outsiders = (exported(acquisition, manager, "pack", with_notes=flag) for flag in (True, False))
    assert found(team, *BUYERS_OWN, "Quokka") == [*BUYERS_OWN, "Quokka"]
    for result in (verify(io.BytesIO(team)), verify(io.BytesIO(outsiders))):
        assert (result.faults, result.manifest.format, result.findings) == ([], 2, 12)
        assert [source.sha256 for source in result.manifest.sources] == [SHA256]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "pdf", "pack"])
def test_what_the_file_has_beside_the_value_compared_stays_with_the_team(acquisition, manager, kind):
    def rent(cents, **more):
        return FileValue(Value.of_cents(cents), "roll.csv, cell E2", **more)

    lease = lease_in(acquisition)
    compared = rent(480000, working="$57,600.00 a year", others=(FileValue(Value.of_cents(431100), "model.xlsx"),))
    file = replace(
        lease.extract.lease_file,
        rent_steps=(RentStep(date(2026, 1, 1), compared), RentStep(date(2028, 1, 1), rent(612300))),
        amendments=(Amendment("Side letter on parking"),),
        notes=("Letter of credit: $9,191.00",),
    )
    lease.extract = Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(file))
    lease.save()
    certificate_for(lease)
    beside = ["57,600", "4,311", "model.xlsx", *(["6123.00", "Side letter", "9,191"] if kind == "pack" else [])]
    assert found(exported(acquisition, manager, kind), *beside) == beside
    copy = exported(acquisition, manager, kind, with_notes=False)
    assert found(copy, *beside) == []
    assert found(copy, "4800.00", "4,800.00")


@pytest.mark.parametrize("kind", ["csv", "pdf", "pack"])
def test_the_files_area_and_commencement_go_out_only_where_a_row_shows_them(acquisition, manager, kind):
    def lease_of(area, commenced):
        lease = lease_in(acquisition, area=area)
        file = replace(lease.extract.lease_file, commenced=commenced)
        lease.extract = Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(file))
        lease.save()
        return lease

    def figures_in_the_copy(*figures):
        text = everything_in(exported(acquisition, manager, kind, with_notes=False)).replace(",", "")
        return [figure for figure in figures if re.search(rf"\b{figure}\b", text)]

    area = ("area", "The Premises have 900 square feet.", Value.of_count(900))
    began = ("commencement", "The term began on May 1, 2020.", Value.of_day(date(2020, 5, 1)))
    disclosing(lease_of(71_113, date(1971, 3, 1)), figures=[area])
    disclosing(lease_of(72_223, date(1972, 3, 1)), figures=[began])
    superseded = lease_of(73_333, date(1973, 3, 1))
    disclosing(superseded, figures=[area, began], kind=CertificateKind.DRAFT, signed=False)
    certificate_for(superseded)
    assert figures_in_the_copy(71_113, 1971, 72_223, 1972, 73_333, 1973) == [71_113, 1972]


@pytest.mark.parametrize("kind", ["xlsx", "pdf", "pack"])
def test_the_lenders_terms_are_only_in_the_teams_copy(acquisition, manager, lease, kind):
    DeliveryTerms.objects.create(acquisition=acquisition, party=Party.LENDER, share=Decimal("93.7"))
    terms = ["Lender", "93.7%", "Purchase agreement: 75%"]
    assert found(exported(acquisition, manager, kind), *terms) == terms
    assert found(exported(acquisition, manager, kind, with_notes=False), *terms) == terms[2:]


def test_a_tenant_that_only_the_lender_names_is_no_major_to_an_outsider(acquisition, manager, lease):
    DeliveryTerms.objects.create(acquisition=acquisition, party=Party.LENDER, share=90).named_majors.add(lease)

    def tracked(with_notes):
        book = workbook_in(exported(acquisition, manager, "xlsx", building=lease.property, with_notes=with_notes))
        [row] = sheet_rows(book["Tracker"])
        return row["Major tenant"], row["Area, sq ft"], row["Monthly rent in file"]

    assert (tracked(True), tracked(False)) == (("yes", 2450, 4287.5), ("no", "left out", "left out"))


@every_format
def test_a_propertys_copy_counts_the_documents_of_no_property_and_names_none(acquisition, manager, lease, kind):
    certificate_for(None, acquisition=acquisition, tenant="Wombat Stray LLC")
    upload(acquisition, ContentFile(b"", name="wombat-suite-9.pdf"), manager)
    import_files(acquisition, [("wombat-hill.csv", b"Property,Suite,Tenant,Monthly Rent\nHill,1,Oak,5\n")], manager)
    copy = exported(acquisition, manager, kind, building=lease.property, with_notes=False)
    assert found(copy, "Wombat", "wombat") == []
    in_a_sentence = ("1 unmatched certificate", "1 refused document")
    assert len(found(copy, "Unmatched certificates (1)", "Refused documents (1)", *in_a_sentence)) >= 2


def test_changes_since_a_team_copy_quote_nothing_that_was_withdrawn(acquisition, manager, lease):
    latest = {"note": "Wombats nest here.", "acquisition": acquisition, "dated": date(2026, 9, 20)}
    strays = [certificate_for(at, **latest) for at in (None, lease)]
    earlier = export_of(acquisition, manager, "csv")
    for stray in strays:
        withdraw_document(stray.document, manager)
    words = ["Wombats", "Nobody Known", "No longer listed"]
    assert found(exported(acquisition, manager, "xlsx", since=earlier), *words) == words
    assert found(exported(acquisition, manager, "xlsx", since=earlier, with_notes=False), *words) == words[2:]


def test_the_last_export_of_a_copy_for_outsiders_is_the_last_such_copy(acquisition, manager, lease, client_of):
    theirs, _ = (export_of(acquisition, manager, "csv", with_notes=flag) for flag in (False, True))
    asked = {"format": "csv", "since": "last", "for_seller": "on"}
    client_of(manager).post(reverse("exports", args=[acquisition.public_id]), asked)
    assert Export.objects.of(acquisition).latest("id").since == theirs


@pytest.mark.parametrize("with_notes", [True, False])
def test_a_propertys_copy_has_only_its_own_pages_of_a_shared_pdf(acquisition, manager, settings, with_notes):
    settings.READER = "columns"
    roll = (DEMO / "rent-roll.csv").read_bytes().replace(b"Tamarack Crossing,112", b"Old Quarry Annex,112")
    import_files(acquisition, [("roll.csv", roll)], manager)
    ours, theirs = Lease.objects.of(acquisition).get(suite_label="210"), "Okonkwo Retail"
    both = joined(JUNIPER, HALVORSEN)
    upload(acquisition, ContentFile(zipped({"both.pdf": both}), name="returns.zip"), manager)
    drain()
    first, second = Certificate.objects.of(acquisition).order_by("first_page")
    move_match(first, Lease.objects.of(acquisition).get(suite_label="112"), manager)
    drain()
    assert second.lease == ours
    pack, binder = (
        exported(acquisition, manager, kind, building=ours.property, with_notes=with_notes)
        for kind in ("pack", "binder")
    )
    assert found(pack, theirs) == found(binder, theirs) == []
    cut = members_of(pack)["originals/0001-both.pdf"]
    assert cut == members_of(binder)["Tamarack Crossing/210 - Halvorsen & Pike CPAs.pdf"]
    assert cut == excerpt(HALVORSEN.read_bytes(), read_pages("alone.pdf", HALVORSEN.read_bytes()))
    text = json.loads(members_of(pack)["text/0001.json"])
    assert ([page["number"] for page in text["pages"]], text["cut_from_sha256"]) == (
        [2],
        hashlib.sha256(both).hexdigest(),
    )
    result = verify(io.BytesIO(pack))
    assert (result.faults, result.quotes > 0) == ([], True)
    assert both in members_of(exported(acquisition, manager, "pack", with_notes=with_notes)).values()


def test_an_excerpt_brings_along_nothing_that_its_page_shares_with_another():
    writer, out = pypdf.PdfWriter(clone_from=io.BytesIO(joined(HALVORSEN, JUNIPER))), io.BytesIO()
    writer.pages[0]["/Resources"][NameObject("/Shared")] = writer.pages[1].raw_get("/Contents")
    writer.write(out)
    [page] = pypdf.PdfReader(io.BytesIO(excerpt(out.getvalue(), read_pages("a.pdf", out.getvalue())[:1]))).pages
    assert (len(page.images), "/Shared" in page["/Resources"]) == (1, False)


def test_an_excerpt_of_a_document_with_no_page_images_is_its_pages_text():
    whole = b"Certificate of Oak\fCertificate of Elm"
    assert excerpt(whole, read_pages("two.txt", whole)[1:]) == b"Certificate of Elm"


def test_a_viewer_gets_the_workbook_by_no_download_and_no_warning(acquisition, manager, viewer, lease, client_of):
    def statuses(route, record):
        address = reverse(route, args=[acquisition.public_id, record])
        return [client_of(user).get(address).status_code for user in (manager, viewer)]

    upload(acquisition, ContentFile(zipped({WORKBOOK.name: WORKBOOK.read_bytes()}), name="papers.zip"), manager)
    drain()
    documents = Document.objects.of(acquisition)
    assert [statuses("original", each.public_id) for each in documents.filter(certificates=None)] == [[200, 403]] * 2
    assert statuses("original", documents.get(certificates__lease=lease).public_id) == [200, 200]
    assert statuses("file-source", SourceFile.objects.of(acquisition).first().public_id) == [200, 403]
    version = import_files(acquisition, [("b.csv", b"Suite,Tenant,Monthly Rent\n1,Oak,ask Wombat\n2,Elm,5\n")], manager)
    assert statuses("file-changes", version.number) == [200, 403]
    imports = f"/api/v1/acquisitions/{acquisition.public_id}/imports/"
    assert ["Wombat" in api_client_of(user).get(imports).text for user in (manager, viewer)] == [True, False]


def test_a_viewers_screens_show_no_note_or_later_rent_of_the_file(acquisition, manager, viewer, client_of):
    lease = lease_in(acquisition)
    step = RentStep(date(2028, 1, 1), FileValue(Value.of_cents(612300), "roll.csv, cell F2"))
    file = replace(lease.extract.lease_file, rent_steps=(step,), notes=("Wombat",))
    lease.extract = Extract.objects.create(acquisition=acquisition, lease=lease, data=dump(file))
    lease.save()
    for route in ("lease", "file-lease"):
        address = reverse(route, args=[acquisition.public_id, lease.public_id])
        shown = [found(client_of(user).get(address).content, "Wombat", "6,123") for user in (manager, viewer)]
        assert shown == [["Wombat", "6,123"], []]


def test_the_command_writes_copies_for_outsiders_unless_a_team_copy_is_asked_for(tmp_path):
    def written(*more):
        outs = ["--out", tmp_path / "a.zip", "--out", tmp_path / "a.csv"]
        arguments = ["compare", "--reader", "columns", "--file", WORKBOOK, HALVORSEN, *outs, *more]
        assert CliRunner().invoke(main, list(map(str, arguments))).exit_code == 0
        assert SHA256 in csv_rows((tmp_path / "a.csv").read_bytes())[0]["Run quality"]
        return (tmp_path / "a.zip").read_bytes()

    assert found(written(), *BUYERS_OWN, "<v>2450<") == []
    assert WORKBOOK.read_bytes() in members_of(written("--team-copy")).values()
