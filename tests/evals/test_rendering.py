import time

import pytest

from evals.rendering import MEDIA, printed_text, render
from reading.intake import read_pages

TEXT = """# CERTIFICATE

Rent is ~~$900~~ <<$800>> for __R&D <Labs>__, and the deposit is $________.

| Item | Entry |
| Default | [X] Yes [ ] No |
| Options | |
---
Signed."""
PRINTED = [
    "CERTIFICATE\nRent is $900 $800 for R&D <Labs>, and the deposit is $________.\n"
    "Item\tEntry\nDefault\t[X] Yes [ ] No\nOptions\t",
    "Signed.",
]


def test_the_printed_text_has_no_markup():
    assert printed_text(TEXT) == "\n".join(PRINTED)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("medium", ["pdf", "docx"])
def test_what_is_drawn_reads_back(medium, seed):
    pages = read_pages("a", render(TEXT, medium, seed))
    assert [page.text.split("\nPage ")[0].rstrip("\t") for page in pages] == [text.rstrip("\t") for text in PRINTED]


@pytest.mark.parametrize("medium", MEDIA)
def test_the_bytes_depend_on_the_seed_and_not_on_the_clock(medium, monkeypatch):
    first = render("Rent is $900.", medium, 1)
    later = time.time() + 100_000
    monkeypatch.setattr(time, "time", lambda: later)
    assert render("Rent is $900.", medium, 1) == first != render("Rent is $900.", medium, 5)


def test_an_unknown_medium_is_named():
    with pytest.raises(ValueError, match="'fax'"):
        render(TEXT, "fax")
