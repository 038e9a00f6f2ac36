"""What holds for the schedule, the summary and the comments on drafts alike."""

import re

import pytest
from click.testing import CliRunner
from django.urls import reverse

from estoppel_site.cli import main
from reading.cap import act_named, breaks_cap
from review.reports.wording import CLOSING_STATEMENT
from review.services import annotations
from tests.deal import SECRETS, all_text, api_client_of, csv_rows, exported, members_of, pdf_text
from tests.disclosing import ALLOWANCE, LETTER, disclosing
from tests.factories import DATA, DEMO, certificate_for, lease_in
from tests.outgoing import DRAFT, pdf_pages, word_text

every_document = pytest.mark.parametrize("kind", ["schedule", "summary", "draft-comments"])


def text_of(data):
    return pdf_text(data) if data.startswith(b"%PDF") else word_text(data)


@every_document
def test_nothing_that_the_team_typed_for_itself_is_in_one_from_the_screen_or_the_api(deal, client_of, manager, kind):
    draft = certificate_for(lease_in(deal.acquisition, "160", "Hazel Hats"), {"base-rent": "1.00"}, **DRAFT)
    annotations.add_note(draft, "base-rent", manager, SECRETS[0])
    annotations.set_follow_up(draft, "base-rent", manager, "counsel", None)
    within, api = [deal.acquisition.public_id], api_client_of(manager)
    on_screen = client_of(manager).post(reverse("exports", args=within), {"format": kind}, follow=True)
    asked = {"format": kind, "with_notes": True}
    made = api.post(reverse("api-exports-list", args=within), asked, content_type="application/json").json()
    for copy in (on_screen, api.get(reverse("api-exports-file", args=[*within, made["id"]]))):
        text = all_text(copy.getvalue())
        assert "Hazel Hats" in text
        assert [secret for secret in (*SECRETS, "counsel") if secret in text] == []


@every_document
def test_none_of_its_own_sentences_does_or_urges_a_forbidden_act(deal, manager, kind):
    disclosing(lease_in(deal.acquisition), ALLOWANCE, LETTER)
    text = text_of(exported(deal.acquisition, manager, kind))
    assert CLOSING_STATEMENT in text
    own = re.sub(r"“[^”]*”", "", text.replace(CLOSING_STATEMENT, ""))
    assert [each for each in re.split(r"[.|/\n]", own) if breaks_cap(each) or act_named(each)] == []


@every_document
def test_users_text_stays_text(acquisition, manager, kind):
    name = '</w:t><w:fldSimple w:instr="DDE"/>#read("x") *&amp;'
    acquisition.name = name
    acquisition.save()
    for suite, more in (("100", {}), ("110", DRAFT)):
        lease = lease_in(acquisition, suite, f"{name}\x0b\u202e\uffff", is_major=True)
        disclosing(lease, ("dispute", f"{name} is owed.", None), **more)
    made = exported(acquisition, manager, kind)
    text = text_of(made).replace("\u200b", "")
    assert text.count(name) >= 3 and "\u202e" not in text
    assert kind == "summary" or b"<w:fldSimple" not in members_of(made)["word/document.xml"]


def compare(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)])


def test_the_command_writes_each_and_only_the_summary_can_be_more_than_an_outsiders(tmp_path):
    outs = [tmp_path / "a.docx", f"summary={tmp_path}/b=c.pdf", f"draft-comments={tmp_path}/d.docx"]
    done = compare("--reader", "columns", DATA / "packet.txt", "--team-copy", *(f"--out={out}" for out in outs))
    assert re.findall(r", (a .*)", done.stderr) == ["a copy for outsiders", "a lender copy", "a copy for outsiders"]
    said = {"a.docx": "Difference: -$540.00", "b=c.pdf": "ESTOPPEL SUMMARY", "d.docx": "No draft is in hand"}
    assert all(words in text_of((tmp_path / name).read_bytes()) for name, words in said.items())
    assert "Review by" not in text_of((tmp_path / "a.docx").read_bytes())


@pytest.mark.parametrize(
    ("outs", "cause"), [(["summary={}/a.docx"], "must end in .pdf"), (["summary={}/a.pdf", "{}/a.pdf"], "two formats")]
)
def test_a_name_that_does_not_fit_its_format_is_bad_usage(tmp_path, outs, cause):
    done = compare(DATA / "packet.txt", *(f"--out={out.format(tmp_path)}" for out in outs))
    assert (done.exit_code, cause in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_on_long_returns_the_first_pages_name_what_stops_a_deal_and_the_schedule_quotes_every_disclosure(tmp_path):
    """With the real reader."""
    heron, names = DEMO / "heron-ridge", ["summary=summary.pdf", "pdf=memo.pdf", "schedule=s.docx", "csv=list.csv"]
    given = ["--file", heron / "rent-roll.csv", "--file", heron / "abstract.csv", "--form", heron / "blank-form.docx"]
    outs = (f"--out={name.replace('=', f'={tmp_path}/')}" for name in names)
    assert compare(*given, heron / "returns", *outs).exit_code == 0
    summary, memo = (pdf_pages((tmp_path / name).read_bytes()) for name in ("summary.pdf", "memo.pdf"))
    assert len(summary) <= 2
    for words in ("petition under Chapter 11", "right of first refusal on any sale", "$237,462.19", "$87,412.19"):
        assert words in summary[0] and words in memo[0]
    schedule = re.sub(r"\[[-+]|[-+]\]", "", word_text((tmp_path / "s.docx").read_bytes()))
    rows = csv_rows((tmp_path / "list.csv").read_bytes())
    quotes = [" ".join(row["Quote"].split()) for row in rows if row["Topic"] and row["Quote"]]
    assert len(quotes) > 20 and [quote for quote in quotes if quote not in schedule] == []
    assert "reader is" not in " ".join([schedule, *summary, *memo])
