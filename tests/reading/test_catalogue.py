import hashlib
from dataclasses import replace

import msgspec
import pytest

from abstracts.catalogue_changes import CatalogueError, extended, load_catalogue
from reading.catalogue import Alias, AliasKind, Catalogue, Item, Total, default_catalogue, ready_items
from reading.names import split_suites, suite_key, tenant_key
from reading.topics import Topic
from reading.values import Kind

SHIPPED = default_catalogue()


def test_the_ready_items_can_all_be_added_and_join_no_total():
    catalogue = extended(SHIPPED, items=ready_items().values())
    assert catalogue.keys[6:] == ("area", "commencement-date", "monthly-cam", "unpaid-allowance")
    assert {item.total for item in catalogue.items[6:]} == {None}
    assert catalogue.version != SHIPPED.version


def test_a_file_adds_items_non_answers_and_aliases():
    catalogue = load_catalogue(b"""
        ready_items = ["area"]
        non_answers = ["Ask counsel"]
        items = [{key = "stalls", label = "Parking Stalls", kind = "count"}]
        aliases = [{kind = "suite", spelling = "Pad A", means = "140", property = "Alder Court"}]
    """)
    assert (catalogue.number("stalls"), catalogue.item("stalls").words) == (8, ("parking stalls",))
    assert catalogue.non_answers[-1] == "Ask counsel"
    assert catalogue.suite_key("PAD-A", "alder court") == catalogue.suite_key("Suite 140")
    assert catalogue.suite_key("Pad A", "Birch Yard") != catalogue.suite_key("140")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("items = [", "cannot be read"),
        ("format = 2", "format 2"),
        ('colour = "red"', "unknown field"),
        ('ready_items = ["roof"]', "not a ready item"),
        ('items = [{key = "a", label = "A", kind = "colour"}]', "colour"),
        ('items = [{key = "a", label = "A", kind = "count", word = ["a"]}]', '"word" is not a field'),
        ('topics = [{key = "a", label = "A", figure = "area"}]', '"figure" is not a field of a topic'),
        ('topics = [{key = "a"}]', "label"),
        ('non_answers = ["None"]', "is a value"),
    ],
)
def test_an_unsound_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(CatalogueError, match=cause):
        load_catalogue(text.encode())


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (Item("Bad Key", "Stalls", Kind.COUNT), "not a key"),
        (Item("base-rent", "Other rent", Kind.MONEY), "already belongs"),
        (Item("suite", "Suite", Kind.COUNT), "reserved"),
        (Item("bond", "Bond", Kind.MONEY, words=("deposit",)), "already belongs"),
        (Item("stalls", "Stalls", Kind.COUNT, Total.BALANCES), "not money"),
        (Item("ok", "Approved by counsel", Kind.YES_NO), "names an act"),
        (Item("approved", "Roof warranty", Kind.YES_NO), "names an act"),
    ],
)
def test_an_unsound_item_is_refused(item, cause):
    with pytest.raises(CatalogueError, match=cause):
        extended(SHIPPED, items=[item])


def test_what_a_tenant_certifies_may_have_the_name_of_an_act():
    item = Item("accepted", "Tenant has accepted the premises", Kind.YES_NO)
    catalogue = extended(SHIPPED, items=[item], topics=[Topic("lease-has-been-amended", "Lease has been amended")])
    assert (catalogue.keys[-1], catalogue.topics[-1].label) == ("accepted", "Lease has been amended")


@pytest.mark.parametrize(
    ("aliases", "cause"),
    [
        ([("tenant", "PB Inc", "Pinch"), ("tenant", "pb, llc", "Slate")], "cannot mean both"),
        ([("suite", "Pad A", "140"), ("suite", "pad-a", "150", "Alder Court")], "cannot mean both"),
        ([("column", "Loyer", "base-rent/annual"), ("column", "LOYER", "security-deposit")], "cannot mean both"),
        ([("tenant", "PB", "Pinch"), ("tenant", "Pinch", "Slate")], "itself an alias"),
        ([("column", "Loyer", "colour")], "cannot hold"),
        ([("suite", "Ste 210", "210")], "already read as"),
    ],
)
def test_one_alias_for_two_things_or_for_nothing_is_refused(aliases, cause):
    with pytest.raises(CatalogueError, match=cause):
        extended(SHIPPED, aliases=[Alias(AliasKind(kind), *rest) for kind, *rest in aliases])


def test_spellings_of_one_suite_or_tenant_need_no_alias():
    assert len({suite_key(text) for text in ("Ste. 210", "#0210", "SUITE 210", "Unit No. 210")}) == 1
    assert suite_key("1-10") != suite_key("110")
    assert tenant_key("The Halvorsen & Pike Co., LLC") == tenant_key("HALVORSEN AND PIKE (t0000490)")


def test_one_cell_can_name_several_suites():
    assert split_suites("210, 215 & 220") == ("210", "215", "220")
    assert split_suites("101-103") == ("101-103", "101", "103")
    assert split_suites("1-101") == ("1-101",)


def test_a_file_adds_a_topic_before_other():
    catalogue = load_catalogue(b'topics = [{key = "signage", label = "Signage", words = ["Pylon  Sign"]}]')
    assert catalogue.all_topics[-2] == Topic("signage", "Signage", words=("pylon sign",))
    assert catalogue.version != SHIPPED.version


def test_a_catalogue_stored_with_no_topics_keeps_its_version():
    data = msgspec.json.encode({"items": SHIPPED.items, "non_answers": ["TBD"], "aliases": [], "format": 1})
    stored = msgspec.json.decode(data, type=Catalogue)
    assert stored.version == replace(stored, topics=()).version == hashlib.sha256(data).hexdigest()[:12]


@pytest.mark.parametrize(
    ("topics", "cause"),
    [
        ([Topic("Bad Key", "Signs")], "not a key"),
        ([Topic("signs", " ")], "needs a label"),
        ([Topic("offset", "Set-off")], 'already belongs to "Credit or offset"'),
        ([Topic("mine", "exclusive USE")], 'already belongs to "Exclusive use"'),
        ([Topic("base-rent", "Signs")], "already belongs"),
        ([Topic("monthly-cam", "Signs")], "reserved for a ready item"),
        ([Topic("bond", "Bond", words=("deposit",))], "already belongs"),
        ([Topic("signs", "Signs"), Topic("pylon", "Pylon", words=("signs",))], 'already belongs to "Signs"'),
        ([Topic("ok", "Approved by counsel")], "names an act"),
        ([Topic("signs", "Signs", meaning="x" * 201)], "at most 200"),
        ([Topic(f"t{number}", f"T{number}") for number in range(41)], "at most 40"),
    ],
)
def test_an_unsound_topic_is_refused(topics, cause):
    with pytest.raises(CatalogueError, match=cause):
        extended(SHIPPED, topics=topics)
