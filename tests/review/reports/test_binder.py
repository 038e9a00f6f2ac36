import hashlib
import io
from dataclasses import replace

import pypdf
import pytest

from certificates.rows import Place
from reading.statements.records import CertificateKind
from review.reports.binder import write_binder
from review.reports.originals import safe_name
from review.selectors.report import Reporter
from review.selectors.report_originals import originals_of
from tests.deal import csv_rows, exported, fill, members_of
from tests.factories import certificate_for, lease_in


def test_the_binder_holds_each_current_signed_certificate_and_indexes_every_lease(acquisition, analyst):
    deal = fill(acquisition, analyst)
    certificate_for(deal.outstanding, kind=CertificateKind.SELLER)
    certificate_for(lease_in(acquisition, "160", "Heron Law"), signed=False)
    files = members_of(exported(acquisition, analyst, "binder"))
    assert sorted(files) == [
        "Alder Court/100 - Anchor Grocers LLC.txt",
        "Alder Court/110 - Birch Dental.txt",
        "Alder Court/120 - Cobalt Books.txt",
        "Alder Court/130 - Dune Yoga.txt",
        "Alder Court/140 - Elm Tailors (seller's certificate).txt",
        "Birch Row/100 - Gull Marine.txt",
        "index.csv",
    ]
    assert files["Birch Row/100 - Gull Marine.txt"] == deal.elsewhere.document.content()
    index = csv_rows(files["index.csv"])
    assert [row["Tenant"] for row in index if row["File"] not in files] == ["Fig Florist", "Heron Law"]
    assert all(row["SHA-256"] == hashlib.sha256(files[row["File"]]).hexdigest() for row in index if row["SHA-256"])


def test_names_that_differ_only_in_case_do_not_overwrite_each_other(acquisition, manager):
    for suite in ("1a", "1A"):
        certificate_for(lease_in(acquisition, suite, "../Oak: A/B", building=".."))
    assert sorted(members_of(exported(acquisition, manager, "binder"))) == [
        "index.csv",
        "unnamed/1A - .. Oak A B (2).txt",
        "unnamed/1a - .. Oak A B.txt",
    ]


def test_a_pdf_of_many_certificates_gives_each_its_own_pages(acquisition):
    certificate_for(lease_in(acquisition, "100", "Oak"))
    many, bundle, binder = pypdf.PdfWriter(), io.BytesIO(), io.BytesIO()
    for width in (100, 200, 300, 400):
        many.add_blank_page(width, 500)
    many.write(bundle)
    reporter = Reporter(acquisition)
    (original,) = originals_of(reporter)
    case = replace(original.cases[0], statements=replace(original.cases[0].statements, first_page=2, last_page=3))
    unmatched = replace(case, facts=replace(case.facts, place=Place("", "", "Elm"), counts=False))
    shared = replace(original, content=bundle.getvalue, cases=[case, unmatched])
    write_binder(reporter.report(), [shared], binder)
    files = members_of(binder.getvalue())
    cut = pypdf.PdfReader(io.BytesIO(files["Alder Court/100 - Oak.pdf"]))
    assert [page.mediabox.width for page in cut.pages] == [200, 300]
    assert csv_rows(files["index.csv"])[0]["Pages"] == "pages 2 to 3, cut out"


@pytest.mark.parametrize(
    ("text", "name"),
    [("CON", "_CON"), ("Acme Inc.", "Acme Inc"), ("a\r\nb\u202e", "a b"), ("北" * 100, "北" * 40), ("", "unnamed")],
)
def test_a_name_is_one_that_any_system_can_unzip(text, name):
    assert safe_name(text) == name
