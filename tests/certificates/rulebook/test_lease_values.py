from datetime import date

from abstracts.lease_source import combine_with_leases
from certificates.rulebook import recheck
from certificates.rulebook.records import Verdict
from reading.catalogue import default_catalogue
from reading.leases.records import PaperKind
from reading.readers.records import Basis, ItemReading, Reading
from reading.statements.records import Box, BoxState, Header, ItemStatement, NamedAmendment, Statements
from reading.values import Value
from tests.lease_papers import CLAUSE, abstract, link, term

KEY, TWO = "renewal-options", Value.of_count(2)


def checked(papers, **said):
    catalogue = default_catalogue()
    [file] = combine_with_leases([], [papers], catalogue).leases
    statements = Statements(
        1, 1, Header(), items={KEY: ItemStatement(KEY, Box(BoxState.VALUE, TWO, CLAUSE.pin))}, **said
    )
    reading = Reading(reader="local", model="", items={KEY: ItemReading(TWO, Basis.RECORDS, "local", CLAUSE.pin)})
    return recheck(statements, reading, file, catalogue)


def finding(value):
    return next(each for each in checked(abstract(terms={KEY: value})).findings if each.key == KEY)


def test_a_finding_says_when_the_lease_is_what_was_compared():
    found = finding(2)
    assert (found.verdict, found.needs_reading) == (Verdict.AGREES, False)
    assert found.reason == "The certified value is the file's. The file's value is read from the lease papers."


def test_agreement_with_an_unsure_lease_value_is_to_be_read():
    found = finding(term(2, "The clause may mean something else."))
    assert (found.verdict, found.needs_reading, found.citation) == (Verdict.AGREES, True, CLAUSE.pin)
    assert found.reason.endswith("and is unsure. The clause may mean something else.")


def test_a_commencement_letter_in_hand_is_no_amendment_that_the_file_lacks():
    papers = abstract(chain=[link("Commencement Letter", "2021-06-01", PaperKind.COMMENCEMENT)])
    names = ("Commencement Date Agreement", "First Amendment")
    named = [NamedAmendment(name, date(2021, 6, 1), pin=CLAUSE.pin) for name in names]
    assert [len(checked(papers, amendments=(each,)).notes) for each in named] == [0, 1]
