import random

import pytest

from abstracts.rent_roll.sheets import open_sheets
from foundation.text import NotText, decode
from reading.intake import read_pages
from tests.factories import DATA

PACKET = (DATA / "packet.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("words", ["Peña", "José", "Joe’s", "It isn’t paid", "São João", "§ 4", "Élan"])
def test_one_accent_among_english_words_is_kept(words, encoding):
    assert decode(f"{PACKET}{words}".encode(encoding)) == PACKET + words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac-roman"])
def test_a_return_and_a_rent_roll_spell_a_name_alike(encoding):
    data = "Suite,Tenant,Rent\n100,Joe’s,1200.00\n110,Acme LLC,900.00\n".encode(encoding)
    assert open_sheets("a.csv", data)[0].rows[1][1] == "Joe’s"
    assert "Joe’s" in read_pages("a.txt", data)[0].text


def test_noise_is_not_text():
    with pytest.raises(NotText):
        decode(random.Random(1).randbytes(4000))
