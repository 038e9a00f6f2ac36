"""The gate on every reader: a value counts only if the document's own words hold it or code can compute it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from reading.catalogue import Item
from reading.intake.pages import MarkKind, Page, Pin
from reading.readers.candidates import Candidate, Start, Step, find_candidates
from reading.readers.mentions import find_mentions
from reading.readers.records import Basis, ItemReading
from reading.statements.records import ItemStatement, Note
from reading.values import Kind, Value
from reading.values.figure import Figure
from reading.values.figures import find_figures
from reading.visible_text import blanked

_FLAGS = re.IGNORECASE
_NEGATES_FIGURE = re.compile(r"(?:\bnot|n['’]t|\bnever|\bno longer|\binstead of|\brather than)(?: the| a)? ?$", _FLAGS)
_NO_DEFAULT = re.compile(
    r"\b(?:not|isn['’]t|never)(?: \w+){0,2} in (?:default|breach)|\bno (?:\w+ ){0,2}(?:defaults?|breach)"
    r"|\bneither\b[^.;]{0,60}\bin (?:default|breach)",
    _FLAGS,
)
_CLAIMS_DEFAULT = re.compile(
    r"(?:^|[.;] )(?:the )?(?:landlord|lessor|owner|LL) (?:is|remains)(?: still| now)? in (?:default|breach)", _FLAGS
)
_TURN = re.compile(r"\b(?:except\w*|but|however|other than|save|apart from|aside from|although|though|yet)\b", _FLAGS)
# Nil is never a guess either: the words must hold some negation, or some way in which a thing ends.
_SAYS_NONE = re.compile(
    r"n['’]?t\b|\b(?:no|non\w*|not\w*|never|neither|nor|nil|nope|nah|nada|zero\w*|zip|zilch|nought|n/a|without|free|abat\w+"
    r"|waiv\w+|gone|away|back|up|out|off|all|full\w*|whole\w*|wholly|entire\w*|last|final|both|only|arrears|used|spent"
    r"|refund\w*|return\w*|releas\w+|repaid|appl\w+|dr[ae]w\w*|exhaust\w*|laps\w+|expir\w+|forfeit\w*|extinguish\w*|lost"
    r"|cancel\w*|delet\w+|str[iu]ck\w*|remov\w+|surrender\w*|relinquish\w*|eliminat\w+|terminat\w+|void\w*|exercis\w+"
    r"|cured?|fixed|repaired|remedied|resolved|settled|withdr\w+|good|fine|complian\w+|perform\w+|wrong|error|mistake"
    r"|suspend\w*|forg[ai]v\w+|holiday|replac\w+|swap\w*|trad\w+|consum\w+|burn\w*|missed|empty|took|taken|kill\w+)\b",
    _FLAGS,
)


class Unsupported(Exception):
    """The document's words do not bear the reading out."""


def admit(
    statement: ItemStatement, item_reading: ItemReading, item: Item, pages: Sequence[Page], dated: date | None
) -> ItemReading:
    """The reading, with code's own working for a computed value. Raises Unsupported."""
    reading, box = item_reading, statement.box
    own_box = reading.box if reading.box != box.pin else None
    quotes = [_live_words(pin, pages) for pin in (own_box, reading.remark) if pin]
    if reading.basis is not Basis.RECORDS and not (quotes or statement.remarks or box.value is None):
        raise Unsupported(f'no remark is quoted for the basis "{reading.basis}"')
    if reading.basis is Basis.DECLINES:
        return replace(reading, certified=None, working="")
    if reading.certified == box.value:
        return reading
    if reading.certified is None:
        raise Unsupported("the box holds a value, and nothing declines it")
    words = " ".join(dict.fromkeys([*(remark.text for remark in statement.remarks), *quotes]))
    routes = _routes(reading.certified, item, box.value, words, dated)
    if not routes:
        raise Unsupported(f"{reading.certified.display} is neither in the quote nor computed from it")
    # The reader's own route where it names one, since a count can also turn up in the words by chance.
    route = min(routes, key=lambda each: (each.working != reading.working, len(each.working)))
    return replace(reading, working=route.working, changes_box=route.start.how is Start.BOX)


def admit_disclosure(note: Note, pages: Sequence[Page]) -> Note:
    """The note, without its sum unless code finds that sum in the quote's unstruck words. Raises Unsupported."""
    words = " ".join(_live_words(pin, pages) for pin in (note.pin, *note.continued))
    stated = (figure.as_value(Kind.MONEY) for figure in find_figures(words) if not figure.conflict)
    return note if note.amount and not note.amount.is_nil and note.amount in stated else replace(note, amount=None)


def _live_words(pin: Pin, pages: Sequence[Page]) -> str:
    page = next((page for page in pages if page.number == pin.page), None)
    if page is None or not page.holds(pin):
        raise Unsupported("the quote is not in the document")
    return " ".join(blanked(page, {MarkKind.STRUCK, MarkKind.HIDDEN})[pin.start : pin.end].split())


def _routes(value: Value, item: Item, box: Value | None, words: str, dated: date | None) -> list[Candidate]:
    if not words:
        return []
    mentions = find_mentions(item.kind, words, dated)
    candidates = find_candidates(item.kind, box, words, mentions, dated)
    return [each for each in candidates if each.value == value and _is_borne_out(each, item.kind, words, mentions)]


def _is_borne_out(candidate: Candidate, kind: Kind, words: str, mentions: Sequence[Figure]) -> bool:
    start = candidate.start
    if start.how is Start.YES:
        return not _denies_default(words)
    if start.how is Start.NIL:
        return _SAYS_NONE.search(words) is not None and not (kind is Kind.YES_NO and _CLAIMS_DEFAULT.search(words))
    if start.mention is not None and candidate.step.how is Step.NONE:
        return _NEGATES_FIGURE.search(words[: mentions[start.mention].start]) is None
    return True


def _denies_default(words: str) -> bool:
    """One sentence that says there is no default and takes nothing back."""
    is_one_sentence = re.search(r"[.;:!] +\w+ \w+ \w+", re.sub(r"^\W*\w{1,3}[.)] ", "", words)) is None
    return is_one_sentence and _NO_DEFAULT.search(words) is not None and _TURN.search(words) is None
