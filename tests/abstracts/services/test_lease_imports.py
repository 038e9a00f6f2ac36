"""Lease papers as a source of the file, from version to version."""

import hashlib
from datetime import date

import pytest
from django.conf import global_settings
from django.core.files.base import ContentFile
from django.urls import reverse

from abstracts.arranging import Home, Sorting
from abstracts.models import Lease
from abstracts.rent_roll import RollRefused
from abstracts.services import lease_imports
from abstracts.services.imports import OutOfDate, import_files
from abstracts.services.lease_imports import preview_leases
from abstracts.services.lease_papers import papers_in_hand
from abstracts.services.lease_uploads import sort_paper, upload_lease
from abstracts.services.prints import StillReading
from estoppel_site.upkeep.backup import write_backup
from estoppel_site.upkeep.integrity import broken_pins
from evals.benchmarks.harness.desk import Desk
from evals.benchmarks.harness.visitor import Visitor
from foundation.jobs.running import drain
from reading.leases.records import PaperKind
from tests.factories import certificate_for
from tests.lease_room import amendment, import_leases, lease, store_document
from tests.rolls import HEADER, csv_of, roll
from tests.tagged_leases import tagged_pages, tagged_papers

PINCH, SLATE = "101|Pinch Bakery LLC|1200|5000|10000|6/30/2030", "102|Slate Yoga Inc.|900|3000|500|6/30/2031"


def import_roll(acquisition, *rows, dated="2026-09-01", building="Alder Court"):
    text = "\n".join([f"{building} rent roll as of {dated}", HEADER, *rows])
    import_files(acquisition, [(f"{building} {dated}.csv", csv_of(text))], None)


def hold(acquisition, name, markup):
    store_document(acquisition, name, tagged_pages(markup), tagged_papers(markup))


def say(acquisition, name, **said):
    [held] = [each for each in papers_in_hand(acquisition) if each.document.name == name]
    sort_paper(held.document, held.place, Sorting(**said), None)


def home_of(acquisition, tenant):
    return next(each for each in preview_leases(acquisition).homes if each.tenant == tenant)


def file_of(acquisition, suite="101"):
    return Lease.objects.of(acquisition).get(suite_label=suite, in_file=True).extract.lease_file


def term(acquisition, key, suite="101"):
    return file_of(acquisition, suite).abstract.terms[key].value.text


def groups(acquisition):
    leases = preview_leases(acquisition).plan.arrangement.leases
    return sorted((each.abstract.tenant, sorted(paper.source for paper in each.papers)) for each in leases)


def test_the_leases_join_the_roll_and_certificates_are_rechecked_against_them(acquisition):
    import_roll(acquisition, "101|Pinch Bakery LLC|1200|5000||6/30/2030")
    certificate = certificate_for(Lease.objects.of(acquisition).get(), boxes={"security-deposit": "9000.00"})
    import_leases(acquisition, {"a.txt": lease()}, None)
    drain()
    certificate.refresh_from_db()
    [finding] = [each for each in certificate.current_check.record.findings if each.key == "security-deposit"]
    assert (finding.file.value.text, finding.file.is_from_lease, finding.is_exception) == ("10000.00", True, True)
    assert list(broken_pins()) == []


def test_next_weeks_roll_keeps_the_leases_and_folds_them_for_its_own_date(acquisition):
    import_roll(acquisition, PINCH)
    import_leases(acquisition, {"a.txt": lease()}, None)
    assert term(acquisition, "base-rent") == "5000.00"
    hold(acquisition, "not imported.txt", amendment())
    import_roll(acquisition, PINCH, dated="2026-10-08")
    assert (term(acquisition, "base-rent"), term(acquisition, "lease-expiration")) == ("5250.00", "2030-06-30")


def test_the_leases_earlier_rent_is_still_compared_after_more_rolls(acquisition):
    import_leases(acquisition, {"a.txt": lease()}, None)
    for dated in ("2026-10-08", "2026-10-15", "2026-10-15"):
        import_roll(acquisition, PINCH.replace("5000", "5250"), dated=dated)
        rents = [file_of(acquisition).value_on("base-rent", date(2026, month, 20)) for month in (9, 10)]
        assert [(each.value.text, each.is_from_lease) for each in rents] == [("5000.00", True), ("5250.00", False)]


def test_each_lease_is_folded_for_the_date_of_its_own_propertys_roll(acquisition):
    import_roll(acquisition, PINCH)
    import_roll(acquisition, SLATE, dated="2026-11-01", building="Birch Plaza")
    import_leases(acquisition, {"a.txt": lease(), "b.txt": lease("Slate Yoga Inc.", "102")}, None)
    assert [file_of(acquisition, suite).abstract.as_of.month for suite in ("101", "102")] == [9, 11]


def test_a_second_drop_adds_to_the_first(acquisition):
    import_roll(acquisition, PINCH)
    import_leases(acquisition, {"a.txt": lease()}, None)
    import_leases(acquisition, {"late.txt": amendment()}, None)
    assert (term(acquisition, "lease-expiration"), term(acquisition, "security-deposit")) == ("2033-06-30", "10000.00")
    with pytest.raises(RollRefused, match="nothing to import"):
        lease_imports.import_leases(acquisition, None)


