import json

import msgspec
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from certificates.interchange import certificate_json
from estoppel_site.cli import main
from evals.answers import Citation, NoteAnswer, NoticeAnswer
from evals.keys import KeyDisclosure, KeyItem
from evals.published import BUILDINGS
from evals.scoring.disclosures import holds
from evals.sources import building_set, folder_set
from tests.evals.samples import ABATED, AGREEING, ASSERTED, QUIET, REMARK, answer, case, counts, metrics
from tests.factories import DATA

WORDS = "except $22,500.00 of the improvement allowance"
SENTENCE = f"All credits have been given, {WORDS}."
OWED = KeyDisclosure("allowance", WORDS, also=("offset",), amount="22500.00")
KEY = [case(QUIET, disclosures=(OWED,), must_flag=True)]
NOTE = NoteAnswer(SENTENCE, True, "allowance", "22500.00")
GREETING = NoteAnswer("Happy holidays to you all", True, "other")


def noting(*notes, item=AGREEING, **changes):
    return answer(item, **{"notes": notes, "needs_reading": any(note.needs_reading for note in notes)} | changes)


@pytest.mark.parametrize(
    ("given", "listed", "named", "sums_right", "lost"),
    [
        (noting(NOTE), 1, 1, 1, 0),
        (noting(replace(NOTE, topic="offset")), 1, 1, 1, 0),
        (noting(replace(NOTE, amount="2250.00")), 1, 1, 0, 0),
        (noting(replace(NOTE, amount=None)), 1, 1, 0, 0),
        (noting(replace(NOTE, topic="exclusive")), 1, 0, 0, 0),
        (noting(NoteAnswer(SENTENCE, True)), 1, 0, 0, 0),
        (noting(notices=(NoticeAnswer(Citation(SENTENCE), True),), needs_reading=True), 1, 0, 0, 0),
        (noting(item=replace(ASSERTED, citation=Citation(SENTENCE))), 1, 0, 0, 1),
        (noting(item=replace(AGREEING, citation=Citation(SENTENCE))), 0, 0, 0, 1),
        (noting(replace(NOTE, needs_reading=False)), 0, 0, 0, 1),
        (noting(replace(GREETING, topic="allowance", amount="22500.00")), 0, 0, 0, 0),
        (noting(source="another.txt"), 0, 0, 0, 0),
    ],
)
def test_a_disclosure_is_listed_then_named_then_summed(given, listed, named, sums_right, lost):
    found = counts(KEY, [given])
    assert [found[name] for name in ("listed", "named", "sums_right", "lost")] == [listed, named, sums_right, lost]


@pytest.mark.parametrize(
    ("row", "counts"),
    [
        ("A, b; c d e f g.", True),
        ("a b c d e f", False),
        ("a b c X e f g X i j", True),
        ("j i h g f e d c b a", False),
        ("a x b x c x d x e x f x g x h x i x j", False),
        ("a b c d e f g h i j" + " x" * 110, True),
        ("a b c d e f g h i j" + " x" * 111, False),
    ],
)
def test_a_row_must_be_short_and_hold_most_of_the_words_in_order(row, counts):
    assert holds(row, "a b c d e f g h i j") is counts


def test_a_row_is_needless_unless_it_is_a_disclosure_a_differing_item_or_on_an_allowed_topic():
    key = [case(ABATED, disclosures=(OWED,), allowed=("parking",)), case(QUIET, "b.txt", disclosures=())]
    harmless = (NOTE, NoteAnswer(REMARK, True), NoteAnswer("We have six spaces", True, "parking"))
    given = [noting(*harmless, GREETING, item=ASSERTED), noting(replace(GREETING, needs_reading=False), source="b.txt")]
    assert metrics(key, given)["needless_rows"].value == 0.5


def test_only_a_disclosure_that_states_a_sum_counts_toward_sums():
    key = [case(QUIET, disclosures=(OWED, KeyDisclosure("exclusive", "no other bakery")))]
    found = metrics(key, [noting(NOTE)])
    assert (found["listed"].of, found["sums_right"].of) == (2, 1)


@pytest.mark.parametrize(
    ("changes", "is_clean"),
    [
        ({"disclosures": ()}, True),
        ({}, False),
        ({"disclosures": (OWED,)}, False),
        ({"disclosures": (), "allowed": ("parking",)}, False),
    ],
)
def test_an_item_that_the_form_never_asks_for_leaves_a_return_clean(changes, is_clean):
    key = [case(KeyItem("6410.00", None, "records"), **changes)]
    assert counts(key, [noting(GREETING)]).get("clean_flagged") == (1 if is_clean else None)


