import pytest

from abstracts.catalogue_changes import extended
from certificates.pipeline import compare
from certificates.rulebook import recheck
from foundation.records.stored import dump, load
from reading import readers
from reading.catalogue import default_catalogue
from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.readers import succession
from reading.readers.columns import read_columns
from reading.readers.hosted import reader as hosted
from reading.readers.hosted.disclosures import UNQUOTED
from reading.readers.hosted.prompt import DISCLOSURES
from reading.readers.records import Reading
from reading.statements.records import Box, BoxState, Header, ItemStatement, Note, Statements
from reading.topics import Topic
from reading.values import Value
from tests.model_server import PLAIN_PACKET, TRUE_REPLY, answer, completion, disclosing

CATALOGUE = default_catalogue()
WITH_SIGNS = extended(CATALOGUE, topics=[Topic("signage", "Signage", words=("pylon",), meaning="it may put up a sign")])
OWED = "All credits have been given, except $22,500.00 of the improvement allowance."
PAGE = Page(1, f"Tenant occupies the whole of the Premises. {OWED} The deposit is $900.00.", Origin.PDF)
OWED_PIN = PAGE.pin(PAGE.text.index(OWED), PAGE.text.index(OWED) + len(OWED))
SUM = Value.of_cents(2_250_000)


@pytest.fixture(autouse=True)
def local_reader_that_takes_the_boxes(monkeypatch):
    monkeypatch.setattr(hosted, "read_locally", lambda statements, *_: read_columns(statements))


@pytest.fixture
def read(endpoint):
    def statements_and_reading(reply, *pages, local=(), catalogue=CATALOGUE):
        endpoint.will_say(completion({key: answer("") for key in catalogue.keys} | reply))
        items = {key: ItemStatement(key, Box(BoxState.NOT_STATED)) for key in catalogue.keys}
        statements = Statements(1, len(pages), Header(), items, notes=local)
        return statements, readers.read(statements, pages, catalogue, "openai")

    return statements_and_reading


@pytest.fixture
def check(read):
    return lambda *given, **more: recheck(*read(*given, **more), None, more.get("catalogue", CATALOGUE))


def listed(check):
    return [(note.topic, note.amount) for note in check.notes]


def marked(text, words, kind):
    return Page(1, text, Origin.PDF, (Mark(kind, text.index(words), text.index(words) + len(words)),))


def test_a_disclosure_is_widened_to_its_sentence_and_has_its_topic_and_sum(check):
    found = check(disclosing(("allowance", "of the improvement allowance", "22500.00")), PAGE)
    assert (found.notes, found.notices) == ((Note(OWED_PIN, True, "allowance", SUM),), ())


@pytest.mark.parametrize("written", ["900.00", "45000.00", "0", "a lot", "-22500.00", None, ["22500.00"]])
def test_a_sum_that_code_does_not_find_in_the_quote_is_left_off(check, written):
    assert listed(check(disclosing(("allowance", OWED, written)), PAGE)) == [("allowance", None)]


@pytest.mark.parametrize("topic", ["reject-this", "area", "", None])
def test_a_topic_that_was_not_offered_is_other(check, topic):
    assert listed(check(disclosing((topic, OWED)), PAGE)) == [("other", None)]


@pytest.mark.parametrize(
    ("reply", "page"),
    [
        (disclosing(("allowance", "Landlord owes the allowance.")), PAGE),
        (disclosing(("allowance", "")), PAGE),
        (disclosing(("allowance", ",")), PAGE),
        ({DISCLOSURES: "There is an unpaid allowance."}, PAGE),
        (disclosing(("allowance", OWED)), marked(PAGE.text, OWED, MarkKind.HIDDEN)),
        (disclosing(("allowance", OWED)), marked(PAGE.text, OWED, MarkKind.STRUCK)),
        (disclosing(("allowance", f"~~{OWED}~~")), marked(PAGE.text, OWED, MarkKind.STRUCK)),
    ],
)
def test_words_that_do_not_stand_in_the_document_are_set_aside_and_a_person_is_told(check, reply, page):
    found = check(reply, page)
    assert (found.notes, found.notices, found.needs_reading) == ((), (UNQUOTED,), True)


