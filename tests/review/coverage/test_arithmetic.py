from datetime import date
from decimal import Decimal
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from review.coverage.arithmetic import Holding, Terms, count_levels, fewest_to_reach, percent_of, stale_days

CLOSING = date(2026, 10, 15)
FRESH, STALE = date(2026, 9, 15), date(2026, 9, 14)
TERMS = Terms(Decimal(75), fresh_days=30, seller_cap=Decimal(10))


def returned(weight, dated=FRESH, **more):
    return Holding(weight, weight, delivered=True, dated=dated, **more)


def counted(holdings, terms=TERMS, closing=CLOSING):
    return [count.counted for count in count_levels(holdings, 1000, terms, closing)]


def test_each_level_asks_more_than_the_one_before():
    holdings = [returned(400, clear=True), returned(200), returned(100, STALE, clear=True), Holding(1, 300)]
    assert counted(holdings) == [700, 600, 400]


def test_an_undated_certificate_is_fresh_only_where_the_terms_set_no_limit():
    assert counted([returned(400, None)]) == [400, 0, 0]
    assert counted([returned(400, None)], Terms(Decimal(75))) == [400, 400, 0]


def test_moving_the_closing_date_makes_a_certificate_stale():
    assert counted([returned(400)], closing=date(2026, 10, 16)) == [400, 0, 0]


def test_business_days_keep_a_certificate_fresh_for_longer():
    assert counted([returned(400, date(2026, 9, 1))], Terms(Decimal(75), 30, business_days=True))[1] == 400
    assert counted([returned(400, date(2026, 8, 31))], Terms(Decimal(75), 30, business_days=True))[1] == 0


def test_the_seller_stands_in_up_to_the_cap_and_never_for_a_major():
    holdings = [
        returned(80, by_seller=True),
        returned(70, by_seller=True),
        returned(500, by_seller=True, is_major=True),
    ]
    count = count_levels(holdings, 1000, TERMS, CLOSING)[0]
    assert (count.seller_offered, count.counted, count.short_by) == (150, 100, 650)
    assert count.majors_lacking == [holdings[2]]


def test_a_share_just_under_the_mark_is_never_rounded_up_to_it():
    assert percent_of(7496, 10000) == Decimal("74.9")
    assert count_levels([], 1001, TERMS, CLOSING)[0].required == 751
    assert percent_of(0, 0) is None


def test_certificates_are_grouped_by_the_first_day_on_which_they_are_stale():
    holdings = [returned(1), returned(2, STALE), returned(3), returned(4, None), Holding(5, 5)]
    days = {day: [each.weight for each in group] for day, group in stale_days(holdings, TERMS).items()}
    assert list(days.items()) == [(date(2026, 10, 15), [2]), (date(2026, 10, 16), [1, 3])]


@settings(deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 400), st.booleans(), st.booleans(), st.booleans()), max_size=7),
    st.integers(1, 100),
    st.integers(0, 40),
)
def test_the_fewest_leases_are_as_few_as_trying_every_choice_finds(leases, share, cap):
    holdings, terms = [Holding(n, *lease) for n, lease in enumerate(leases)], Terms(Decimal(share), None, False, cap)

    def reaches(chosen):
        after = [each._replace(delivered=True, by_seller=False) if each in chosen else each for each in holdings]
        return count_levels(after, 1000, terms, CLOSING)[0].short_by == 0

    sizes = [size for size in range(len(holdings) + 1) if any(map(reaches, combinations(holdings, size)))]
    fewest = fewest_to_reach(count_levels(holdings, 1000, terms, CLOSING)[0])
    assert (None if fewest is None else len(fewest)) == min(sizes, default=None)
    assert fewest is None or reaches(fewest)