def test_with_no_roll_the_leases_are_the_file_and_a_later_roll_takes_them_over(acquisition):
    version = import_leases(acquisition, {"a.txt": lease()}, None, date(2026, 9, 1))
    first = Lease.objects.of(acquisition).get()
    assert (first.tenant, first.monthly_rent, version.as_of) == ("Pinch Bakery LLC", 500_000, date(2026, 9, 1))
    import_roll(acquisition, PINCH.replace("5000", "5100"))
    assert [(each.pk, each.monthly_rent) for each in Lease.objects.of(acquisition)] == [(first.pk, 510_000)]


@pytest.mark.parametrize(("rent", "dated"), [("5000", "2026-09-01"), ("5250", "2026-10-08")])
def test_a_paper_that_is_left_out_leaves_nothing_behind_in_the_next_version(acquisition, rent, dated):
    import_roll(acquisition, PINCH.replace("5000", rent), dated=dated)
    without = file_of(acquisition)
    import_leases(acquisition, {"a.txt": lease()}, None)
    assert file_of(acquisition).rent_steps
    say(acquisition, "a.txt", is_left_out=True)
    lease_imports.import_leases(acquisition, None)
    assert file_of(acquisition) == without


def test_an_amendment_can_be_moved_to_another_tenant(acquisition):
    import_roll(acquisition, PINCH, SLATE)
    for name, markup in {"a.txt": lease(), "b.txt": lease("Slate Yoga Inc.", "102"), "c.txt": amendment()}.items():
        hold(acquisition, name, markup)
    say(acquisition, "c.txt", home=home_of(acquisition, "Slate Yoga Inc."))
    lease_imports.import_leases(acquisition, None)
    assert [term(acquisition, "lease-expiration", suite) for suite in ("101", "102")] == ["2030-06-30", "2033-06-30"]
    assert any("A person filed" in each for each in file_of(acquisition, "102").abstract.notices)


def test_a_lease_moved_to_the_rolls_name_for_its_tenant_takes_its_amendments_along_later_ones_too(acquisition):
    import_roll(acquisition, SLATE)
    hold(acquisition, "a.txt", lease("QRS Holdings LLC", "7"))
    say(acquisition, "a.txt", home=home_of(acquisition, "Slate Yoga Inc."))
    import_leases(acquisition, {"late.txt": amendment("QRS Holdings LLC")}, None)
    assert term(acquisition, "lease-expiration", "102") == "2033-06-30"
    assert 'The papers name the tenant "QRS Holdings LLC".' in file_of(acquisition, "102").abstract.notices


def test_a_paper_can_be_made_a_lease_of_its_own_and_papers_filed_beside_each_other_stay_together(acquisition):
    second = amendment(title="SECOND AMENDMENT TO LEASE", dated="May 5, 2026")
    for name, markup in {"a.txt": lease(), "b.txt": amendment(), "c.txt": second}.items():
        hold(acquisition, name, markup)
    _, b, c = (each.place for each in papers_in_hand(acquisition))
    say(acquisition, "b.txt", home=Home(b))
    assert [papers for _, papers in groups(acquisition)] == [["a.txt", "c.txt"], ["b.txt"]]
    say(acquisition, "c.txt", home=Home(b))
    say(acquisition, "b.txt", home=Home(c))
    assert [papers for _, papers in groups(acquisition)] == [["a.txt"], ["b.txt", "c.txt"]]


def test_a_person_can_say_a_papers_kind(acquisition):
    import_roll(acquisition, PINCH)
    import_leases(acquisition, {"a.txt": lease(), "b.txt": amendment()}, None)
    say(acquisition, "b.txt", kind=PaperKind.OTHER)
    lease_imports.import_leases(acquisition, None)
    assert term(acquisition, "lease-expiration") == "2030-06-30"


def test_only_what_was_previewed_is_imported_and_nothing_while_a_paper_is_unread(acquisition):
    hold(acquisition, "a.txt", lease())
    basis = preview_leases(acquisition).basis
    hold(acquisition, "b.txt", amendment())
    with pytest.raises(OutOfDate):
        lease_imports.import_leases(acquisition, None, basis=basis)
    upload_lease(acquisition, "c.txt", ContentFile(b"It waits for a worker."), None)
    with pytest.raises(StillReading):
        lease_imports.import_leases(acquisition, None)
    assert not Lease.objects.of(acquisition).exists()


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_a_restored_backup_has_its_lease_papers_and_folds_them_for_the_next_roll(
    acquisition, manager, settings, tmp_path
):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # which the other installation has
    manager.email = Visitor.EMAIL
    manager.set_password(Visitor.PASSWORD)
    manager.save()
    import_roll(acquisition, PINCH)
    hold(acquisition, "draft.txt", amendment())
    say(acquisition, "draft.txt", is_left_out=True)
    import_leases(acquisition, {"a.txt": lease()}, None)
    drain()
    write_backup(tmp_path / "backup.zip")
    cited = file_of(acquisition).abstract.terms["security-deposit"].citations[0].document
    with Desk(tmp_path / "other") as desk:
        assert desk.run("restore", tmp_path / "backup.zip").returncode == 0
        desk.serve("--no-worker")
        visitor, home = Visitor.logged_in(desk), reverse("overview", args=[acquisition.public_id])
        visitor.import_roll(home, roll(PINCH, as_of="2026-10-08")[1])
        differences = visitor.get(reverse("lease-differences", args=[acquisition.public_id])).text
        assert "$5,250.00" in differences and "2033" not in differences
        assert "Pinch Bakery LLC" in visitor.get(reverse("lease-page", args=[acquisition.public_id, cited, 1])).text
        original = visitor.get(reverse("lease-original", args=[acquisition.public_id, cited])).content
        assert hashlib.sha256(original).hexdigest() == cited
