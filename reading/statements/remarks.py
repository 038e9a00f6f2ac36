"""The tenant's own words, handed to the items that they speak of."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reading.catalogue import Catalogue
from reading.claims.cues import items_named
from reading.claims.outputs import DISCLOSES, Stance
from reading.claims.records import CERTAIN, FAINT, LIKELY, POSSIBLE, Claim, likeliest
from reading.clauses.records import Clause
from reading.orders import gives_orders
from reading.statements.answers import choose
from reading.statements.boxes import standing_answers, struck_answer
from reading.statements.citing import cited_paragraphs, refuses_an_entry
from reading.statements.records import Remark
from reading.statements.said import COMMENT_LABEL, Said

# Low, because a claim that reaches no item is shown as agreement.
ABOUT_FROM = 0.1
_NAME = re.compile(r"\bthe ([a-z]{5,} [a-z]{4,})")


class Remarks:
    def __init__(self, said: Said, catalogue: Catalogue) -> None:
        self._said, self._catalogue = said, catalogue
        chosen = {
            item.key: choose(standing_answers(item, said)) or struck_answer(item, said) for item in catalogue.items
        }
        self._entries = {key: answer.claim for key, answer in chosen.items() if answer}

    def by_item(self) -> dict[str, tuple[Remark, ...]]:
        found: defaultdict[str, list[tuple[Clause, bool]]] = defaultdict(list)
        for words in self._own_words():
            for key, is_loose in self._items_of(words).items():
                found[key].append((words, is_loose))
        for key, words in (*self._exceptions(), *self._turned()):
            found[key].append((words, False))
        return {key: tuple(_joined(found[key])) for key in self._catalogue.keys}

    def untraced_refusals(self) -> Iterator[str]:
        """A doubt for every item, where neither a refused entry's number nor its name tells which it is."""
        for sentence in filter(lambda each: refuses_an_entry(each.text), self._said.standing.sentences):
            if not (cited_paragraphs(sentence.text, self._said.standing.paragraphs) or self._named(sentence)):
                yield "The tenant refuses a numbered entry, which may be this one."

    def _own_words(self) -> Iterator[Clause]:
        said = self._said
        yield from said.added
        for sentence in self._said.standing.sentences:
            claim = likeliest(said.standing.within(sentence, Stance.REMARKS, ABOUT_FROM))
            if refuses_an_entry(sentence.text) or gives_orders(sentence.text):
                yield sentence
            elif claim and self._is_remark(claim):
                yield self._after_the_entry(claim)

    def _is_remark(self, claim: Claim) -> bool:
        """Where ink shows which words are the tenant's, the printed ones around them are seldom so."""
        ink = [each for each in self._said.added if each.paragraph is claim.paragraph]
        if any(each.holds(claim.words) for each in ink) or (ink and claim.probability < LIKELY):
            return False
        return self._said.wordage(claim.words) > 1 or claim.probability >= CERTAIN

    def _after_the_entry(self, claim: Claim) -> Clause:
        """The sentence, less the form's words where those lead in with a label or an answer."""
        sentence, start = claim.sentence, claim.words.start
        entries = [entry.words for entry in self._entries.values()]
        denial = self._entries.get(claim.topic)
        if denial and denial.stance is Stance.DENIES and denial.sentence == sentence and denial.words.end <= start:
            return Clause(sentence.paragraph, denial.words.end, sentence.end).trimmed()
        for figure in reversed(sentence.paragraph.wording.figures):  # a correction may open it: "2 - we added one"
            words = Clause(sentence.paragraph, figure.start, figure.end)
            if sentence.start <= figure.start < start and words.adjoins(claim.words) and words not in entries:
                start = figure.start
        lead = Clause(sentence.paragraph, sentence.start, start)
        is_led_in = lead.text.rstrip().endswith((":", "?", "]")) or lead.text.endswith("\t")
        has_entry = any(lead.touches(entry) and entry.end <= start for entry in entries)
        return Clause(sentence.paragraph, start, sentence.end) if is_led_in or has_entry else sentence

    def _items_of(self, words: Clause) -> dict[str, bool]:
        """Each with whether that is in doubt. Where words stand, or what they cite, outweighs how they sound."""
        standing = self._said.standing
        heard: dict[str, float] = {}
        for claim in standing.within(words, Stance.REMARKS, FAINT):
            heard[claim.topic] = max(claim.probability, heard.get(claim.topic, 0))
        cited = cited_paragraphs(words.text, standing.paragraphs) - {words.paragraph.index}
        placed = [key for key, entry in self._entries.items() if entry.paragraph.index in cited] or self._beside(words)
        placed = [key for key in placed if heard.get(key, 0) >= POSSIBLE] or placed
        named = self._named(words)
        likely = [key for key, chance in heard.items() if chance >= LIKELY and (key in named or not placed)]
        is_added = any(map(words.touches, self._said.added)) or refuses_an_entry(words.text)
        if not (is_added or max(heard.values(), default=0) >= LIKELY):
            placed = []
        least = POSSIBLE if placed or likely else ABOUT_FROM
        loose = [key for key, chance in heard.items() if chance >= (ABOUT_FROM if key in named else least)]
        loose += (named or self._echoed(words)) if is_added else []
        # The box passes over a figure in the tenant's own words, so it must be weighed here.
        figures = (claim for claim in standing.within(words, Stance.GIVES, POSSIBLE) if words.touches(claim.words))
        loose += [claim.topic for claim in figures if is_added and self._entries.get(claim.topic, claim) != claim]
        return dict.fromkeys(loose, standing.by_model) | dict.fromkeys([*placed, *likely], False)

    def _named(self, words: Clause) -> list[str]:
        return items_named(words.text, self._catalogue)

    def _echoed(self, words: Clause) -> list[str]:
        """The item that these words call by the form's own name for it."""
        said = set(_NAME.findall(words.text.lower()))
        keys = [key for key, entry in self._entries.items() if said & set(_NAME.findall(entry.sentence.text.lower()))]
        return keys if len(keys) == 1 else []

    def _beside(self, words: Clause) -> list[str]:
        """The item stated last before the words: in their paragraph, or in the line that they are written under."""
        paragraph = words.paragraph
        is_added = any(map(words.touches, self._said.added))
        is_under = COMMENT_LABEL.match(paragraph.text) or (paragraph.wording.context and (is_added or words.start))
        first = (paragraph.index - bool(is_under or (is_added and words.start == 0)), 0)
        before = {key: entry.words.place for key, entry in self._entries.items()}
        before = {key: place for key, place in before.items() if first <= place <= (paragraph.index, words.start + 1)}
        return [max(before, key=before.__getitem__)] if before else []

    def _exceptions(self) -> Iterator[tuple[str, Clause]]:
        """A disclosure in the sentence of an item's denial, and nearer to that than to any other denial."""
        standing = self._said.standing
        for disclosure in standing.of(*DISCLOSES):
            denials = standing.within(disclosure.sentence, Stance.DENIES)
            before = [each for each in denials if each.words.start < disclosure.words.start]
            nearest = max((each.words.end for each in before), default=0)
            for denial in [each for each in before if each.words.end >= nearest - 1] or denials[:1]:
                if self._entries.get(denial.topic) == denial and not denial.words.touches(disclosure.words):
                    yield denial.topic, disclosure.words

    def _turned(self) -> Iterator[tuple[str, Clause]]:
        """To strike the "not" from a denial is to say the rest of it in one's own words."""
        for key, entry in self._entries.items():
            denials = self._said.as_printed.of(Stance.DENIES, key)
            if entry.stance is Stance.STATES and any(each.paragraph.index == entry.paragraph.index for each in denials):
                yield key, entry.words


def _joined(found: Sequence[tuple[Clause, bool]]) -> Iterator[Remark]:
    runs: list[tuple[Clause, bool]] = []
    for words, is_loose in sorted(found, key=lambda each: each[0].place):
        if runs and runs[-1][0].adjoins(words):
            runs[-1] = runs[-1][0].joined(words), runs[-1][1] and is_loose
        else:
            runs.append((words, is_loose))
    for words, is_loose in runs:
        for part, pin in zip(words.by_page(), words.pins, strict=True):
            yield Remark(pin, " ".join(part.text.split()), is_loose, refuses_an_entry(words.text))
