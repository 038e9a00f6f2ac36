from datetime import date

import pytest
from django.urls import reverse

from foundation.jobs.running import drain
from reading.statements.records import CertificateKind, Notice
from reading.values.amendment import Amendment
from review.models import Export
from review.reports.formats import Format
from review.services import exports
from review.services.added_rows import add_row
from review.services.annotations import set_comment
from tests.deal import ABATED, api_client_of, csv_rows, export_of, exported
from tests.disclosing import ALLOWANCE, BROKEN, disclosing
from tests.factories import certificate_for, lease_in
from tests.outgoing import LEASE, NO_DEFAULT, NO_OFFSET, on_the_form, with_file, word_lines, word_text


def schedule(acquisition, user, **options):
    return word_lines(exported(acquisition, user, "schedule", **options))


def the(words, lines):
    (line,) = (line for line in lines if words in line)
    return line


def test_a_tenant_has_its_three_dates_and_each_difference_its_values_source_quote_and_page(deal, manager):
    lines = schedule(deal.acquisition, manager)
    at = lines.index("1. Anchor Grocers LLC · Alder Court, Suite 100")
    assert lines[at + 1] == "Dated: Sep 14, 2026 Received: Sep 15, 2026 Review by: Sep 18, 2026"
    assert lines[at + 4] == (
        "1.1 | Monthly base rent now payable / Difference | Certificate: $3,800.00 / "
        "File: $5,000.00 (rent-roll.csv, row 2, as of Sep 1, 2026) / Difference: -$1,200.00 / "
        f"The certificate names a right or an event that bears on this. / “{ABATED}” | 1"
    )
    assert "The certificate leaves this blank." in the("2.2 | Prepaid rent held by landlord / Open item", lines)
    assert "As Anil Analyst reads it: $10,100.00 (difference +$100.00)" in the("4.1 | Security deposit", lines)


def test_the_whole_schedule_has_every_row_and_accounts_for_every_other_tenant(deal, manager):
    certificate_for(lease_in(deal.acquisition, "160", "Hazel Hats"))
    lines = schedule(deal.acquisition, manager)
    assert (
        the("This schedule holds", lines) == "This schedule holds all of the exception list's 14 rows, for 6 tenants."
    )
    assert sum(line.split(" | ")[0].count(".") == 1 and line[0].isdigit() for line in lines if " | " in line) == 14
    assert "Elm Tailors" in the("No certificate yet (2)", lines)
    assert "Hazel Hats" in the("Returned, with no row on the list (1)", lines)


def test_a_long_list_of_other_tenants_is_a_table_that_loses_none(acquisition, manager):
    names = [lease_in(acquisition).tenant for _ in range(13)]
    cells = [cell for line in schedule(acquisition, manager) if " |" in line for cell in line.split("|")]
    assert [cell.strip().partition(" (Suite")[0] for cell in cells[2:-1]] == names


def test_the_index_puts_the_nearest_deadline_first(acquisition, manager):
    for suite, day in (("100", 21), ("110", 15)):
        certificate_for(lease_in(acquisition, suite), {"base-rent": "1.00"}, received_on=date(2026, 9, day))
    first, second = (line for line in schedule(acquisition, manager) if " LLC Suite " in line)
    assert first == "2 | Tenant of 110 LLC Suite 110 | Sep 14, 2026 | Sep 15, 2026 | Sep 18, 2026 | 1"
    assert second.startswith("1 | Tenant of 100 LLC")


def test_a_disclosure_is_quoted_whole_across_pages_with_its_strikes_and_its_sum(acquisition, manager):
    disclosing(lease_in(acquisition), ALLOWANCE, BROKEN, struck="on the roof")
    line = the("Credit or offset / Disclosure", schedule(acquisition, manager))
    quote = "“Tenant will deduct from its rent the $4,100.50 that it spent [-on the roof-].”"
    assert line.endswith(f"Sum stated: $4,100.50 / {quote} | 1–2")


def test_a_row_on_another_paper_names_that_paper(acquisition, manager):
    lease = lease_in(acquisition)
    disclosing(lease, ALLOWANCE, dated=date(2026, 8, 3))
    certificate_for(lease)
    disclosing(lease, ("dispute", "We are owed for spoiled stock.", None), kind=CertificateKind.COVER_LETTER)
    lines = schedule(acquisition, manager)
    assert "Said on Aug 3, 2026, not repeated." in the(ALLOWANCE[1], lines)
    assert "Cover letter or rider, dated Sep 14, 2026" in the("spoiled stock", lines)


