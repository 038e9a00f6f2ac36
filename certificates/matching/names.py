"""Names of tenants and properties, found as people and OCR spell them."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from reading.intake.pages import MarkKind, Page
from reading.likeness import LETTERS_FOR_A_SLIP, likeness, numbers_in
from reading.names import as_scanned, plain_words
from reading.visible_text import blanked


def live_text(pages: Iterable[Page]) -> str:
    """Struck and hidden words name nobody."""
    return "\n".join(blanked(page, (MarkKind.STRUCK, MarkKind.HIDDEN)) for page in pages)


class Wording:
    """A certificate's text, made ready to look for names in."""

    def __init__(self, text: str) -> None:
        self.spaced = f" {as_scanned(plain_words(text))} "
        self.words = set(self.spaced.split())
        self.joined = self.spaced.replace(" ", "")  # OCR drops spaces and adds them

    def mentions(self, name: str) -> int:
        scanned = as_scanned(name)
        joined = scanned.replace(" ", "")
        whole = self.spaced.count(f" {scanned} ")
        if whole or len(joined) < LETTERS_FOR_A_SLIP or numbers_in(name):
            return whole
        return self.joined.count(joined) or int(fuzz.partial_ratio(joined, self.joined, score_cutoff=92) > 0)


class NameIndex:
    """Names in plain words, each with the leases that bear it."""

    def __init__(self, names: Iterable[tuple[str, int]]) -> None:
        self.leases: dict[str, set[int]] = defaultdict(set)
        for name, lease in names:
            self.leases[name].add(lease)
        self._scanned = {name: as_scanned(name) for name in self.leases}
        spread = Counter(word for scanned in self._scanned.values() for word in set(scanned.split()))
        self._by_word: dict[str, list[str]] = defaultdict(list)
        for name, scanned in self._scanned.items():
            # Under its two rarest words, so that a slip in either still finds it.
            rarest = sorted(set(scanned.split()), key=lambda word: (spread[word], -len(word), word))[:2]
            for word in rarest[:1] + [word for word in rarest[1:] if spread[word] <= 20]:
                self._by_word[word].append(name)

    def like(self, name: str) -> dict[int, float]:
        """The leases whose name this may be, with how surely."""
        nearest = [key for _, _, key in process.extract(as_scanned(name), self._scanned, scorer=fuzz.ratio, limit=8)]
        found: dict[int, float] = {}
        for known in {*nearest, *self._sharing(as_scanned(name).split())}:
            if score := likeness(name, known):
                found.update({lease: max(score, found.get(lease, 0)) for lease in self.leases[known]})
        return found

    def within(self, wording: Wording) -> dict[str, int]:
        """The names that the text holds, with how often. "Plaza One" is not found in "Plaza One North"."""
        found = {name: count for name in self._sharing(wording.words) if (count := wording.mentions(name))}
        inside = {name: sum(n for other, n in found.items() if other != name and name in other) for name in found}
        return {name: count - inside[name] for name, count in found.items() if count > inside[name]}

    def _sharing(self, words: Iterable[str]) -> set[str]:
        return {name for word in words for name in self._by_word.get(word, ())}
