import pytest

from reading.leases.records import Mode, Role, Signing
from tests.tagged_leases import SIGNED, tagged_papers

LEASE = (
    "{title.lease:LEASE}\nDated {dated:May 1, 2020}. The Premises are {area:900} feet, at {monthly:$2,000.00} a month."
)


def kinds(markup):
    return [each.kind for each in tagged_papers(markup)]


def test_a_covers_title_a_blank_exhibit_and_a_title_read_two_ways_open_no_other_paper():
    exhibit = "\n{title.commencement:COMMENCEMENT LETTER}\nThe Term began on ________."
    assert kinds("{title.other:{title.lease:LEASE}}\n" + LEASE + SIGNED + exhibit)[1:] == []
    assert kinds("Oake LLC\n{title.lease:OFFICE LEASE}\n" + LEASE + SIGNED + exhibit) == ["lease"]


def test_a_title_with_no_terms_under_it_is_no_lease():
    assert kinds("{title.lease:LEASE}\nPlease find the lease in the other folder.") == ["other"]


def test_a_signed_letter_with_no_title_is_what_it_does():
    opening = "Dear Ms Marsh:\nWe write about the lease of {lease:May 1, 2020}. "
    assert kinds(opening + "The keys were handed over, and it began on {start:June 1, 2020}.\n/s/ R. Oake") == [
        "commencement"
    ]
    assert kinds(opening + "The lobby will be painted next week.\n/s/ R. Oake") == ["other"]


@pytest.mark.parametrize(
    ("closing", "signing"),
    [
        ("By: /s/ R. Oake", Signing.SIGNED),
        ("By: ________", Signing.UNSIGNED),
        ("By:\n\n________________", Signing.UNSIGNED),
        ("R. Oake, Manager", Signing.UNSEEN),
    ],
)
def test_a_paper_is_unsigned_only_where_its_lines_to_sign_are_empty(closing, signing):
    assert tagged_papers(f"{LEASE}\n{closing}")[0].signing is signing


def test_a_figure_in_the_recitals_is_past_however_it_was_read():
    [paper] = tagged_papers(
        "{title.amendment:THIRD AMENDMENT}\nWHEREAS, the First Amendment added {area.added:300} feet, and the Term was "
        "extended to {end:May 31, 2024};\nWHEREAS, Tenant wishes to add {area.added:500} feet;\n"
        "NOW, THEREFORE, the Term ends on {end:May 31, 2029}."
    )
    assert [each.words for each in paper.of(Role.END, Mode.WAS)] == ["May 31, 2024"]
    assert [each.words for each in paper.of(Role.END)] == ["May 31, 2029"]
    assert [each.words for each in paper.of(Role.AREA, Mode.ADDED)] == ["500"]


def test_words_that_differ_from_their_digits_are_in_doubt():
    [paper] = tagged_papers(LEASE + " The deposit is {deposit:Two Thousand Dollars ($3,000.00)}.")
    assert paper.of(Role.DEPOSIT)[0].probability == 0.5
