"""`./run train` rebuilds the trained files from the text in the repository."""

import argparse
from pathlib import Path

from evals.training.lease_sections import train_lease_sections
from evals.training.papers import train_papers
from reading.encoder.layers import GRAPH, TRAINED
from reading.encoder.shipped import write_sums


def _train_pen(folder: Path) -> None:
    from evals.training.pen import train_pen  # it needs PyTorch
    from reading.intake.scan.pen_marks import NETWORK

    train_pen(NETWORK if folder == TRAINED else folder / NETWORK.name)


ADAPTERS = ("claims", "remarks", "leases")
PLAIN_MODELS = {"papers": train_papers, "lease-sections": train_lease_sections, "pen": _train_pen}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run train", description=__doc__)
    parser.add_argument("--only", choices=[*PLAIN_MODELS, *ADAPTERS], help="train one model and leave the rest")
    parser.add_argument("--out", type=Path, default=TRAINED, help="folder for the trained files")
    parser.add_argument("--passes", type=float, nargs="+", metavar="SHARE", help="the share of the text in each pass")
    parser.add_argument("--from-round", type=int, default=1, help="go on from the file that the round before left")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for task in [args.only] if args.only else [*PLAIN_MODELS, *ADAPTERS]:
        if task in PLAIN_MODELS:
            PLAIN_MODELS[task](args.out)
        else:
            from evals.training.adapters import train_adapter  # only these need PyTorch

            train_adapter(task, args.out, args.passes, args.from_round)
    if not args.only:
        from evals.training.graph import export_graph

        export_graph(args.out / GRAPH.name)
    write_sums(args.out)


if __name__ == "__main__":
    main()
