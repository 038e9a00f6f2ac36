from datetime import date

from abstracts.folding.records import Citation, Term
from abstracts.telling_words import telling_words
from reading.intake.pages import Origin, Page
from reading.values import Value


def words(value, *quotes, working=""):
    citations = tuple(Citation("a.pdf", "0", Page(1, each, Origin.PDF).pin(0, len(each))) for each in quotes)
    return [shown for _, shown in telling_words(Term(value, citations, working), 60)]


def test_a_long_clause_is_cut_around_its_figure():
    [shown] = words(Value.of_day(date(2004, 4, 1)), f"{'Lessor leases ' * 20}from April 1, 2004 {'and so on ' * 20}")
    assert "April 1, 2004" in shown and shown[0] == shown[-1] == "…" and len(shown) <= 62


def test_of_a_sum_each_part_is_quoted_and_no_other_clause():
    quotes = "A deposit of $9,000.", "It may fall to $5,000.00.", "A further $1,000.00."
    assert words(Value.of_cents(1_000_000), *quotes, working="$9,000.00 + $1,000.00") == [quotes[0], "", quotes[2]]


def test_where_no_clause_has_the_figure_the_first_is_quoted():
    assert words(Value.of_count(1), "Tenant may renew once.", "As above.") == ["Tenant may renew once.", ""]
