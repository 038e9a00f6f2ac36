import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from lxml import html

from abstracts.models import FileVersion, ImportDraft, Lease, SourceFile
from abstracts.services.imports import import_files
from foundation.jobs.running import drain
from tests.factories import certificate_for
from tests.rolls import csv_of, roll, values_of

PINCH = "101|Pinch Bakery|1200|5000|10000|6/30/2030"
FOREIGN = (
    "loyers.csv",
    csv_of("État locatif|des lieux|au format|du gérant\n\nLot|Locataire|Loyer\n101|Pinch Bakery|28800"),
)


class Person:
    """Uses the pages as a browser does: posts each form's fields as they were drawn, with some changed."""

    def __init__(self, client, acquisition):
        self.client, self.acquisition = client, acquisition

    def open(self, route, *arguments, **query):
        return self._show(self.client.get(reverse(route, args=[self.acquisition.public_id, *arguments]), query))

    def upload(self, *files):
        uploads = [SimpleUploadedFile(name, data) for name, data in files]
        return self._show(
            self.client.post(reverse("import", args=[self.acquisition.public_id]), {"rolls": uploads}, follow=True)
        )

    def press(self, words, /, **changes):
        """A change's name is the end of a field's name, with "_" for "-" or "."."""
        button = self.page.xpath("//main//button[normalize-space()=$words]", words=words)[0]
        form = (
            self.page.get_element_by_id(button.get("form"))
            if button.get("form")
            else next(button.iterancestors("form"))
        )
        data = dict(form.form_values()) | ({button.get("name"): button.get("value", "")} if button.get("name") else {})
        for ending, value in changes.items():
            shown = [name for name in form.fields if not name.startswith("initial-")]
            [name] = [
                name
                for name in shown
                if name.replace("-", "_").replace(".", "_").endswith(ending) and "question" not in name
            ] or [name for name in shown if name.replace("-", "_").endswith(ending)]
            data[name] = value
        return self._show(self.client.post(button.get("formaction") or self.path, data, follow=True))

    def _show(self, response):
        assert response.status_code == 200
        self.path, self.page = response.request["PATH_INFO"], html.fromstring(response.content.decode())
        return " ".join(self.page.text_content().split())


@pytest.fixture
def anil(client_of, analyst, acquisition):
    return Person(client_of(analyst), acquisition)


@pytest.fixture
def mara(client_of, manager, acquisition):
    return Person(client_of(manager), acquisition)


def file_values(acquisition):
    return values_of(Lease.objects.of(acquisition).get(in_file=True).extract.lease_file)


def test_the_preview_shows_the_reading_and_stores_nothing_until_the_import(anil, acquisition):
    page = anil.upload(roll(PINCH, "102|Vacant|900|||", "|Total|2100|5000|10000|"))
    assert all(
        words in page for words in ("Preview of version 1", "$5,000.00", "Vacant (102", "Ties", "No source carries")
    )
    assert not any(model.objects.of(acquisition).exists() for model in (SourceFile, Lease))
    assert "Version 1 is in force" in anil.press("Import as version 1")
    assert file_values(acquisition)["base-rent"] == "5000.00"
    assert not ImportDraft.objects.of(acquisition).exists()


def test_a_discarded_preview_leaves_nothing(anil, acquisition):
    anil.upload(roll(PINCH))
    assert "No rent roll yet" in anil.press("Discard")
    assert not ImportDraft.objects.of(acquisition).exists()


def test_a_file_that_cannot_be_opened_is_refused_with_the_cause(anil):
    assert "roll.pdf: The PDF is damaged" in anil.upload(roll(PINCH), ("roll.pdf", b"%PDF-1.7"))


def test_an_open_question_must_be_answered_before_the_import(anil, acquisition):
    assert "Settle these below" in anil.upload(roll("101|Pinch Bakery|1200|5000|10000|04/03/2030"))
    assert "Settle these below" in anil.press("Import as version 1")
    assert "Mar 4, 2030" in anil.press("Import as version 1", day_order="day-first")
    assert not FileVersion.objects.of(acquisition).exists()
    anil.press("Import as version 1")
    assert file_values(acquisition)["lease-expiration"] == "2030-03-04"


