"""`python -m evals.training` retrains the models from the text in the repository."""

import argparse
from pathlib import Path

import torch

from evals.training.graph import export_graph
from evals.training.label_words import train_label_words
from evals.training.remarks import train_remarks
from evals.training.statements import train_statements
from reading.encoder.layers import GRAPH, TRAINED
from reading.encoder.shipped import write_sums
from reading.statements import label_words

TRAINERS = {"statements": train_statements, "remarks": train_remarks}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.training", description=__doc__)
    parser.add_argument("--only", choices=TRAINERS, help="train one adapter and leave the rest")
    parser.add_argument("--out", type=Path, default=TRAINED, help="folder for the trained files")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=7e-4, help="peak learning rate")
    parser.add_argument("--hold-out", nargs="*", default=["sample-b"], metavar="WRITER", help="files to leave out")
    parser.add_argument("--start-from", type=Path, help="with --only: an adapter to go on training")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for task in [args.only] if args.only else TRAINERS:
        torch.manual_seed(0)
        TRAINERS[task](args.out / f"{task}.safetensors", args.epochs, args.rate, args.hold_out, args.start_from)
    if args.only != "remarks":
        train_label_words(args.out / f"{label_words.TASK}.safetensors", args.hold_out)
    if not args.only:
        export_graph(args.out / GRAPH.name)
    write_sums(args.out)


if __name__ == "__main__":
    main()
