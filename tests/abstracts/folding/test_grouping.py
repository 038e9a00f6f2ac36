import random
from datetime import date

import pytest

from abstracts.folding import fold
from abstracts.folding.grouping import group_papers
from reading.catalogue import default_catalogue
from tests.tagged_leases import SIGNED, filed

QUILLON, BRAMBLE = "Quillon Labs, Inc.", "Bramble Cafe LLC"
MAY, JULY = "May 9, 2021", "July 20, 2018"


def lease(name, tenant=QUILLON, dated=MAY, suite="210", place="Alder Court"):
    return filed(
        "{title.lease:OFFICE LEASE}\n"
        f"This Lease is made {tag('dated', dated)} by Halvern Point LLC, as landlord, and {tag('tenant', tenant)}.\n"
        f"The Premises are Suite {tag('suite', suite)} at {tag('property', place)}, of {{area:2,450}} square feet.\n"
        "The term ends on {end:January 31, 2029}." + SIGNED,
        name,
    )


def later(name, tenant=QUILLON, of=MAY, suite="", dated="March 3, 2023", title="amendment:AMENDMENT", more=""):
    return filed(
        f"{{title.{title}}}\n"
        f"This paper is made {tag('dated', dated)} by Halvern Point LLC and {tag('tenant', tenant)}{more}.\n"
        f"It concerns the lease dated {tag('lease', of)} of Suite {tag('suite', suite)}.\n"
        "The term now ends on {end:January 31, 2031}." + SIGNED,
        name,
    )


def tag(name, words):
    return f"{{{name}:{words}}}" if words else "________"


def grouping(*documents):
    return group_papers([paper for each in documents for paper in each], default_catalogue())


def sorted_out(*documents):
    """Each lease's files, and then those that were not placed."""
    found = grouping(*documents)
    leases = sorted(" ".join(sorted(each.source for each in papers)) for papers in found.leases)
    return leases, sorted(each.filed.source for each in found.unplaced)


def test_a_data_room_is_grouped_by_what_its_papers_say_in_any_order():
    documents = [
        lease("a"),
        lease("b", BRAMBLE, JULY, "300"),
        later("c", "QUILLON LABS INC", of=""),
        later("d", "", of=JULY),
        later("e", "", of="", suite="300", dated="June 1, 2024"),
        later("f", "Oake Dental, P.C.", of="January 5, 2010", suite="110"),
        later("g", "Oake Dental", of="", dated="June 1, 2024"),
    ]
    for seed in range(4):
        random.Random(seed).shuffle(documents)
        assert sorted_out(*documents) == (["a c", "b d e", "f g"], [])


@pytest.mark.parametrize(
    ("original", "amendment"),
    [
        ({}, {"tenant": ""}),
        ({}, {"tenant": "", "of": ""}),
        ({}, {"tenant": "Marsh Holdings"}),
        ({}, {"tenant": "Quillon Laboratories", "of": ""}),
        ({}, {"tenant": "Halvern Point LLC", "of": ""}),
        ({}, {"tenant": "Marsh Holdings", "of": "", "suite": "210"}),
        ({}, {"tenant": "Marsh Holdings", "of": JULY, "more": ", successor to Quillon Labs"}),
        ({}, {"tenant": "Marsh Holdings", "of": "May 20, 2021", "suite": "210"}),
        ({}, {"of": JULY}),
        ({}, {"suite": "900"}),
        ({}, {"tenant": "Marsh Holdings", "suite": "900"}),
        ({}, {"of": JULY, "more": ", who takes Suite {suite.added:900} too"}),
        ({"place": "12 Alder Road"}, {"of": "", "suite": "900", "more": ", who moves to {property:77 Elm Street}"}),
        ({"tenant": "", "dated": "", "suite": ""}, {}),
    ],
)
def test_one_tenants_papers_stay_one_lease_whatever_one_of_them_misses(original, amendment):
    assert sorted_out(lease("a", **original), later("b", **amendment)) == (["a b"], [])


def test_an_assignment_carries_the_lease_to_its_new_tenant():
    assignment = later("c", of="", title="assignment:ASSIGNMENT", more=", in favour of {assignee:Marsh Holdings}")
    documents = lease("a"), lease("b", BRAMBLE, JULY, "300"), later("d", "Marsh Holdings", of="", dated="May 1, 2022")
    assert sorted_out(*documents, assignment) == (["a c d", "b"], [])


@pytest.mark.parametrize("second", [{"suite": "400"}, {"suite": "", "place": "77 Elm Street"}])
def test_one_tenant_may_hold_two_leases(second):
    leases = lease("a", place="12 Alder Road"), lease("b", dated=JULY, **second)
    assert sorted_out(*leases, later("c"), later("d", of=JULY)) == (["a c", "b d"], [])


