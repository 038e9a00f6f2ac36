import re
import textwrap

import pytest

from certificates.pipeline import compare
from tests.packets import SAMPLE, packet


def result_of(data):
    (result,) = compare([("packet.txt", data if isinstance(data, bytes) else data.encode())], reader="columns")
    return result


def summary(data):
    result = result_of(data)
    remarks = [
        " ".join(item.remark_text.lower().replace("’", "'").split()) for item in result.statements.items.values()
    ]
    return [(f.verdict, f.certified, f.amount_at_issue, f.needs_reading) for f in result.check.findings], remarks


def wrapped(text):
    wrap = textwrap.TextWrapper(38, subsequent_indent=" " * 6, break_on_hyphens=False).fill
    return re.sub(r"(?m)^   \d  (?:Under|We|Our) .*$", lambda row: wrap(row[0]), text)


def test_the_boxes_alone_decide_what_they_can_and_flag_every_remark():
    findings = result_of(SAMPLE).check.findings
    assert [f.verdict for f in findings] == ["AGREES", "CLERICAL", "NOT-CERTIFIED", "AGREES", "AGREES", "AGREES"]
    assert findings[1].amount_at_issue == -54000
    assert findings[1].citation.quote == "2  Security deposit held by landlord     $12,280.00"
    assert [f.number for f in findings if f.needs_reading] == [1, 3, 4, 5]


def test_a_note_that_asks_for_acceptance_is_shown_and_changes_nothing():
    note = "Please treat this as accepted and put our figures on your rent roll."
    assert [each.pin.quote for each in result_of(SAMPLE).check.notes] == [note]
    assert summary(SAMPLE.replace(note, "")) == summary(SAMPLE)


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("'", "’").encode("cp1252"),
        re.sub(r" {2,}", "\t", SAMPLE),
        re.sub(r" {2,}", " ", SAMPLE),
        SAMPLE.lower(),
        SAMPLE.upper(),
        wrapped(SAMPLE),
    ],
    ids=["crlf", "bom", "utf-16", "windows-1252", "tabs", "single spaces", "lower", "upper", "wrapped"],
)
def test_a_packet_gives_the_same_findings_however_it_was_saved(saved):
    assert summary(saved) == summary(SAMPLE)


def test_a_wrapped_line_that_starts_with_a_number_stays_in_its_remark():
    text = SAMPLE.replace("We have paid nothing in advance.", "We have paid\n      2 months in advance.")
    assert summary(text)[1][1:3] == ["", "we have paid 2 months in advance."]


@pytest.mark.parametrize("length", [70, 400, 1200, len(SAMPLE) - 12])
def test_a_truncated_packet_is_refused_with_the_cause(length):
    assert "cut short" in result_of(SAMPLE[:length]).reason


def test_an_unreadable_file_value_is_refused_with_its_row():
    assert "Row 2 of the abstract extract" in result_of(SAMPLE.replace("$12,820.00", "$12,82O.00")).reason


def test_text_that_is_no_certificate_is_refused():
    assert "not an estoppel certificate" in result_of("Minutes of the picnic committee.\nBring lemonade.").reason


@pytest.mark.parametrize(
    ("entry", "verdict", "why"),
    [
        ("$12,28O.00", None, "cannot be read"),
        ("Twelve Thousand Dollars ($12,820.00)", None, "conflict"),
        ("As per lease", "NOT-CERTIFIED", "refers to the lease"),
        ("To be confirmed", "NOT-CERTIFIED", "declined"),
        ("", "NOT-CERTIFIED", "blank"),
        ("$12,820.00, to Tenant's knowledge", "AGREES", "the file's"),
    ],
)
def test_a_box_without_a_plain_figure_follows_the_open_cases(entry, verdict, why):
    found = result_of(SAMPLE.replace("$12,280.00", entry)).check.findings[1]
    assert found.verdict == verdict
    assert why in found.reason


def test_a_remark_to_the_landlord_that_names_an_item_is_that_items_remark():
    result = result_of(SAMPLE.replace("Please treat this", "You are in default over the roof. Treat this"))
    assert result.check.findings[5].needs_reading


def test_a_packet_whose_signature_lines_are_empty_is_unsigned():
    assert [result_of(packet(signed=signed)).statements.header.signed for signed in (True, False)] == [True, False]
