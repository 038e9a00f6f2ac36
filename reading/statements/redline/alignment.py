"""Which words of a return are the form's: by paragraph, then by sentence, then word by word."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby, pairwise, product
from operator import attrgetter

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from reading.names import as_scanned
from reading.statements.redline.words import TICK_BOX, Token

# difflib gives the more readable result, but its time grows with the square.
MOST_CAREFUL_PAIRS = 2_000_000
# OCR runs this many words together at most, and a hyphen at a line's end makes one word two.
MOST_JOINED = 6
_NEGATIONS = frozenset({"no", "not", "nor", "none", "never", "neither", "now"})
_NEGATING_PREFIX = re.compile("^(?:un|non|in|dis)")


@dataclass
class Stretch:
    """Words of the form beside the words that stand in their place."""

    form: list[Token]
    own: list[Token]
    same: bool = False

    @property
    def is_rewriting(self) -> bool:
        printed = sum(not token.is_blank for token in self.form)
        return not self.same and (printed >= 4 or (len(self.own) >= 4 and printed == len(self.form)))


def align(form: list[Token], own: list[Token]) -> list[Stretch]:
    stretches = [
        stretch
        for paragraphs in _cut(Stretch(form, own), "paragraph")
        for sentences in _cut(paragraphs, "sentence")
        for rough in _without_chance_matches(list(_by_word(sentences)))
        for stretch in _without_slips(rough)
    ]
    return _with_moves(_with_whole_dates([stretch for stretch in stretches if stretch.form or stretch.own]))


def _cut(whole: Stretch, unit: str) -> list[Stretch]:
    """Cut both sides where a paragraph or sentence begins that is plainly the same on both."""
    form, own = _units(whole.form, unit), _units(whole.own, unit)
    pairs = [(at, best) for at, keys in form.items() if (best := _nearest(keys, own)) is not None]
    mutual = [(f, o) for f, o in pairs if form[f][0] == own[o][0] and _nearest(own[o], form) == f]
    cuts = [(0, 0), *_in_order(mutual), (len(whole.form), len(whole.own))]
    return [Stretch(whole.form[f:f_end], whole.own[o:o_end]) for (f, o), (f_end, o_end) in pairwise(cuts)]


def _units(tokens: list[Token], unit: str) -> dict[int, tuple[str, ...]]:
    """The words of each, by where it starts. One that is short or repeated could be paired wrongly."""
    units = {}
    for _, members in groupby(range(len(tokens)), lambda at: attrgetter(unit)(tokens[at])):
        places = list(members)
        units[places[0]] = tuple(tokens[at].key for at in places)
    repeats = Counter(units.values())
    return {at: keys for at, keys in units.items() if len(keys) >= 3 and repeats[keys] == 1}


def _nearest(keys: tuple[str, ...], among: dict[int, tuple[str, ...]]) -> int | None:
    found = process.extractOne(keys, among, scorer=fuzz.ratio, score_cutoff=60)
    return found[2] if found else None


def _in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that rise on both sides."""
    chains: list[list[tuple[int, int]]] = []
    for pair in pairs:
        length = bisect_left(chains, pair[1], key=lambda chain: chain[-1][1])
        chains[length : length + 1] = [[*(chains[length - 1] if length else ()), pair]]
    return chains[-1] if chains else []


def _by_word(whole: Stretch) -> Iterator[Stretch]:
    form, own = [token.key for token in whole.form], [token.key for token in whole.own]
    if len(form) * len(own) <= MOST_CAREFUL_PAIRS:
        blocks = [tuple(block) for block in SequenceMatcher(None, form, own, autojunk=False).get_matching_blocks()]
    else:
        blocks = [(block.a, block.b, block.size) for block in Levenshtein.editops(form, own).as_matching_blocks()]
    form_done = own_done = 0
    for f, o, size in blocks:
        yield Stretch(whole.form[form_done:f], whole.own[own_done:o])
        form_done, own_done = f + size, o + size
        if size:
            yield Stretch(whole.form[f:form_done], whole.own[o:own_done], same=True)


