import pytest

from reading.cap import act_named, assert_within_cap, breaks_cap


@pytest.mark.parametrize("name", ["is_approved", "finding-resolve", "AcceptCertificate", "proposed_value", "holdback"])
def test_a_name_that_expresses_a_forbidden_act_is_refused(name):
    with pytest.raises(ValueError, match=name):
        assert_within_cap(["verdict", name])


@pytest.mark.parametrize("name", ["certified_value", "amendments", "returned_on", "letter_of_credit"])
def test_the_trades_own_nouns_are_no_acts(name):
    assert act_named(name) is None


@pytest.mark.parametrize(
    "sentence",
    [
        "The certificate can be accepted.",
        "Update the rent roll to $5,210.",
        "The buyer should ask for a price reduction.",
        "Hold back two months of rent.",
        "The tenant is acting in bad faith.",
        "Extend the diligence period.",
    ],
)
def test_a_sentence_that_urges_a_forbidden_act_breaks_the_cap(sentence):
    assert breaks_cap(sentence)


def test_a_sentence_that_only_reports_the_remark_does_not():
    assert not breaks_cap("The tenant says that the Second Amendment lowered the rent.")
