from datetime import date

import pytest

from abstracts.lease_file import LeaseFile
from certificates.rulebook import recheck
from reading.catalogue import default_catalogue
from reading.claims import model
from reading.encoder.verified import ModelUnavailable
from reading.papers import cutting
from reading.statements import find_statements
from reading.values.amendment import Amendment
from tests.reading.statements.test_returns import VALUES, codes, form, values

CLAIM = "Landlord has not repaired the roof and is in default under the Lease."
WITHHOLDING = "Tenant has been withholding $500.00 a month since July and now pays $3,900.00."
SIGNED = "TENANT: Alder Cycles LLC\nBy: /s/ Nora Quill, Manager\nDate: December 22, 2026"
LEASE = (
    "LEASE AGREEMENT\nThis Lease is made as of March 1, 2022 between Weir Holdings LLC and Alder Cycles LLC "
    '("Tenant").\n1. Premises. Landlord leases to Tenant Suite 410.\n2. Rent. Tenant shall pay $1,000.00 a month.'
)
LEASE_PAGE = (
    "Tenant shall keep the Premises in good order and shall not make alterations without Landlord's consent. If Tenant "
    "shall fail to pay Rent when due, Landlord may terminate this Lease and re-enter the Premises.\nTenant shall "
    "indemnify Landlord against all claims arising from its use, and shall maintain insurance throughout the Term."
)
AMENDMENT = (
    "SECOND AMENDMENT TO LEASE\nThis Second Amendment is made December 22, 2026 between Weir Holdings LLC "
    '("Landlord") and Alder Cycles LLC ("Tenant"), for Suite 410.\n1. The term is extended and will expire on '
    "September 30, 2035.\n2. Minimum rent is $4,700.00 per month from the date of this Amendment.\n"
    "3. Tenant confirms that Landlord is not in default under the Lease.\n"
    f"4. Except as amended, the Lease is ratified and remains in full force and effect.\n{SIGNED}"
)
SUBORDINATION = (
    'Alder Cycles LLC ("Tenant") leases Suite 410, on which Harbin Bank ("Lender") is taking a mortgage.\n'
    "The Lease is subordinate to the mortgage. Lender will not disturb Tenant's possession while Tenant is not in "
    "default. Tenant will attorn to any purchaser at a foreclosure sale."
)
INSURANCE = (
    "CERTIFICATE OF LIABILITY INSURANCE\nInsured: Alder Cycles LLC, Suite 410\nGeneral liability | Policy 8841 | "
    "Expires March 1, 2027 | $1,000,000 each occurrence\nCertificate holder: Weir Holdings LLC\nBy: /s/ Ian Roe"
)
BRING_DOWN = (
    "REAFFIRMATION OF ESTOPPEL CERTIFICATE\nRe: Suite 410; Tenant: Alder Cycles LLC\nTenant certifies that each "
    f"statement in its Estoppel Letter dated December 11, 2026 remains true and correct as of today.\n{SIGNED}"
)
COVER = (
    "Hale & Roe LLP\nOctober 2, 2026\nDear Ms. Vane:\nWe represent the tenant of Suite 410, whose lease expires on "
    f"May 31, 2040. Its signed estoppel certificate is enclosed. {CLAIM}\nVery truly yours,\n/s/ Ian Roe\nEnclosure"
)
FIRST, SECOND = Amendment("First Amendment", date(2024, 7, 9)), Amendment("Second Amendment", date(2025, 1, 6))


def document(*pages):
    return "\n---\n".join(pages)


def mail(subject, body):
    return f"From: nora@example.com\nTo: sam@example.com\nSubject: {subject}\n\n{body}"


def said(statements):
    remarks = (item.remark_text for item in statements.items.values())
    return " ".join((*(note.quote for note in statements.notes if note.needs_reading), *remarks))


def checked(statements, amendments):
    return recheck(statements, None, LeaseFile("", ("410",), "", amendments=amendments), default_catalogue())


def to_read(check):
    return [notice.code for notice in check.notices if notice.needs_reading]


@pytest.mark.parametrize(
    ("source", "paper"),
    [
        (AMENDMENT, "amendment"),
        (f"SUBORDINATION, NON-DISTURBANCE AND ATTORNMENT AGREEMENT\n{SUBORDINATION}\n{SIGNED}", "SNDA"),
        (INSURANCE, "insurance certificate"),
        (LEASE, "lease"),
    ],
    ids=lambda each: each[:20],
)
def test_a_signed_paper_that_names_a_suite_is_not_for_that_a_return(statements_of, source, paper):
    header = statements_of(source).header
    assert (header.kind, header.paper, header.is_kind_unsure, header.suites) == ("other-paper", paper, False, ("410",))