def test_a_cover_letters_notes_count_with_the_return_and_another_tenants_do_not():
    letter, signed = noting(NOTE, item=ASSERTED, kind="cover-letter", part="body"), noting(part="signed.pdf")
    found = counts(KEY, [signed, letter])
    assert (found["right"], found["named"], found["lost"]) == (1, 1, 0)
    assert counts(KEY, [signed, replace(letter, suite="310")])["lost"] == 1


def test_nothing_is_measured_where_the_key_has_no_disclosures_or_the_run_kept_no_notes():
    for found in (metrics([case(QUIET)], [noting(GREETING)]), metrics(KEY, [answer(AGREEING)])):
        assert not {"listed", "lost", "needless_rows"} & found.keys()


@pytest.mark.parametrize("fields", [{"quote": "...", "amount": None}, {"quote": WORDS, "amount": "$22,500"}])
def test_a_disclosure_that_could_never_be_matched_is_refused(fields):
    with pytest.raises(msgspec.ValidationError, match="should"):
        msgspec.convert({"topic": "allowance"} | fields, KeyDisclosure)


def test_the_command_reads_topics_and_sums_lists_errors_and_holds_gates(tmp_path, estoppel_eval, monkeypatch):
    notes = msgspec.to_builtins([replace(NOTE, amount="225.00"), GREETING])
    monkeypatch.setattr("evals.asking.certificate_json", lambda each: certificate_json(each) | {"notes": notes})
    (tmp_path / "packet.txt").write_bytes((DATA / "packet.txt").read_bytes())
    line = {"source": "packet.txt", "items": {}, "disclosures": [OWED, KeyDisclosure("exclusive", "no other bakery")]}
    (tmp_path / "key.jsonl").write_bytes(msgspec.json.encode(line))
    gates = [{"metric": "named", "at_least": 0.5}, {"metric": "needless_rows", "at_most": 0.5}]
    (tmp_path / "gates.json").write_text(json.dumps({"format": 1, "gates": gates}))
    options = ("--reader", "columns", "--errors", "--format", "json", "--gates", tmp_path / "gates.json")
    result = estoppel_eval("folder", tmp_path, *options)
    (run,) = json.loads(result.stdout)["runs"]
    assert (result.exit_code, run["standings"]) == (1, {"named": "satisfied", "needless_rows": "opposed"})
    assert run["errors"] == [
        f'packet.txt: allowance: key 22500.00, got 225.00: "{WORDS}"',
        'packet.txt: exclusive: NOT LISTED: "no other bakery"',
        'packet.txt: needless row: "Happy holidays to you all"',
    ]
    again = estoppel_eval("show", run["heading"]["id"], "--errors", "--format", "json")
    assert json.loads(again.stdout)["runs"] == [run]


def test_a_buildings_disclosures_reach_its_key_and_its_area_and_commencement_the_roll(tmp_path):
    path = tmp_path / "one.jsonl"
    path.write_text((BUILDINGS / "canal-works.jsonl").read_text(encoding="utf-8").splitlines()[2], encoding="utf-8")
    building = building_set(path)
    (tmp_path / "roll.csv").write_bytes(building.rolls[0][1])
    options = ["extract", "--format", "json", "--item", "commencement-date", str(tmp_path / "roll.csv")]
    (lease,) = json.loads(CliRunner().invoke(main, options).stdout)["suites"]
    assert [(each.topic, each.amount) for each in building.key[0].disclosures] == [("expenses", "1940.00")]
    assert (lease["area"], lease["values"]["commencement-date"]) == ("1725", "2020-03-01")


def test_a_folders_abstract_is_a_second_source_unless_the_file_is_named(tmp_path):
    for name in ("a.txt", "abstract.csv", "rent-roll.csv"):
        (tmp_path / name).touch()
    (tmp_path / "key.jsonl").write_text('{"source": "a.txt", "items": {}}')
    assert [name for name, _ in folder_set(tmp_path).rolls] == ["rent-roll.csv", "abstract.csv"]
    assert [name for name, _ in folder_set(tmp_path, rolls=[tmp_path / "a.txt"]).rolls] == ["a.txt"]
