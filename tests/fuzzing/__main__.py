"""python -m tests.fuzzing TARGET [libFuzzer options, such as -max_total_time=300]

An input that breaks the target is saved in tests/data/fuzzing/TARGET/, where the test suite replays it from then on.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["abstracts", "certificates", "review"]):
    import certificates.statements.returns  # noqa: F401  (the product imports it late, when it would not be instrumented)

    from tests.fuzzing.targets import TARGETS
    from tests.packets import DATA


def main(name, options):
    target, seeds = TARGETS[name]
    findings = DATA / "fuzzing" / name
    findings.mkdir(parents=True, exist_ok=True)
    corpus = Path(tempfile.gettempdir(), f"estoppel-fuzzing-{name}")
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup([sys.argv[0], f"-artifact_prefix={findings}/", "-timeout=30", *options, str(corpus)], target)
    atheris.Fuzz()


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTARGET is one of {', '.join(TARGETS)}.")
main(sys.argv[1], sys.argv[2:])