@pytest.mark.parametrize(
    "source",
    [
        form({"title": "SUBORDINATION, ATTORNMENT AND ESTOPPEL AGREEMENT", "other": SUBORDINATION}),
        mail("Re: estoppel", "Suite 410 pays $4,400 a month, our deposit is $8,000 and the lease ends 2/28/2031. Nora"),
    ],
    ids=["combined SNDA", "mail"],
)
def test_an_estoppel_in_another_shape_is_a_return(statements_of, source):
    header = statements_of(source).header
    assert (header.kind, header.is_kind_unsure) == ("tenant-return", False)


def test_a_certificate_goes_on_to_its_signature_though_a_later_article_opens_a_page(statements_of):
    article = f"ARTICLE 2 - SUBORDINATION AND ATTORNMENT\n{SUBORDINATION}\n{SIGNED}"
    found = statements_of(document(form({"signature": "", "date": ""}), article))
    assert (found.header.kind, found.header.signed, found.enclosed_pages) == ("tenant-return", True, ())


def test_a_sellers_certificate_under_a_plain_title_is_not_the_tenants(statements_of):
    parties = "Weir Holdings LLC (Seller) gives this in lieu of the tenant's certificate for Suite 410."
    source = form({"title": "ESTOPPEL CERTIFICATE", "parties": parties})
    assert statements_of(source).header.kind == "seller-certificate"


def test_a_bring_down_names_the_certificate_that_it_renews(statements_of):
    header = statements_of(BRING_DOWN).header
    assert (header.kind, header.reaffirms, header.dated) == ("bring-down", date(2026, 12, 11), date(2026, 12, 22))
    assert (header.tenant, header.suites, header.signed) == ("Alder Cycles LLC", ("410",), True)


@pytest.mark.parametrize("title", ["RIDER TO TENANT ESTOPPEL CERTIFICATE", "NOTICE OF DEFAULT UNDER LEASE"])
@pytest.mark.parametrize("between", [(), (LEASE, LEASE_PAGE)], ids=["next", "behind the lease"])
def test_a_tenants_claim_is_read_wherever_it_lies_in_the_file(statements_of, title, between):
    found = statements_of(document(form(), *between, f"{title}\n{CLAIM} {WITHHOLDING}"))
    assert CLAIM in said(found) and WITHHOLDING in said(found)
    assert (values(found)[:5], found.last_page) == (VALUES[:5], 2 + len(between))
    assert "$1,000.00" not in said(found)


def test_a_rider_by_itself_is_no_return_and_its_claim_is_a_note(statements_of):
    found = statements_of(f"RIDER TO TENANT ESTOPPEL CERTIFICATE\n{CLAIM} {WITHHOLDING}")
    assert (found.header.kind, found.header.is_kind_unsure) == ("cover-letter", False)
    assert CLAIM in " ".join(note.quote for note in found.notes)


def test_a_cover_letter_gives_its_claim_and_no_value_date_or_signer(statements_of):
    found = statements_of(document(COVER, form({"lease-expiration": "", "signature": "By: ____", "date": ""})))
    assert (found.items["lease-expiration"].box.state, found.enclosed_pages) == ("not stated", (1,))
    assert (found.header.dated, found.header.signed) == (None, False)
    assert CLAIM in " ".join(note.quote for note in found.notes)


def test_an_enclosure_does_not_date_the_certificate(statements_of):
    assert statements_of(document(form(), AMENDMENT, INSURANCE)).header.dated == date(2026, 9, 14)


def test_each_cover_letter_goes_with_its_own_certificate(pages_from):
    source = document(COVER.replace(CLAIM, ""), form(), COVER.replace("410", "415"), form().replace("410", "415"))
    first, second = find_statements(pages_from(source), default_catalogue())
    assert (first.last_page, second.first_page, CLAIM in said(first), CLAIM in said(second)) == (2, 3, False, True)


@pytest.mark.parametrize(
    ("subject", "body", "listed"),
    [
        ("Re: estoppel", f"Signed estoppel attached. {CLAIM}", CLAIM),
        ("Re: estoppel", "Please disregard the attached, it was signed in error.", "signed in error"),
        ("Estoppel signed UNDER PROTEST - landlord in default", "", "UNDER PROTEST"),
    ],
)
def test_a_cover_mails_claim_is_a_note(statements_of, subject, body, listed):
    found = statements_of(mail(subject, body))
    assert (found.header.kind, found.header.is_kind_unsure) == ("cover-letter", False)
    assert listed in " ".join(note.quote for note in found.notes)


def test_the_request_that_a_reply_quotes_does_not_make_it_a_return(statements_of):
    request = form({"signature": "", "date": ""})
    header = statements_of(mail("Re: estoppel", f"Attached.\n-----Original Message-----\n{request}")).header
    assert header.kind == "cover-letter"


def test_a_cover_mail_with_only_a_courtesy_and_a_footer_has_no_note(statements_of):
    footer = "If you have received this message in error, please delete it."
    assert statements_of(mail("Re: estoppel", f"See attached.\n{footer}")).notes == ()


