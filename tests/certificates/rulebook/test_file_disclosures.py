from dataclasses import replace
from datetime import date

import pytest

from abstracts.lease_file import LeaseFile
from certificates.rulebook import recheck
from reading.catalogue import default_catalogue, ready_items
from reading.intake.pages import Pin
from reading.statements.records import Header, NamedAmendment, Particular, Statements
from reading.values import Value
from reading.values.amendment import Amendment

PIN = Pin(1, 0, 5, "", "words")
FILE = LeaseFile(
    "Mill", ("410",), "Alder", area=2200, commenced=date(2022, 3, 1), amendments=(Amendment("First Amendment"),)
)


def topics(file=FILE, catalogue=None, **said):
    check = recheck(Statements(1, 1, Header(), **said), None, file, catalogue or default_catalogue())
    return [(note.topic, note.filed and note.filed.text) for note in check.notes]


def areas(*counts):
    return tuple(Particular("area", Value.of_count(count), PIN) for count in counts)


@pytest.mark.parametrize(
    ("stated", "expected"), [((1870,), [("area", "2200")]), ((2200,), []), ((1500, 700), []), ((), [])]
)
def test_another_area_than_the_files_is_a_disclosure(stated, expected):
    assert topics(particulars=areas(*stated)) == expected


def test_with_no_file_value_or_with_a_finding_of_its_own_it_is_none():
    with_item = replace(default_catalogue(), items=(*default_catalogue().items, ready_items()["area"]))
    assert topics(replace(FILE, area=None), particulars=areas(1870)) == []
    assert topics(catalogue=with_item, particulars=areas(1870)) == []


def test_another_commencement_than_the_files_is_a_disclosure():
    stated = (Particular("commencement", Value.of_day(date(2022, 4, 15)), PIN),)
    assert topics(particulars=stated) == [("commencement", "2022-03-01")]


def test_an_amendment_is_a_disclosure_only_where_the_files_list_lacks_it():
    first, second = (NamedAmendment(f"{number} Amendment", pin=PIN) for number in ("First", "Second"))
    assert topics(amendments=(first,)) == []
    assert topics(amendments=(first, second)) == [("amendment", None)]
    assert topics(replace(FILE, amendments=None), amendments=(second,)) == []
