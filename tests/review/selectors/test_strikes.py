from reading.intake.pages import Mark, MarkKind, Origin, Page
from reading.quotes import parts_of

PAGE = Page(1, "Old. The deposit is $3,500 $3,850.", Origin.PDF)
STRIKES = [Mark(MarkKind.STRUCK, 20, 26), Mark(MarkKind.STRUCK, 0, 4)]


def test_what_is_struck_on_the_page_is_struck_in_the_quote():
    assert list(parts_of(PAGE.pin(5, 34), STRIKES)) == [
        ("The deposit is ", False),
        ("$3,500", True),
        (" $3,850.", False),
    ]


def test_a_shortened_quote_says_so():
    assert list(parts_of(PAGE.pin(5, 34), STRIKES, 17)) == [("The deposit is ", False), ("$3", True), ("…", False)]
