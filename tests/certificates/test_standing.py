from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from certificates.standing import Placing, Standing, Version, latest_draft, standings, without_lease
from reading.statements.records import CERTIFYING
from reading.statements.records import CertificateKind as Kind

EARLY = Version(Kind.RETURN, True, date(2026, 9, 1), ("a", 0))
LATE = Version(Kind.RETURN, True, date(2026, 9, 9), ("b", 0))
UNDATED = Version(Kind.RETURN, True, None, ("c", 0), added_at=datetime(2026, 9, 10))
UNSIGNED = Version(Kind.RETURN, False, date(2026, 9, 20), ("d", 0))
SELLER = Version(Kind.SELLER, True, date(2026, 9, 21), ("e", 0))
DRAFT = Version(Kind.DRAFT, False, date(2026, 9, 22), ("f", 0))
LETTER = Version(Kind.COVER_LETTER, True, None)

COUNTS, OLD, LISTED = Placing(Standing.RETURNED, True), Placing(Standing.SUPERSEDED), Placing(Standing.UNSIGNED)
LEADS, RIVAL = replace(COUNTS, order_unclear=True), replace(OLD, order_unclear=True, is_rival=True)


def test_the_latest_signed_return_counts():
    assert standings([EARLY, LATE, SELLER, DRAFT]) == [OLD, COUNTS, OLD, OLD]


def test_every_later_unsigned_return_stays_listed_and_an_earlier_one_does_not():
    later, earlier = (replace(UNSIGNED, dated=date(2026, 9, day)) for day in (25, 2))
    assert standings([LATE, UNSIGNED, later, earlier]) == [COUNTS, LISTED, LISTED, OLD]


@pytest.mark.parametrize("dated", [None, LATE.dated])
def test_an_unsigned_return_that_may_be_later_stays_listed_if_it_makes_a_claim(dated):
    copy = replace(UNSIGNED, dated=dated)
    assert standings([LATE, copy, replace(copy, has_assertion=True)]) == [COUNTS, OLD, LISTED]


def test_a_sellers_certificate_stands_in_until_the_tenant_signs_and_hides_no_word_of_the_tenants():
    assert standings([DRAFT, UNSIGNED, SELLER]) == [OLD, LISTED, Placing(Standing.SELLER, True)]
    assert standings([DRAFT, UNSIGNED]) == [OLD, Placing(Standing.UNSIGNED, True)]
    assert standings([UNSIGNED, replace(SELLER, signed=False)])[0].counts


def test_a_cover_letter_never_counts():
    assert standings([LETTER]) == [Placing(Standing.COVER_LETTER)]


def test_with_no_lease_nothing_counts():
    alone = [Placing(Standing.UNMATCHED), Placing(Standing.DRAFT), Placing(Standing.COVER_LETTER)]
    assert [without_lease(each) for each in (LATE, DRAFT, LETTER)] == alone


def test_an_undated_rival_or_one_of_the_same_day_leaves_the_order_unclear():
    assert standings([UNDATED, LATE]) == [RIVAL, LEADS]
    assert standings([LATE, replace(LATE, fingerprint=("a", 0))]) == [LEADS, RIVAL]
    assert standings([UNDATED]) == [COUNTS]


def test_a_persons_choice_holds_until_another_rival_arrives():
    chosen = replace(UNDATED, chosen_at=datetime(2026, 9, 11))
    assert standings([chosen, LATE]) == [COUNTS, OLD]
    assert standings([chosen, replace(LATE, added_at=datetime(2026, 9, 12))]) == [RIVAL, LEADS]


def test_where_dates_do_not_decide_the_one_with_a_claim_leads():
    assert standings([replace(UNDATED, has_assertion=True), LATE]) == [LEADS, RIVAL]


def test_returns_are_read_beside_the_latest_draft():
    assert latest_draft([LATE, DRAFT, replace(DRAFT, dated=date(2026, 9, 1))]) == 1
    undated = replace(DRAFT, dated=None)
    assert latest_draft([replace(undated, fingerprint=("a", 0), received_on=date(2026, 9, 2)), undated]) == 0
    assert latest_draft([LATE]) is None


VERSIONS = st.builds(
    Version,
    st.sampled_from(Kind),
    st.booleans(),
    st.none() | st.dates(date(2026, 9, 1), date(2026, 9, 3)),
    st.tuples(st.sampled_from("abcdef"), st.integers(0, 1)),
    has_assertion=st.booleans(),
    exception_count=st.integers(0, 2),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(VERSIONS, max_size=5, unique_by=lambda each: each.fingerprint), st.data())
def test_one_version_counts_and_each_has_the_same_standing_in_any_order(versions, data):
    shuffled = data.draw(st.permutations(versions))
    placings = dict(zip(versions, standings(versions), strict=True))
    assert placings == dict(zip(shuffled, standings(shuffled), strict=True))
    assert sum(each.counts for each in placings.values()) == any(v.kind in (*CERTIFYING, Kind.DRAFT) for v in versions)


DOWN = Version(Kind.BRING_DOWN, True, date(2026, 9, 25), ("g", 0), reaffirms=LATE.dated)


@pytest.mark.parametrize(
    ("paper", "standing"),
    [
        (replace(DOWN, kind=Kind.OTHER_PAPER), Standing.OTHER_PAPER),
        (replace(DOWN, kind=Kind.RETURN, is_kind_unsure=True), Standing.KIND_UNSURE),
        (replace(DOWN, reaffirms=date(2026, 8, 1)), Standing.BRING_DOWN),
    ],
)
def test_a_later_signed_paper_that_is_no_return_displaces_nothing_and_never_counts(paper, standing):
    assert standings([LATE, paper]) == [COUNTS, Placing(standing)]
    assert standings([paper]) == [without_lease(paper)] == [Placing(standing)]


@pytest.mark.parametrize(
    ("changes", "renews"),
    [
        ({}, True),
        ({"reaffirms": None}, True),
        ({"reaffirms": EARLY.dated}, False),
        ({"reaffirms": None, "dated": date(2026, 9, 5)}, False),
        ({"signed": False}, False),
        ({"dated": None}, False),
    ],
)
def test_a_signed_bring_down_renews_only_the_return_that_it_names(changes, renews):
    assert standings([EARLY, LATE, replace(DOWN, **changes)])[2].accompanies is renews


def test_a_bring_down_may_name_an_earlier_bring_down():
    second = replace(DOWN, dated=date(2026, 9, 30), reaffirms=DOWN.dated, fingerprint=("h", 0))
    assert [each.accompanies for each in standings([second, DOWN, LATE])] == [True, True, False]
    assert not standings([second, LATE])[0].accompanies


def test_a_cover_letter_goes_with_the_one_that_counts_unless_it_came_with_another_version():
    covers = [replace(LETTER, came_with=frozenset([each.fingerprint])) for each in (EARLY, LATE, DOWN)]
    placings = standings([*covers, LETTER, EARLY, LATE, DOWN])
    assert [each.accompanies for each in placings[:4]] == [False, True, True, True]


def test_no_return_is_read_beside_a_paper_that_may_not_be_a_draft():
    assert latest_draft([LATE, replace(DRAFT, is_kind_unsure=True)]) is None