def test_a_changed_header_and_columns_are_remembered_for_the_layout(anil, acquisition):
    assert "No leases were found in loyers.csv" in anil.upload(FOREIGN)
    layout = next(name for name in anil.page.forms[-1].fields if "header" in name)[-12:]
    anil.press("Update the preview", **{layout: "3"})
    anil.press("Update the preview", column_0="suite", column_1="tenant", column_2="base-rent/annual")
    anil.press("Import as version 1")
    assert file_values(acquisition) == {"base-rent": "2400.00"}
    assert "$2,500.00" in anil.upload(("next.csv", FOREIGN[1].replace(b"28800", b"30000")))


def test_the_as_of_date_can_be_changed_and_an_old_source_is_marked(anil):
    anil.upload(roll(PINCH))
    assert "over 12 months old" in anil.press("Update the preview", as_of="2019-01-31")
    assert "over 12 months old" in anil.press("Import as version 1")


def test_a_second_preview_lists_the_findings_that_would_change_and_the_earlier_ones_stay(anil, acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    lease = Lease.objects.of(acquisition).get()
    certificate_for(lease)
    page = anil.upload(roll(PINCH.replace("10000", "10540")))
    assert "Findings that would change: 1" in page
    assert "AGREES file: $10,000.00 CLERICAL -$540.00 file: $10,540.00" in page
    anil.press("Import as version 2")
    drain()
    history = anil.open("file-lease", lease.public_id)
    assert "CLERICAL -$540.00" in history
    assert "AGREES file: $10,000.00" in history
    assert "$10,000.00" in anil.open("file-version", 1)
    assert "$10,540.00" in anil.open("file-changes", 2)
    assert "Changed values: 1" in anil.open("file-versions")


def test_a_preview_that_another_import_has_overtaken_is_drawn_again(anil, acquisition, manager):
    anil.upload(roll(PINCH))
    import_files(acquisition, [roll(PINCH.replace("5000", "5150"))], manager)
    assert "Someone changed the file" in anil.press("Import as version 1")
    assert file_values(acquisition)["base-rent"] == "5150.00"


def test_an_earlier_source_can_be_kept(anil, acquisition, manager):
    source = import_files(acquisition, [roll(PINCH)], manager).sources.get()
    anil.upload(roll("101|Pinch Bakery|5150", header="Suite|Tenant|Monthly Rent", as_of="2026-10-01"))
    anil.press("Update the preview", **{str(source.public_id)[-12:]: "stays"})
    anil.press("Import as version 2")
    assert file_values(acquisition) == {
        "base-rent": "5150.00",
        "security-deposit": "10000.00",
        "lease-expiration": "2030-06-30",
    }


def test_a_manager_is_offered_the_open_cases_at_once(mara, acquisition):
    mara.upload(roll(PINCH))
    assert "is not yes or no" in mara.press(
        "Update the preview", open_landlord_default="stated", value_landlord_default="7"
    )
    mara.press("Update the preview", value_landlord_default="No", open_prepaid_rent="uncompared")
    page = mara.press("Import as version 1")
    assert "Landlord in default under the lease: No, stated by a manager for all suites where" in page
    assert "Prepaid rent held by landlord: left uncompared" in page


def test_an_analyst_cannot_state_a_value_or_use_a_managers_preview(anil, mara, acquisition):
    mara.upload(roll(PINCH))
    assert anil.client.get(mara.path).status_code == 404
    anil.upload(roll(PINCH))
    data = dict(anil.page.forms[-1].form_values()) | {
        "policy-open-landlord-default": "stated",
        "policy-value-landlord-default": "No",
    }
    anil.client.post(anil.path, data | {"store": ""})
    assert "landlord-default" not in file_values(acquisition)


def test_a_manager_can_change_a_rank_later(mara, acquisition, manager):
    import_files(
        acquisition, [roll(PINCH), ("abstract.csv", csv_of("Suite|Tenant|Deposit\n101|Pinch Bakery|9000"))], manager
    )
    mara.open("file-choices")
    assert "$9,000.00 another source: $10,000.00" in mara.press("Save", rank_security_deposit="abstract")


def test_markup_in_a_roll_stays_text_and_its_original_is_only_downloaded(anil, acquisition):
    name = "<img src=x onerror=alert(1)>"
    assert name in anil.upload(roll(f"101|{name}|1200|5000|10000|6/30/2030"))
    assert name in anil.press("Import as version 1")
    assert not anil.page.xpath("//*[@onerror]")
    source = SourceFile.objects.of(acquisition).get()
    response = anil.client.get(reverse("file-source", args=[acquisition.public_id, source.public_id]))
    assert (response["Content-Type"], response["Content-Disposition"][:10]) == (
        "application/octet-stream",
        "attachment",
    )


def test_the_file_can_be_searched_in_a_fixed_number_of_queries(
    anil, acquisition, manager, django_assert_max_num_queries
):
    import_files(acquisition, [roll(PINCH, *(f"{n}|Tenant {n}|1|2|3|1/31/2039" for n in range(200, 240)))], manager)
    with django_assert_max_num_queries(12):
        assert "Tenant 239" in anil.open("file")
    assert "Tenant 239" not in anil.open("file", q="pinch")


def test_a_manager_adds_and_removes_items_and_aliases(mara, acquisition):
    mara.open("catalogue")
    mara.press("Add the ready item", key="monthly-cam", total="monthly-rent")
    mara.press("Add the item", label="Parking stalls", kind="count", words="stalls, parking spaces")
    mara.press("Add the non-answer", entry="Ask counsel")
    mara.press("Declare the alias", spelling="PB Holdings", means="Pinch Bakery")
    assert "cannot mean both" in mara.press("Declare the alias", spelling="PB Holdings", means="Slate Yoga")
    assert 'Removed the item "monthly-cam"' in mara.press("Remove")
    acquisition.refresh_from_db()
    catalogue = acquisition.catalogue
    assert (catalogue.keys[6:], len(catalogue.aliases), catalogue.non_answers[-1]) == (
        ("parking-stalls",),
        1,
        "Ask counsel",
    )


def test_a_value_typed_without_the_choice_that_uses_it_is_not_dropped_in_silence(mara, acquisition, manager):
    mara.upload(roll(PINCH))
    assert "To use this value, choose" in mara.press("Import as version 1", value_landlord_default="No")
    assert not FileVersion.objects.of(acquisition).exists()
    mara.press("Import as version 1", value_landlord_default="")
    mara.open("file-choices")
    assert "To use this value, choose" in mara.press("Save", value_prepaid_rent="0")
    assert "Saved as version 2" in mara.press("Save", open_prepaid_rent="stated")


def test_a_stated_value_can_be_given_up_without_emptying_its_field(mara, acquisition):
    mara.upload(roll(PINCH))
    mara.press("Update the preview", open_prepaid_rent="stated", value_prepaid_rent="0")
    mara.press("Import as version 1")
    mara.open("file-choices")
    assert "Nothing was changed" in mara.press("Save")
    mara.open("file-choices")
    mara.press("Save", open_prepaid_rent="open")
    assert "prepaid-rent" not in file_values(acquisition)


@pytest.mark.parametrize("route", ["overview", "exceptions", "file"])
def test_the_screens_say_why_no_certificate_can_be_clear(mara, acquisition, manager, route):
    import_files(acquisition, [roll(PINCH)], manager)
    assert "No source carries: Prepaid rent held by landlord" in mara.open(route)
    mara.open("file-choices")
    mara.press("Save", open_prepaid_rent="uncompared", open_renewal_options="uncompared")
    assert "No source carries: Landlord in default under the lease." in mara.open(route)
    mara.open("file-choices")
    mara.press("Save", open_landlord_default="uncompared")
    assert "No source carries" not in mara.open(route)


def test_a_changed_date_is_written_as_on_the_other_screens(anil, acquisition, manager):
    import_files(acquisition, [roll(PINCH)], manager)
    preview = anil.upload(roll(PINCH.replace("6/30/2030", "7/31/2031"), as_of="2026-10-01"))
    anil.press("Import as version 2")
    for page in (preview, anil.open("file-changes", 2)):
        assert "Jun 30, 2030Jul 31, 2031" in page