def test_two_tenants_who_signed_on_one_day_or_held_one_suite_in_turn_have_a_lease_each():
    assert sorted_out(lease("a"), lease("b", BRAMBLE, suite="300"), later("c", BRAMBLE)) == (["a", "b c"], [])
    assert sorted_out(lease("a"), lease("b", BRAMBLE, suite="")) == (["a", "b"], [])
    assert sorted_out(lease("a"), lease("b", BRAMBLE, JULY)) == (["a", "b"], [])


def test_a_paper_that_suits_two_leases_is_not_guessed_and_makes_both_unsure():
    found = grouping(lease("a"), lease("b", dated=JULY, suite="400"), lease("c", BRAMBLE, suite="7"), later("d", of=""))
    assert [each.reason for each in found.unplaced] == [
        "It suits 2 leases alike, and does not say which it belongs to."
    ]
    ends = {each.suites: each.terms["lease-expiration"] for each in found.abstracts(date(2026, 1, 1))}
    assert {suites: end.is_unsure for suites, end in ends.items()} == {("210",): True, ("400",): True, ("7",): False}
    assert {end.value.text for end in ends.values()} == {"2029-01-31"}


def test_a_folder_breaks_a_tie_but_never_outweighs_the_words():
    leases = lease("x/a"), lease("y/b", BRAMBLE, JULY, "300")
    assert sorted_out(*leases, later("y/c", "", of="")) == (["x/a", "y/b y/c"], [])
    assert sorted_out(*leases, later("y/d")) == (["x/a y/d", "y/b"], [])
    assert sorted_out(*leases, later("z/c", "", of="")) == (["x/a", "y/b"], ["z/c"])


def test_a_strangers_amendment_does_not_join_the_only_lease():
    assert sorted_out(lease("a"), later("b", BRAMBLE, of="")) == (["a"], ["b"])
    assert sorted_out(lease("a"), later("b", BRAMBLE, of=JULY)) == (["a", "b"], [])


def test_a_paper_placed_in_spite_of_a_difference_is_said_to_be():
    [abstract] = grouping(lease("a"), later("b", of=JULY)).abstracts(date(2026, 1, 1))
    assert "Amendment (b) is taken as a paper of this lease, though it gives another lease date." in abstract.notices


def test_a_guaranty_is_filed_with_its_lease_and_never_begins_one():
    guaranties = later("b", title="other:GUARANTY"), later("c", BRAMBLE, of=JULY, title="other:GUARANTY")
    assert sorted_out(lease("a"), *guaranties) == (["a b"], ["c"])


@pytest.mark.parametrize(
    ("quillon", "bramble", "unopened", "doubted"),
    [
        ("room/210/a", "room/300/b", "room/210/locked.pdf", [QUILLON]),
        ("room/210/lease/a", "room/300/b", "room/210/amendments/locked.pdf", [QUILLON]),
        ("room/210/a", "room/300/b", "room/400/locked.pdf", []),
        ("room/210/a", "room/300/b", "room/index.pdf", []),
        ("room/210/a", "room/300/b", "Bramble 2nd amd.pdf", [BRAMBLE]),
        ("room/210/a", "room/300/b", "room/210/Bramble.pdf", [QUILLON]),
        ("room/a", "room/b", "room/quillon_amendment.pdf", [QUILLON]),
        ("room/a", "room/b", "room/locked.pdf", [BRAMBLE, QUILLON]),
    ],
)
def test_a_file_that_cannot_be_opened_casts_doubt_on_the_leases_near_it(quillon, bramble, unopened, doubted):
    found = grouping(lease(quillon), lease(bramble, BRAMBLE, JULY, "300")).abstracts(date(2026, 1, 1), [unopened])
    unsure = {each.tenant: end.reason for each in found if (end := each.terms["lease-expiration"]).is_unsure}
    assert unsure == dict.fromkeys(doubted, f"{unopened} could not be read, and may change this lease.")


def test_a_fault_in_one_leases_fold_leaves_it_empty_and_the_others_whole(monkeypatch):
    monkeypatch.setattr(
        "abstracts.folding.grouping.fold", lambda papers, day: 1 / 0 if papers[0].source == "a" else fold(papers, day)
    )
    whole, failed = grouping(lease("a"), lease("b", BRAMBLE, JULY, "300")).abstracts(date(2026, 1, 1))
    assert whole.terms["area"].value.count == 2450
    assert (failed.tenant, failed.suites, failed.chain[0].citation.source) == (QUILLON, ("210",), "a")
    assert all(term.value is None and "ZeroDivisionError" in term.reason for term in failed.terms.values())
