"""Train the claims adapter: the topic of each figure, and what each sentence says of each topic."""

import random
import sys
import zlib
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from evals.training.form_data import FormLine, load_clauses, load_form_lines
from evals.training.form_examples import FormExample, example_of, outputs_in
from evals.training.form_variants import Settings, markup_of, varied
from evals.training.loop import TEMPERATURES, Plan, predict, train
from evals.training.network import Tagger, Trained
from evals.training.remark_data import load_texts
from evals.training.turned import turned
from reading.claims.outputs import DISCLOSES, Output, Stance

_LATE = ("entries", "exhibits", "plain", "sentences", "specialists", "harmless", "pairs", "long-forms")
ROUNDS = (
    Plan(9, 8e-4, (1, 0.5, 0.5, 0.4, 0.4, 0.4), up_rate=2.5, without=_LATE),
    Plan(9, 4e-4, (0.6, 0.35, 0.3), up_rate=2.5, without=_LATE, seed=1, turns_denials=True, is_averaged=True),
    Plan(9, 5e-4, (1, 0.45, 0.4, 0.35, 0.3, 0.3), up_rate=1.5, seed=2, turns_denials=True),
)
ONE_FORM_HELD_OUT_IN = 25
REMARKS_A_PASS, PARAGRAPHS_A_PASS = 400, 500
TOKEN_WEIGHT, NAME_WEIGHT, FIGURE_WEIGHT = 1.2, 0.7, 2.0

_bce = partial(functional.binary_cross_entropy_with_logits, reduction="none")


def train_claims(plan: Plan, start: Path | None) -> Trained:
    lines, clauses = list(load_form_lines()), list(load_clauses())
    outputs = outputs_in(lines + clauses)
    lines, clauses = ([line for line in part if line.writer not in plan.without] for part in (lines, clauses))
    seen = [[line for line in part if not _is_held_out(line)] for part in (lines, clauses)]
    turns = [each for part in seen for line in part for each in turned(line)] if plan.turns_denials else []
    sources = [partial(_example, draw, outputs) for draw in _draws(seen[0], seen[1], turns, plan)]
    tagger, head = Tagger(len(outputs), plan.layers, start), _Head(outputs)
    if start is None:
        tagger.head.bias.data[head.roles :] = -5  # nearly every flag is off nearly everywhere
    train(tagger, sources, head.loss, plan)
    unseen = [example_of(line, outputs) for line in lines + clauses if _is_held_out(line)]
    return Trained(tagger, head.calibrate(unseen, predict(tagger, unseen)), outputs)


def _is_held_out(line: FormLine) -> bool:
    return zlib.crc32(line.form.encode()) % ONE_FORM_HELD_OUT_IN == 0


def _example(draw: Callable[[], FormLine], outputs: Sequence[Output]) -> FormExample:
    return example_of(draw(), outputs)


def _draws(
    lines: list[FormLine], clauses: list[FormLine], turns: list[FormLine], plan: Plan
) -> list[Callable[[], FormLine]]:
    chance, settings = random.Random(plan.seed), Settings(lines)
    remarks = [text for text in load_texts("remarks") if text.writer not in plan.without]
    paragraphs = [markup_of(text) for text in load_texts("paragraphs") if not text.is_note]

    def placed(markup: str) -> FormLine:
        return varied(settings.placed(markup, chance), chance)

    return [
        *(partial(varied, line, chance) for line in lines + 2 * turns),
        *(partial(placed, clause.markup) for clause in clauses),
        *[lambda: settings.written_in(chance.choice(remarks), chance)] * REMARKS_A_PASS,
        *[lambda: placed(chance.choice(paragraphs))] * PARAGRAPHS_A_PASS,
    ]


class _Head:
    def __init__(self, outputs: Sequence[Output]) -> None:
        self.roles = sum(output.stance is Stance.GIVES for output in outputs)
        self._flags = outputs[self.roles :]
        self._is_name = torch.tensor([output.stance is Stance.NAMES for output in self._flags])

    def loss(self, example: FormExample, scores: Tensor) -> Tensor:
        marked, known = (torch.as_tensor(each[:, self.roles :]) for each in (example.marked, example.known))
        # By the root of the length, so that a short answer in a long paragraph still counts.
        weights = torch.where(self._is_name, NAME_WEIGHT, TOKEN_WEIGHT / len(scores) ** 0.5)
        loss = (_bce(scores[:, self.roles :], marked.float()) * known * weights).sum()
        found, wanted, counted = self._by_sentence(example, scores)
        loss = loss + (_bce(found, wanted.float()) * counted).sum()
        if example.roles:
            roles = torch.tensor(example.roles)
            loss = loss + FIGURE_WEIGHT * functional.cross_entropy(
                self._by_figure(example, scores), roles, reduction="sum"
            )
        return loss

    def calibrate(self, unseen: Sequence[FormExample], scores: Sequence[Tensor]) -> float:
        """The temperature under which the held-out labels are likeliest."""
        found, wanted, _ = map(torch.cat, zip(*map(self._by_sentence, unseen, scores), strict=True))
        figures = torch.cat(list(map(self._by_figure, unseen, scores)))
        roles = torch.tensor([role for example in unseen for role in example.roles])

        def surprise(temperature: float) -> float:
            of_figures = functional.cross_entropy(figures / temperature, roles, reduction="sum")
            return float(of_figures + (_bce(found / temperature, wanted.float()) * ~self._is_name).sum())

        best, at = min(TEMPERATURES, key=surprise), self._flags.index(DISCLOSES)
        listed, due = found[:, at] > 0, wanted[:, at]
        print(
            f"held out: {(figures.argmax(1) == roles).sum()} of {len(roles)} figures and "
            f"{((found > 0) == wanted).all(1).sum()} of {len(found)} sentences right; "
            f"{(listed & due).sum()} of {due.sum()} disclosures found, {(listed & ~due).sum()} false; "
            f"loss {surprise(best):.0f} at temperature {best:.1f}",
            file=sys.stderr,
        )
        return best

    def _by_sentence(self, example: FormExample, scores: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each sentence's strongest token for each flag, whether it has the flag, and whether that is known."""
        within = torch.as_tensor(example.sentences)[:, :, None]
        marked, known = (torch.as_tensor(each[:, self.roles :]) for each in (example.marked, example.known))
        found = scores[:, self.roles :].masked_fill(~within, -torch.inf).amax(1)
        return found, (marked & within).any(1), (known | ~within).all(1) & ~self._is_name

    def _by_figure(self, example: FormExample, scores: Tensor) -> Tensor:
        within = torch.as_tensor(example.figures).float()
        return within @ scores[:, : self.roles] / within.sum(1, keepdim=True)
