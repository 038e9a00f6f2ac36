"""Paragraphs with their tags: what every later step of finding statements works from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reading.catalogue import Catalogue
from reading.encoder.base_files import ModelUnavailable
from reading.intake.pages import Pin
from reading.statements.cue_tagger import tag_with_cues
from reading.statements.model_tagger import tag_with_model
from reading.statements.passages import Passage
from reading.statements.tagging import ITEM_KEYS, Tags, Wording, context_for
from reading.values.figure import Figure


@dataclass(frozen=True, eq=False)
class Tagged:
    index: int  # of the paragraph, in the certificate
    passage: Passage
    wording: Wording
    tags: Tags
    by_model: bool

    @property
    def text(self) -> str:
        return self.passage.text

    def figures_as(self, role: str, least: float = 0.5) -> Iterator[tuple[Figure, float]]:
        for figure, roles in zip(self.wording.figures, self.tags.roles, strict=True):
            if roles.get(role, 0) >= least:
                yield figure, roles.get(role, 0)

    def sentences_as(self, flag: str, least: float = 0.5) -> Iterator[tuple[tuple[int, int], float]]:
        for span, flags in zip(self.wording.sentences, self.tags.flags, strict=True):
            if flags.get(flag, 0) >= least:
                yield span, flags.get(flag, 0)

    def flag_within(self, flag: str, start: int, end: int) -> float:
        return max(
            (chance for span, chance in self.sentences_as(flag, 0) if span[0] < end and start < span[1]), default=0
        )

    def sentence_at(self, offset: int) -> tuple[int, int]:
        return self.wording.sentence_at(offset)

    def pin_at(self, offset: int) -> Pin:
        """The sentence that holds the offset, or the whole of a table row or a short line."""
        is_one_statement = len(self.text) < (250 if "\t" in self.text else 80)
        start, end = (0, len(self.text)) if is_one_statement else self.sentence_at(offset)
        return self.passage.pin(start, end, anchor=offset)


def tag_passages(
    passages: dict[int, Passage], printed: Sequence[Passage], catalogue: Catalogue, day_first: bool
) -> list[Tagged]:
    """Tag some of a certificate's paragraphs, by index. Each takes its context from the one printed above it."""
    shown = {index: passage for index, passage in passages.items() if passage.text.strip()}
    wordings = [
        Wording(passage.text, context_for(passage.text, printed[index - 1].text if index else ""), day_first)
        for index, passage in shown.items()
    ]
    untrained = [item for item in catalogue.items if item.key not in ITEM_KEYS.values()]
    try:
        tags, by_model = tag_with_model(wordings), True
    except ModelUnavailable:
        tags, by_model = [tag_with_cues(wording, catalogue.items) for wording in wordings], False
    if by_model and untrained:
        tags = [
            _with_cues(found, tag_with_cues(wording, untrained)) for found, wording in zip(tags, wordings, strict=True)
        ]
    return [
        Tagged(index, passage, wording, found, by_model)
        for (index, passage), wording, found in zip(shown.items(), wordings, tags, strict=True)
    ]


def _with_cues(model: Tags, cues: Tags) -> Tags:
    roles = [guessed | known for known, guessed in zip(model.roles, cues.roles, strict=True)]
    flags = [guessed | known for known, guessed in zip(model.flags, cues.flags, strict=True)]
    return Tags(roles, flags, model.names, model.own_words)
