"""Returns that need no model: a suite, then a word for each sentence. "roof?" is a doubtful note, "roof!" is sure."""

from datetime import date

from reading.statements.records import Header, Note, Statements

ROLL = {"210": "Pellucid Optics", "220": "PELLUCID OPTICS LLC", "240": "Harrow Bakery", "260": "Tern Dental"}
TENANTS = ROLL | {"900": "Nobody Known"}


def find_made_up(pages, _catalogue, _form):
    """In place of `find_statements`."""
    [page] = pages
    suite, *words = page.text.split()
    pins = {word: page.pin(page.text.index(word), page.text.index(word) + len(word)) for word in words}
    notes = [Note(pins[word], doubted=(word[:-1],) if word[-1] == "?" else ()) for word in words if word[-1] in "?!"]
    header = Header(suites=(suite,), tenant=TENANTS[suite], signed=True, dated=date(2026, 9, 14))
    return [Statements(1, 1, header, notes=tuple(notes), wording=tuple(word.strip("?!") for word in words))]
