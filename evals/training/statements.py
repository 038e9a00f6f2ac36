"""Train the statement adapter: the role of each figure, and what each sentence is."""

import random
import sys
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from evals.training.form_data import FormLine, TaggedSpan, load_form_lines, strip_markup
from evals.training.form_variants import epoch_lines
from evals.training.loop import predict, train
from evals.training.network import Tagger
from evals.training.remark_data import load_texts
from reading.encoder.tokens import Tokens
from reading.statements.tagging import FLAGS, ROLES, SENTENCE_FLAGS, Wording, context_for
from reading.values.figure import Figure, Shape

LAYERS = 9  # one fewer than for remarks, since every paragraph goes through it
ONE_FORM_HELD_OUT_IN = 25
TOKEN_WEIGHT = 1.2
NAME_WEIGHT = 0.7


@dataclass(frozen=True)
class FormExample:
    wording: Wording
    spans: list[TaggedSpan]

    @classmethod
    def of(cls, line: FormLine) -> "FormExample":
        text, spans = strip_markup(line.markup)
        return cls(Wording(text, context_for(text, strip_markup(line.before)[0])), spans)

    @property
    def tokens(self) -> Tokens:
        return self.wording.tokens

    @cached_property
    def roles(self) -> list[tuple[list[int], int]]:
        """The tokens of each figure, with its role. Where a tag covers several, the role is the likeliest one's."""
        figures = self.wording.figures
        roles = dict.fromkeys(figures, 0)
        for span in self.spans:
            covered = [figure for figure in figures if figure.start < span.end and span.start < figure.end]
            if span.tag in ROLES and covered:
                roles[min(covered, key=self._unlikeliness)] = ROLES.index(span.tag)
            elif span.tag.endswith(".nil") and span.tag[:-4] in ROLES and len(covered) == 1 and covered[0].number == 0:
                roles[covered[0]] = ROLES.index(span.tag[:-4])
        return [(self.tokens.within(figure.start, figure.end) or [0], role) for figure, role in roles.items()]

    def _unlikeliness(self, figure: Figure) -> int:
        is_article = self.wording.text[figure.start : figure.end].lower() in ("a", "an", "the")
        return 2 * (figure.shape in (Shape.MONTHS, Shape.SHARE)) + is_article

    @cached_property
    def flags(self) -> Tensor:
        flags = torch.zeros(len(self.tokens.ids), len(FLAGS))
        for span in self.spans:
            for flag in _flags_of(span.tag):
                flags[self.tokens.within(span.start, span.end), FLAGS.index(flag)] = 1
        return flags

    @cached_property
    def sentences(self) -> list[list[int]]:
        return [self.tokens.within(*span) or [0] for span in self.wording.sentences]


def _flags_of(tag: str) -> list[str]:
    first, *rest = tag.split(".")
    if first == "say":
        return ["own", *(f"{item}.say" for item in rest if f"{item}.say" in FLAGS)]
    if rest and rest[0] in ("lease", "unknown", "blank"):
        tag = f"{first}.unanswered"
    return ["own", "note"] if tag == "note" else [tag] if tag in FLAGS else []


def train_statements(out: Path, epochs: int, rate: float, held_out: Collection[str], start_from: Path | None) -> None:
    chance = random.Random(zlib.crc32(start_from.read_bytes()) if start_from else 0)
    lines = [line for line in load_form_lines() if line.form.split(":")[0] not in held_out]
    unseen = [FormExample.of(line) for line in lines if _is_held_out(line)]
    seen = [line for line in lines if not _is_held_out(line)]
    remarks, paragraphs = list(load_texts("remarks")), list(load_texts("paragraphs"))
    plan = [list(map(FormExample.of, epoch_lines(seen, remarks, paragraphs, chance))) for _ in range(epochs)]
    tagger = Tagger(len(ROLES) + len(FLAGS), LAYERS, start_from)
    if start_from is None:
        tagger.adapter["head.bias"].data[len(ROLES) :] = -5  # nearly every flag is off nearly everywhere

    def after_epoch() -> None:
        tagger.save(out)
        _report(tagger, unseen)

    train(tagger, plan, _loss, rate, after_epoch)


def _is_held_out(line: FormLine) -> bool:
    return zlib.crc32(line.form.encode()) % ONE_FORM_HELD_OUT_IN == 0


def _loss(example: FormExample, scores: Tensor) -> Tensor:
    flag_scores, bce = scores[:, len(ROLES) :], functional.binary_cross_entropy_with_logits
    by_flag = bce(flag_scores, example.flags, reduction="none").sum(0)
    # By the root of the length, so that a short answer in a long paragraph still counts.
    loss = TOKEN_WEIGHT * by_flag[: len(SENTENCE_FLAGS)].sum() / len(scores) ** 0.5
    loss = loss + NAME_WEIGHT * by_flag[len(SENTENCE_FLAGS) :].sum()
    loss = loss + bce(_by_sentence(example, flag_scores), _by_sentence(example, example.flags), reduction="sum")
    if example.roles:
        wanted = torch.tensor([role for _, role in example.roles])
        loss = loss + 2 * functional.cross_entropy(_by_figure(example, scores), wanted, reduction="sum")
    return loss


def _by_sentence(example: FormExample, by_token: Tensor) -> Tensor:
    return torch.stack([by_token[tokens, : len(SENTENCE_FLAGS)].amax(0) for tokens in example.sentences])


def _by_figure(example: FormExample, scores: Tensor) -> Tensor:
    return torch.stack([scores[tokens, : len(ROLES)].mean(0) for tokens, _ in example.roles])


def _report(tagger: Tagger, unseen: Sequence[FormExample]) -> None:
    figures = right_figures = sentences = right_sentences = 0
    for example, scores in zip(unseen, predict(tagger, unseen), strict=True):
        found = _by_figure(example, scores).argmax(1).tolist() if example.roles else []
        figures += len(found)
        right_figures += sum(role == wanted for role, (_, wanted) in zip(found, example.roles, strict=True))
        same = (_by_sentence(example, scores[:, len(ROLES) :]) > 0) == _by_sentence(example, example.flags).bool()
        sentences += len(same)
        right_sentences += int(same.all(1).sum())
    counts = f"{right_figures} of {figures} figures, {right_sentences} of {sentences} sentences"
    print(f"forms held out: {counts} right", file=sys.stderr, flush=True)