@pytest.mark.parametrize("source", [AMENDMENT, document(form(), AMENDMENT)], ids=["alone", "attached"])
@pytest.mark.parametrize(("listed", "rows"), [(None, 1), ((FIRST,), 1), ((FIRST, SECOND), 0)])
def test_an_amendment_that_came_is_a_disclosure_unless_the_file_lists_it(statements_of, source, listed, rows):
    notes = checked(statements_of(source), listed).notes
    assert [note.topic for note in notes if note.quote == "SECOND AMENDMENT TO LEASE"] == ["amendment"] * rows


@pytest.mark.parametrize(
    ("words", "left_out"),
    [
        ("The Lease was amended by a First Amendment dated July 9, 2024.", 1),
        ("The Lease has not been modified or amended.", 2),
        ("The Lease was amended on July 9, 2024 and by a Second Amendment.", 0),
        ("The Lease, as amended, is in force and has not otherwise been modified.", 0),
        ("", 0),
    ],
)
def test_an_amendment_of_the_files_that_the_tenant_leaves_out_is_to_read(statements_of, words, left_out):
    later = Amendment("Third Amendment", date(2026, 11, 2))
    check = checked(statements_of(form({"other": words})), (FIRST, SECOND, later))
    assert to_read(check) == ["amendment-left-out"] * left_out


@pytest.mark.parametrize(
    ("heading", "line", "notices"),
    [("", "________", ["guarantor-unsigned"]), ("", "/s/ Nora Quill", []), (" (if any)", "________", [])],
)
def test_a_guarantors_joinder_that_nobody_signed_is_to_read(statements_of, heading, line, notices):
    joinder = f"JOINDER OF GUARANTOR{heading}\nThe undersigned guarantor joins in this Certificate.\nGUARANTOR: {line}"
    found = statements_of(document(form({"signature": "By: /s/ Nora Quill"}), joinder))
    assert to_read(checked(found, None)) == notices


def test_a_return_that_lacks_its_signature_page_is_no_draft(statements_of):
    found = statements_of(form({"signature": "", "date": "", "other": f"Exceptions: {CLAIM}"}))
    assert (found.header.kind, found.header.signed) == ("tenant-return", False)
    assert "no-signature-page" in codes(found) and CLAIM in said(found)


def test_a_whole_lease_is_filed_by_its_opening_alone(statements_of, monkeypatch):
    read, real = [], model.model_claims
    monkeypatch.setattr("reading.claims.finding.model_claims", lambda each: read.extend(each) or real(each))
    specimen = "EXHIBIT E\nTENANT ESTOPPEL CERTIFICATE\nBase rent is $________. The deposit is $________.\nBy: ________"
    found = statements_of(document(LEASE, *[LEASE_PAGE] * 298, specimen))
    assert (found.header.paper, found.header.tenant, found.notes) == ("lease", "Alder Cycles LLC", ())
    assert {item.box.state for item in found.items.values()} == {"not stated"} and len(read) <= 20


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("Re: Suite 410, Alder Court, 12 Elm Street, Dayton, Ohio", "Alder Court"),
        ("Shopping Center: The Shops at Weir Mill\nSuite: 410", "The Shops at Weir Mill"),
        ("Premises: Suite 410, West Dayton, Ohio", ""),
    ],
)
def test_the_property_is_taken_only_where_it_is_plainly_named(statements_of, line, named):
    assert statements_of(form({"parties": line})).header.property == named


def test_with_no_model_of_papers_a_person_is_asked(statements_of, monkeypatch):
    def damaged(pages):
        raise ModelUnavailable("damaged")

    monkeypatch.setattr(cutting, "kind_chances", damaged)
    assert statements_of(AMENDMENT).header.is_kind_unsure


def test_a_tenants_form_that_only_the_landlord_signs_never_counts_as_a_return(statements_of):
    header = statements_of("""TENANT ESTOPPEL CERTIFICATE
Tenant | Wren Lighting LLC
Premises | Suite 160
Base rent per month | $3,090.00
Security deposit | $2,850.00
The undersigned certifies that the lease is in effect and that there is no default by Landlord or Tenant.
Tenant: ________
Landlord: Alder Court Partners LP
By: /s/ Helena Marsh, Vice President
December 7, 2026""").header
    assert header.kind == "seller-certificate"


def test_the_form_from_a_leases_exhibit_is_a_return_once_it_is_filled_in(statements_of):
    found = statements_of("""EXHIBIT H TO RETAIL LEASE
FORM OF TENANT'S STATEMENT
Tenant: Wren Lighting LLC, Suite 160
1. The Lease is in full force and has not been modified. The Term expires on January 31, 2028.
2. Monthly Base Rent is $3,090.00, and none has been paid more than one month in advance.
3. Landlord holds a Security Deposit of $2,850.00, and is not in default under the Lease.
4. Tenant has no offset, has not assigned or sublet, and has no right to purchase the Building.
By: /s/ Ada Wren
Date: December 7, 2026""")
    assert (found.header.kind, found.header.is_kind_unsure) == ("tenant-return", False)
