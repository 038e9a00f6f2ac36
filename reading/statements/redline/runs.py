"""An alignment, told as the runs of a redline."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from reading.statements.records import Change, ChangeKind
from reading.statements.redline.alignment import Stretch
from reading.statements.redline.words import TICK_BOX, Token

_QUALIFIER = re.compile(
    r"\b(?:to (?:\S+ ){0,7}?(?:knowledge|belief)|knowledge|(?:as|so) far as|aware|known|except(?:ing)?|subject to"
    r"|other than|save (?:for|as|that)|provided (?:that|however)|apart from|aside from|with the exception"
    r"|without (?:\S+ ){0,2}(?:inquiry|investigation|prejudice|waiv\w+)|material(?:ly)?|unless|but only|reserv\w+)\b"
)

Told = tuple[ChangeKind, Token, bool]  # and whether it is a word of the return


def runs(stretches: list[Stretch]) -> Iterator[Change]:
    told = list(_Teller(stretches).tell())
    run: list[Told] = []
    for word in told:
        if run and not _continues(run[-1], word):
            yield _change(run)
            run = []
        run.append(word)
    if run:
        yield _change(run)


def _continues(last: Told, word: Told) -> bool:
    (last_kind, before, last_own), (kind, token, own) = last, word
    if (last_kind, last_own) != (kind, own):
        return False
    same_paragraph = kind is ChangeKind.KEPT or before.paragraph == token.paragraph
    return same_paragraph and (not own or (before.page is token.page and before.end == token.start))


def _change(run: list[Told]) -> Change:
    (kind, first, own), last = run[0], run[-1][1]
    text = "".join(token.text for _, token, _ in run)
    if not own:
        ending = "\n" if kind is ChangeKind.LEFT_OUT and "\n" in last.text else " "
        return Change(kind, text.strip() + ending)
    start = first.start + len(text) - len(text.lstrip())
    pin = first.page.pin(start, start + len(text.strip()))
    return Change(kind, text + "\n" if last.end == len(last.page.text) and not text.endswith("\n") else text, pin)


class _Teller:
    def __init__(self, stretches: list[Stretch]) -> None:
        self.stretches = stretches
        same = [stretch for stretch in stretches if stretch.same]
        self.form_kept = Counter(token.sentence for stretch in same for token in stretch.form)
        self.own_kept = Counter(token.sentence for stretch in same for token in stretch.own)

    def tell(self) -> Iterator[Told]:
        label: Token | None = None
        for stretch in self.stretches:
            yield from _kept(stretch) if stretch.same else self._changed(stretch, label)
            label = stretch.form[-1] if stretch.form else label

    def _changed(self, stretch: Stretch, label: Token | None) -> Iterator[Told]:
        blanks: list[Token] = []
        for _, members in groupby(stretch.form, lambda token: token.sentence):
            sentence = list(members)
            kind = self._loss(sentence, replaced=bool(stretch.own))
            if kind is not ChangeKind.LEFT_OUT:
                blanks += [token for token in sentence if token.is_blank]
                sentence = [token for token in sentence if not token.is_blank]
            yield from ((kind, token, False) for token in sentence)
        filled = _entry_length(stretch.own, blanks, label)
        yield from ((_live(ChangeKind.FILLED, token), token, True) for token in stretch.own[:filled])
        for _, members in groupby(stretch.own[filled:], lambda token: token.sentence):
            added = list(members)
            kind = ChangeKind.QUALIFIED if self._qualifies(added) else ChangeKind.ADDED
            yield from ((_live(kind, token), token, True) for token in added)

    def _loss(self, sentence: list[Token], *, replaced: bool) -> ChangeKind:
        printed = sum(not token.is_blank for token in sentence)
        # A value on a line of its own that gave way to another was changed, not left out.
        whole = not self.form_kept[sentence[0].sentence] and printed > (3 if replaced else 0)
        return ChangeKind.LEFT_OUT if whole else ChangeKind.STRUCK

    def _qualifies(self, added: list[Token]) -> bool:
        """A qualifier within one of the form's sentences, or a sentence that opens with one."""
        at = _qualifier_at(added)
        return at == 0 or (at is not None and self.own_kept[added[0].sentence] > 0)


def _kept(stretch: Stretch) -> Iterator[Told]:
    for at, token in enumerate(stretch.own):
        printed = stretch.form[at] if token.key == TICK_BOX else token
        if printed.ticked and not token.ticked:
            yield from ((ChangeKind.STRUCK, printed, False), (_live(ChangeKind.ADDED, token), token, True))
        else:
            yield _live(ChangeKind.KEPT if printed.ticked == token.ticked else ChangeKind.FILLED, token), token, True


def _live(kind: ChangeKind, token: Token) -> ChangeKind:
    if token.struck:
        return ChangeKind.STRUCK
    return ChangeKind.KEPT if token.is_blank and token.text.strip("$( ").startswith("_") else kind


def _entry_length(own: list[Token], blanks: list[Token], label: Token | None) -> int:
    """How many of these words fill the form's blank. The rest were added after it."""
    if not own or not (blanks or (label and label.asks_for_entry and not own[0].opens_paragraph)):
        return 0
    if blanks and blanks[0].opens_paragraph and blanks[-1].text.strip("_ ").startswith("\n"):
        return len(own)  # lines to write on
    ends_sentence = bool(blanks) and "." in blanks[-1].text and len(blanks) == 1
    entry = [token for token in own if token.paragraph == own[0].paragraph or len(blanks) > 1]
    entry = [token for token in entry if token.sentence == own[0].sentence or not ends_sentence]
    return _qualifier_at(entry) or len(entry)


def _qualifier_at(tokens: list[Token]) -> int | None:
    words = " ".join(token.key for token in tokens)
    found = _QUALIFIER.search(words)
    return words.count(" ", 0, found.start()) if found else None