def _without_chance_matches(stretches: list[Stretch]) -> list[Stretch]:
    """An "of the" that two different sentences share is not the form's wording kept."""
    kept: list[Stretch] = []
    for stretch in stretches:
        kept.append(stretch)
        while len(kept) >= 3 and _is_chance(*kept[-3:]):
            kept[-3:] = [_joined(kept[-3:])]
    return kept


def _is_chance(before: Stretch, shared: Stretch, after: Stretch) -> bool:
    is_label = any(token.asks_for_entry or token.key == TICK_BOX for token in shared.form)
    return shared.same and len(shared.form) <= 2 and not is_label and before.is_rewriting and after.is_rewriting


def _without_slips(stretch: Stretch) -> list[Stretch]:
    """Take from both ends of a difference whatever differs only as OCR or a line's end makes it."""
    if stretch.same:
        return [stretch]
    form, own, head, tail = stretch.form, stretch.own, [], []
    while sizes := _slip(form, own, from_end=False):
        head.append(Stretch(form[: sizes[0]], own[: sizes[1]], same=True))
        form, own = form[sizes[0] :], own[sizes[1] :]
    while sizes := _slip(form, own, from_end=True):
        tail.append(Stretch(form[-sizes[0] :], own[-sizes[1] :], same=True))
        form, own = form[: -sizes[0]], own[: -sizes[1]]
    return [*head, Stretch(form, own), *reversed(tail)]


def _slip(form: list[Token], own: list[Token], *, from_end: bool) -> tuple[int, int] | None:
    lengths = product(range(1, min(len(form), MOST_JOINED) + 1), range(1, min(len(own), MOST_JOINED) + 1))
    sides = {(f, o): (form[-f:], own[-o:]) if from_end else (form[:f], own[:o]) for f, o in lengths if 1 in (f, o)}
    found = [(slips, sum(sizes), sizes) for sizes, both in sides.items() if (slips := _slips(*both)) is not None]
    return min(found)[2] if found else None


def _slips(form: Sequence[Token], own: Sequence[Token]) -> int | None:
    """How many letters OCR got wrong, if these are the same words. A figure or a negation is never a slip."""
    printed, read = "".join(token.key for token in form), "".join(token.key for token in own)
    if any(token.is_blank or token.key == TICK_BOX for token in (*form, *own)):
        return None
    if printed == read:
        return 0
    if not (form[0].scanned or own[0].scanned):
        return None
    if as_scanned(printed) == as_scanned(read):
        return 0
    negated = _NEGATING_PREFIX.sub("", printed) == read or _NEGATING_PREFIX.sub("", read) == printed
    if negated or re.search(r"\d", printed) or any(token.key in _NEGATIONS for token in (*form, *own)):
        return None
    distance = Levenshtein.distance(as_scanned(printed), as_scanned(read))
    return distance if distance <= (2 if len(printed) >= 9 else 1 if len(printed) >= 3 else 0) else None


def _with_whole_dates(stretches: list[Stretch]) -> list[Stretch]:
    """A date that changed is replaced whole: "April" and "2025" around a kept "1" would read as two remarks."""
    changed = {token.date for each in stretches if not each.same for token in each.form} - {None}
    parts: list[Stretch] = []
    for stretch in stretches:
        if not stretch.same or len(stretch.form) != len(stretch.own):
            parts.append(stretch)
            continue
        for in_date, members in groupby(zip(stretch.form, stretch.own, strict=True), lambda p: p[0].date in changed):
            form, own = zip(*members, strict=True)
            parts.append(Stretch(list(form), list(own), same=not in_date))
    whole: list[Stretch] = []
    for part in parts:
        if whole and not (part.same or whole[-1].same) and any(token.date for token in part.form[:1]):
            part = _joined([whole.pop(), part])
        whole.append(part)
    return whole


def _joined(stretches: list[Stretch]) -> Stretch:
    return Stretch([t for each in stretches for t in each.form], [t for each in stretches for t in each.own])


def _with_moves(stretches: list[Stretch]) -> list[Stretch]:
    """A paragraph that only changed its place was neither left out nor added."""
    gone = {keys: stretch for stretch in stretches if not stretch.own and len(keys := _keys(stretch.form)) >= 5}
    for stretch in stretches:
        if not stretch.form and (source := gone.pop(_keys(stretch.own), None)):
            stretch.form, stretch.same, source.form = source.form, True, []
    return stretches


def _keys(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)
