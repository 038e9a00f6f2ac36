from dataclasses import replace
from datetime import date, datetime
from itertools import permutations

from certificates.matching import Counted, Version, which_counts
from reading.statements.records import CertificateKind as Kind

EARLY = Version(Kind.RETURN, True, date(2026, 9, 1), "a")
LATE = Version(Kind.RETURN, True, date(2026, 9, 9), "b")
UNDATED = Version(Kind.RETURN, True, None, "c", added_at=datetime(2026, 9, 10))
UNSIGNED = Version(Kind.RETURN, False, date(2026, 9, 20), "d")
SELLER = Version(Kind.SELLER, True, date(2026, 9, 21), "e")
DRAFT = Version(Kind.DRAFT, False, date(2026, 9, 22), "f")


def test_the_latest_signed_return_counts_in_any_order():
    for versions in permutations([EARLY, LATE, UNSIGNED, SELLER, DRAFT]):
        assert which_counts(versions) == Counted(versions.index(LATE))


def test_a_sellers_certificate_stands_in_until_the_tenant_signs():
    assert which_counts([DRAFT, UNSIGNED, SELLER]) == Counted(2)
    assert which_counts([DRAFT, UNSIGNED]) == Counted(1)


def test_a_cover_letter_never_counts():
    assert which_counts([Version(Kind.COVER_LETTER, True, None)]) == Counted(None)


def test_an_undated_rival_or_one_of_the_same_day_leaves_the_order_unclear():
    assert which_counts([UNDATED, LATE]) == Counted(1, (0,))
    assert which_counts([LATE, replace(LATE, fingerprint="a")]) == Counted(0, (1,))
    assert which_counts([UNDATED]) == Counted(0)


def test_a_persons_choice_holds_until_another_rival_arrives():
    chosen = replace(UNDATED, chosen_at=datetime(2026, 9, 11))
    assert which_counts([chosen, LATE]) == Counted(0)
    assert which_counts([chosen, replace(LATE, added_at=datetime(2026, 9, 12))]) == Counted(1, (0,))


def test_where_dates_do_not_decide_the_one_with_a_claim_leads():
    assert which_counts([replace(UNDATED, has_assertion=True), LATE]) == Counted(0, (1,))
