from certificates.matching.strangers import is_a_name


def test_words_that_break_off_name_no_tenant():
    assert [is_a_name(words) for words in ("STATE OF", "Bank of", "State of Ohio")] == [False, False, True]
