"""Two managers have the same form open, and save one after the other."""

from datetime import date

import pytest

from abstracts.models import Role
from abstracts.selectors import versions_of
from abstracts.services.imports import import_files
from review.models import DeliveryTerms
from tests.factories import MembershipFactory, lease_in
from tests.packets import rent_roll
from tests.pages import fields_of


@pytest.fixture
def one_after_the_other(as_manager, client_of, acquisition):
    colleague = client_of(MembershipFactory(acquisition=acquisition, role=Role.MANAGER).user)

    def save(address, theirs, mine):
        drawn = fields_of(as_manager.get(address), next(iter(mine)))
        assert colleague.post(address, drawn | theirs).status_code == 302
        return as_manager.post(address, drawn | mine)

    return save


def test_settings_keep_both_changes_and_refuse_a_clash(one_after_the_other, url, acquisition):
    one_after_the_other(url("settings"), {"closing_date": "2026-11-02"}, {"lender": "First Bank"})
    clash = one_after_the_other(url("settings"), {"buyer": "Theirs"}, {"buyer": "Mine"})
    acquisition.refresh_from_db()
    assert (acquisition.closing_date, acquisition.lender, acquisition.buyer) == (
        date(2026, 11, 2),
        "First Bank",
        "Theirs",
    )
    assert "Somebody changed this to &quot;Theirs&quot;" in clash.text


def test_terms_keep_both_changes(one_after_the_other, url, acquisition):
    lease, terms = lease_in(acquisition), DeliveryTerms.objects.create(acquisition=acquisition, share=80)
    one_after_the_other(url("terms", terms), {"share": "75", "named": lease.tenant}, {"fresh_days": "30"})
    terms.refresh_from_db()
    assert (terms.share, terms.named_majors.get(), terms.fresh_days) == (75, lease, 30)


def test_the_files_choices_keep_both_changes(one_after_the_other, url, acquisition, manager):
    import_files(acquisition, [("roll.csv", rent_roll())], manager)
    theirs, mine = {"policy-rank-base-rent": "abstract"}, {"policy-rank-security-deposit": "abstract"}
    one_after_the_other(url("file-choices"), theirs, mine)
    assert set(versions_of(acquisition).first().record.policy.ranks) == {"base-rent", "security-deposit"}


def test_a_role_is_not_put_back_from_an_older_page(as_manager, url, analyst):
    member = analyst.memberships.get()
    drawn = fields_of(as_manager.get(url("team")), "initial-role")
    assert drawn["role"] == "analyst"
    as_manager.post(url("set-role", member), drawn | {"role": "viewer"})
    as_manager.post(url("set-role", member), drawn)
    assert analyst.memberships.get().role == Role.VIEWER


def test_a_closing_date_is_not_recorded_over_one_that_was_not_seen(as_manager, url, acquisition):
    lease_in(acquisition)
    DeliveryTerms.objects.create(acquisition=acquisition, share=80)
    drawn = fields_of(as_manager.get(url("coverage")), "initial-closing")
    as_manager.post(url("closing-date"), drawn | {"closing": "2026-11-02"})
    refused = as_manager.post(url("closing-date"), drawn | {"closing": "2026-11-09"}, follow=True)
    assert "Somebody changed this to Nov 2, 2026" in refused.text
    assert refused.context["acquisition"].closing_date == date(2026, 11, 2)