def test_a_changed_paragraph_is_shown_once_though_no_row_lists_it_and_a_filled_blank_is_no_change(acquisition, manager):
    left_out = Notice("left-out", f'The return leaves out these words of the form: "{NO_OFFSET}"', None, True, "offset")
    filled, joinder = LEASE.replace("________", "May 1, 2020"), "The guarantor joins in this certificate."
    on_the_form(lease_in(acquisition), filled, f"To Tenant's knowledge, {NO_DEFAULT}", joinder, notices=[left_out])
    lines = schedule(acquisition, manager)
    assert f"“[+To Tenant's knowledge, +]{NO_DEFAULT}”" in the("Paragraph changed", lines)
    assert f"leaves out these words of the form. / “[-{NO_OFFSET}-]”" in the(NO_OFFSET, lines)
    assert not any("May 1, 2020" in line or joinder in line for line in lines)


def test_of_several_amendments_in_a_sentence_it_names_the_one_that_the_file_lacks(acquisition, manager):
    lease = with_file(lease_in(acquisition), amendments=(Amendment("First Amendment", date(2021, 2, 3)),))
    on_the_form(lease, "See the First Amendment dated February 3, 2021 and the Second Amendment dated May 4, 2024.")
    line = the("Side agreement or amendment", schedule(acquisition, manager))
    assert "The file does not list the Second Amendment of May 4, 2024." in line


def test_it_carries_a_comment_for_outsiders_and_a_row_that_an_analyst_added(deal, manager, analyst):
    set_comment(deal.asserted, "base-rent", analyst, "We have no Second Amendment.")
    add_row(deal.clear, analyst, "Renewal options remaining: 1", "termination-right")
    lines = schedule(deal.acquisition, manager)
    assert "Comment: We have no Second Amendment." in the(ABATED, lines)
    assert "“Renewal options remaining: 1” / Added to the list by Anil Analyst." in the("Right to leave early", lines)


def test_a_choice_says_how_much_it_holds_names_no_other_tenant_and_leaves_the_list_alone(deal, client_of, manager):
    before = csv_rows(exported(deal.acquisition, manager, "csv"))
    chosen = [str(deal.clerical.lease.public_id), f"{deal.asserted.public_id}/base-rent"]
    client = client_of(manager)
    made = client.post(reverse("export-choose", args=[deal.acquisition.public_id]), {"chosen": chosen}, follow=True)
    text = word_text(made.getvalue())
    assert "holds 3 of the exception list's 14 rows, for 2 tenants" in text
    assert "1 of its 2 rows" in text
    assert [name for name in ("Anchor", "Birch Dental", "Cobalt", "Elm", "Nobody", "$9,460") if name in text] == [
        "Anchor",
        "Birch Dental",
    ]
    assert Export.objects.of(deal.acquisition).latest("id").row_count == 3
    assert csv_rows(exported(deal.acquisition, manager, "csv")) == before


def test_the_api_takes_leases_and_rows_and_refuses_what_it_could_not_hold(deal, viewer):
    client, address = api_client_of(viewer), reverse("api-exports-list", args=[deal.acquisition.public_id])

    def asked(**body):
        return client.post(address, {"format": "schedule"} | body, content_type="application/json")

    row = {"certificate": str(deal.asserted.public_id), "key": "base-rent"}
    assert asked(rows=[row], leases=[str(deal.elsewhere.lease.public_id)]).json()["row_count"] == 3
    refusals = {
        "not on the list": asked(rows=[row | {"key": "prepaid-rent"}]),
        "as it now stands": asked(rows=[row], property=str(deal.elsewhere.lease.property.public_id)),
        "at least one": asked(rows=[]),
        "only for a schedule": asked(rows=[row], format="csv"),
    }
    assert all(answer.status_code == 422 and cause in answer.text for cause, answer in refusals.items())
    assert Export.objects.of(deal.acquisition).count() == 1


def test_a_waiting_schedule_fails_rather_than_lack_a_row_that_was_chosen(deal, manager, monkeypatch):
    monkeypatch.setattr(exports, "MOST_CERTIFICATES_AT_ONCE", 2)
    chosen = [f"{deal.clerical.public_id}/base-rent"]
    assert export_of(deal.acquisition, manager, "schedule", chosen=chosen).row_count == 1
    export = exports.request_export(manager.memberships.get(), Format.SCHEDULE, chosen=chosen)
    certificate_for(deal.clerical.lease, dated=date(2026, 9, 20))
    drain()
    export.refresh_from_db()
    assert (export.status, "Choose again" in export.reason) == ("failed", True)


@pytest.mark.parametrize("kind", ["schedule", "summary", "draft-comments"])
def test_changes_are_never_shown_since_a_document_that_may_have_left_rows_out(deal, client_of, manager, kind):
    whole = export_of(deal.acquisition, manager, "csv")
    export_of(deal.acquisition, manager, kind)
    client_of(manager).post(reverse("exports", args=[deal.acquisition.public_id]), {"format": "csv", "since": "last"})
    assert Export.objects.of(deal.acquisition).latest("id").since == whole
