"""`./run train` rebuilds the trained files from the text in the repository."""

import argparse
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path

import torch
from safetensors.numpy import load_file

from evals.training import claims, remarks
from evals.training.averaging import average_into
from evals.training.graph import export_graph
from evals.training.remark_data import text_digest
from reading.encoder.layers import GRAPH, TRAINED
from reading.encoder.shipped import write_sums

TASKS = {"claims": (claims.train_claims, claims.ROUNDS), "remarks": (remarks.train_remarks, remarks.ROUNDS)}
RECORDED_PACKAGES = ("torch", "transformers", "peft", "onnxruntime")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run train", description=__doc__)
    parser.add_argument("--only", choices=TASKS, help="train one adapter and leave the rest")
    parser.add_argument("--out", type=Path, default=TRAINED, help="folder for the trained files")
    parser.add_argument("--passes", type=float, nargs="+", metavar="SHARE", help="the share of the text in each pass")
    parser.add_argument("--from-round", type=int, default=1, help="go on from the file that the round before left")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # more would change the order of sums, and so the result
    for task in [args.only] if args.only else TASKS:
        trainer, rounds = TASKS[task]
        plans = [replace(plan, passes=tuple(args.passes or plan.passes)) for plan in rounds]
        packages = {each: version(each) for each in RECORDED_PACKAGES}
        record = {"rounds": list(map(asdict, plans)), "text": text_digest(task), "packages": packages}
        path = args.out / f"{task}.safetensors"
        for number, plan in list(enumerate(plans))[args.from_round - 1 :]:
            torch.manual_seed(plan.seed)
            earlier = load_file(path) if plan.is_averaged else None
            trainer(plan, path if number else None).save(path, record)
            if earlier:
                average_into(path, earlier)
    if not args.only:
        export_graph(args.out / GRAPH.name)
    write_sums(args.out)


if __name__ == "__main__":
    main()
