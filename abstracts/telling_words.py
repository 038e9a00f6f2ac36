"""Where there is no room for all of a term's clauses: the words that hold its figures."""

import re

from abstracts.folding.records import Citation, Term

_FIGURE = re.compile(r"\d[\d,.]+\d")


def telling_words(term: Term, most: int) -> list[tuple[Citation, str]]:
    """Each citation with at most so many letters of its quote, or with none where only other clauses hold a figure."""
    said = f"{term.value.display if term.value else ''} {term.working} {term.reason}"
    wanted = [_plain(each) for each in _FIGURE.findall(said)]
    quotes = [" ".join(each.pin.quote.split()) for each in term.citations]
    ends = [_end_of_figure(quote, wanted) for quote in quotes]
    return [
        (citation, _around(quote, end, most) if end or not (number or any(ends)) else "")
        for number, (citation, quote, end) in enumerate(zip(term.citations, quotes, ends, strict=True))
    ]


def _plain(figure: str) -> str:
    return figure.replace(",", "").removesuffix(".00")


def _end_of_figure(quote: str, wanted: list[str]) -> int:
    """Of the first one wanted, which is the value itself. Nought if it has none."""
    found = {_plain(each[0]): each.end() for each in reversed(list(_FIGURE.finditer(quote)))}
    return next((found[each] for each in wanted if each in found), 0)


def _around(quote: str, end: int, most: int) -> str:
    start = max(0, min(end + most // 4, len(quote)) - most)
    words = quote[start : start + most]
    words = f"…{words.partition(' ')[2]}" if start else words
    return f"{words.rsplit(' ', 1)[0]}…" if start + most < len(quote) else words