@pytest.mark.parametrize(("written", "amount"), [("9000.00", None), ("22500.00", SUM)])
def test_of_a_corrected_sum_only_the_standing_figure_counts(check, written, amount):
    page = marked("Landlord owes $9,000.00 $22,500.00 for the fit-out.", "$9,000.00", MarkKind.STRUCK)
    reply = disclosing(("allowance", "Landlord owes ~~$9,000.00~~ $22,500.00", written))
    assert listed(check(reply, page)) == [("allowance", amount)]


def test_a_sentence_is_whole_across_a_page_break_and_a_wrapped_line(check):
    first = Page(
        1,
        "Every credit that was due to Tenant has been given,\nexcept that Landlord has yet to pay the whole sum of",
        Origin.PLAIN,
    )
    second = Page(2, "$22,500.00 for improvements. Tenant occupies the whole of the Premises.", Origin.PLAIN)
    [note] = check(disclosing(("allowance", "has yet to pay", "22500.00")), first, second).notes
    assert (note.quote, note.amount) == (f"{first.text} $22,500.00 for improvements.", SUM)
    assert second.holds(note.continued[0])


@pytest.mark.parametrize("reply", [{}, disclosing(), {DISCLOSURES: None}])
def test_a_reply_with_no_disclosures_removes_none(check, reply):
    local = (Note(OWED_PIN, topic="allowance"),)
    found = check(reply, PAGE, local=local)
    assert (found.notes, found.notices) == (local, ())


@pytest.mark.parametrize(
    ("local", "said", "expected"),
    [
        (("allowance", SUM), [("allowance", OWED, "22500")], [("allowance", SUM)]),
        (("allowance", SUM), [("allowance", OWED)], [("allowance", SUM)]),
        (("allowance", None), [("allowance", OWED, "22500")], [("allowance", SUM)]),
        (("allowance", SUM), [("other", OWED)], [("allowance", SUM)]),
        (("offset", SUM), [("allowance", OWED, "22500")], [("offset", SUM), ("allowance", None)]),
        (None, [("other", OWED), ("allowance", "All credits"), ("allowance", OWED, "22500")], [("allowance", SUM)]),
    ],
)
def test_no_row_and_no_sum_is_doubled(check, local, said, expected):
    notes = (Note(OWED_PIN, True, *local),) if local else ()
    assert listed(check(disclosing(*said), PAGE, local=notes)) == expected


def test_a_teams_topic_is_offered_with_its_meaning_and_is_other_once_removed(endpoint, read):
    page = Page(1, "Tenant was promised the top panel by the road.", Origin.PDF)
    statements, reading = read(disclosing(("signage", page.text)), page, catalogue=WITH_SIGNS)
    [request] = endpoint.requests
    schema = request["response_format"]["json_schema"]["schema"]["properties"][DISCLOSURES]
    offered = set(schema["items"]["properties"]["topic"]["enum"])
    assert offered == {topic.key for topic in WITH_SIGNS.all_topics} - {"area", "commencement"}
    assert '"signage": it may put up a sign (pylon)' in request["messages"][0]["content"]
    assert listed(recheck(statements, reading, None, WITH_SIGNS)) == [("signage", None)]
    assert listed(recheck(statements, reading, None, CATALOGUE)) == [("other", None)]


def test_they_come_from_the_cache_and_outlast_storage_and_a_renewal(endpoint, read):
    reply = disclosing(("allowance", OWED, "22500.00"), ("offset", "Not there."))
    read(reply, PAGE)
    statements, cached = read(reply, PAGE)
    renewed = succession.with_hosted_answers(read_columns(statements), load(dump(cached), Reading))
    found = recheck(statements, renewed, None, CATALOGUE)
    assert (listed(found), found.notices, len(endpoint.requests)) == ([("allowance", SUM)], (UNQUOTED,), 1)


def test_a_packets_extract_cannot_be_quoted(endpoint):
    endpoint.will_say(completion(TRUE_REPLY | disclosing(("offset", "$12,820.00", "12820.00"))))
    [compared] = compare([("packet.txt", PLAIN_PACKET.encode())], reader="openai")
    assert "$12,820.00" in PLAIN_PACKET
    assert (compared.reading.notes, compared.reading.notices) == ((), (UNQUOTED,))
