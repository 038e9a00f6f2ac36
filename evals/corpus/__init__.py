"""An invented building with its answer key. The same size, seed and mix always give the same bytes."""

from msgspec.structs import replace

from evals.corpus.drawing import draw_building, draw_each_remark
from evals.corpus.mix import parse_mix
from evals.corpus.writing import PACKET, PDF, roll_of, write_return
from evals.sets import EvalSet

__all__ = ["PACKET", "PDF", "SEED", "SIZE", "building_corpus", "remarks_corpus"]

SIZE, SEED = 62, 1


def building_corpus(size: int = SIZE, seed: int = SEED, mix: str = "", medium: str = PACKET) -> EvalSet:
    returns = draw_building(size, seed, parse_mix(mix))
    written = [write_return(each, medium) for each in returns]
    name = f"corpus of {size} {'PDFs' if medium == PDF else 'packets'}, seed {seed}{f', {mix}' if mix else ''}"
    rolls = [roll_of(returns)] if medium == PDF else []
    return EvalSet(name, [document for document, _ in written], [case for _, case in written], rolls)


def remarks_corpus(seed: int = SEED) -> EvalSet:
    """Every remark of the bank once, in a packet of its own. Only the remark's item is scored."""
    written = [(*write_return(each, PACKET), key) for each, key in draw_each_remark(seed)]
    cases = [replace(case, items={key: case.items[key]}, suite=None) for _, case, key in written]
    return EvalSet(f"every corpus remark, seed {seed}", [document for document, _, _ in written], cases)
