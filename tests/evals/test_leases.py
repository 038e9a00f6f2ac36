import json
from datetime import date

import pytest

from abstracts.folding import fold
from evals.leases import Case, Score, score_leases
from evals.refusal import Unusable
from tests.lease_room import lease
from tests.tagged_leases import filed, plain_text

DAY = date(2026, 6, 15)


def test_a_wrong_value_shown_as_sure_and_a_false_right_each_break_their_bound():
    score = Score()
    values = {"area": "1200", "base-rent": "4000.00", "letter-of-credit": None}
    score.add("bakery", Case(DAY, (), values, frozenset({"allowance"})), fold(filed(lease()), DAY))
    assert [(figure, holds) for _, figure, _, holds in score.measures()] == [
        ("2 of 3 (67%)", False),
        ("1 of 3 (33%)", False),
        ("0 of 3 (0%)", True),
        ("0 of 1 (0%)", False),
        ("1 of 1 (100%)", False),
    ]
    assert score.errors[0] == "bakery base-rent: key 4000.00, read 5000.00"


def test_the_model_finds_the_terms_and_a_right_among_a_long_leases_usual_clauses(tmp_path):
    usual = [
        f"{number}. {heading}. Tenant shall, at its own cost and within {number} days after notice, {duty}."
        for number, (heading, duty) in enumerate(
            [
                ("Repairs", "keep the Premises in good order and replace any broken glass"),
                ("Insurance", "deliver certificates of liability insurance of not less than $2,000,000"),
                ("Liens", "discharge any lien that is filed against the Building for its work"),
            ]
            * 100,
            5,
        )
    ]
    terms, right = plain_text(lease()).split("5. Purchase.")
    (tmp_path / "lease.txt").write_text("\n".join([terms, *usual, "305. Purchase." + right]))
    values = {"area": "1200", "base-rent": "5000.00", "security-deposit": "10000.00", "lease-expiration": "2030-06-30"}
    case = {"as_of": str(DAY), "documents": ["lease.txt"], "values": values, "rights": ["purchase-right"]}
    (tmp_path / "key.json").write_text(json.dumps({"bakery": case}))
    score = score_leases(tmp_path)
    assert (score.errors, score.counts["right"], score.counts["found"]) == ([], 4, 1)


def test_a_key_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "key.json").write_text('{"bakery": {"as_of": "soon"}}')
    with pytest.raises(Unusable, match=r"key\.json cannot be used"):
        score_leases(tmp_path)
