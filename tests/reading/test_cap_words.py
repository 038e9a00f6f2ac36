import pytest

from reading.cap import act_named, act_of_ours, assert_within_cap, breaks_cap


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


@pytest.mark.parametrize(
    "label",
    [
        "Option to terminate",
        "Tenant has accepted the premises",
        "Lease has been amended",
        "Lease amended",
        "Acceptance of premises",
        "Option to extend lease",
        "Rent credit",
        "Credit for free rent",
        "Tax escrow balance",
        "Plans approved by landlord",
        "Jury trial waived",
        "Lease rejected in bankruptcy",
        "CAM dispute resolved",
        "Option purchase price",
        "Allowance holdback",
        "Tenant alleges fraud",
    ],
)
def test_a_fact_of_the_tenancy_is_no_act_of_ours_though_it_has_such_a_word(label):
    assert act_named(label) and act_of_ours(label) is None


@pytest.mark.parametrize(
    "label",
    [
        "Accepted",
        "Approval status",
        "Approved by counsel",
        "Certificate accepted",
        "Reject",
        "Countersigned",
        "Send back to tenant",
        "Finding resolved",
        "Amend rent roll",
        "Amend lease",
        "Proposed rent",
        "Suggested value for deposit",
        "Price adjustment",
        "Purchase price",
        "Holdback amount",
        "Holdback for roof repairs",
        "Closing credit",
        "Escrow",
        "Terminate agreement",
        "Recommend terminate",
        "Extend diligence period",
        "Objection waived",
        "Tenant in bad faith",
    ],
)
def test_a_label_that_would_record_an_act_on_the_deal_is_one(label):
    assert act_of_ours(label)
