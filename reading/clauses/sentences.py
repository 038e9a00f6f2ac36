"""Where the sentences of a paragraph begin and end."""

import re

_ABBREVIATIONS = frozenset(
    re.findall(
        r"\w+",
        "no nos inc co corp ltd mr mrs ms dr st ste sq ft sec art para par amdt approx est mo mos yr yrs eff exp vs "
        "jan feb mar apr jun jul aug sep sept oct nov dec attn dept bldg ave rd blvd jr sr esq min max pd dep amt",
    )
)
_BREAK = re.compile(r"(?P<word>[\w.]*)(?:\.[\"”')]*|!)\s+(?=[\"“(\[]?[A-Z])|[;:] (?:and )?(?=\(\w{1,4}\) )")
_NUMBERING = re.compile(r"\W*(?:(?:section|paragraph|item|article|q)\s?)?(?:\d[\d.]*|[a-z]|[ivx]+)?\W*", re.IGNORECASE)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Spans that cover the paragraph. A question stays with its answer, and a number with its sentence."""
    spans, start = [], 0
    for match in _BREAK.finditer(text):
        word = match["word"] or ""
        abbreviated = word.lower() in _ABBREVIATIONS or (word[-1:].isalpha() and (len(word) == 1 or "." in word))
        is_leader = word.endswith(".")  # dots that lead from a label to its entry
        if not abbreviated and not is_leader and not _NUMBERING.fullmatch(text, start, match.end()):
            spans.append((start, start + len(text[start : match.end()].rstrip())))
            start = match.end()
    return [*spans, (start, len(text))]
