"""python -m tests.fuzzing TARGET [libFuzzer options, such as -max_total_time=300]

An input that breaks the target is saved in tests/data/fuzzing/TARGET/, where the test suite replays it from then on.
"""

import hashlib
import sys
import tempfile
import traceback
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["reading", "abstracts", "certificates", "review"]):
    import reading.statements.returns  # noqa: F401  (the product imports it late, when it would not be instrumented)
    from tests.fuzzing.targets import TARGETS
    from tests.packets import DATA

# Coverage cannot see inside a regular expression, so the fuzzer is told what the parsers' patterns look for.
WORDS = (
    '$|($|)|.00|,000|%|/|-|:|#|________|[X]|[ ]|\t|\n|\r|\f|"|1e400|nan|0|00|99999999999999999999|9999-12-31|0001-01-01'
    "|2/29/2027|13/13/13|February 30, 2028|31st day of |December |²|½|٣|İ|ß|ﬁ|\u00a0|\u2028|\u200b|€| x | per month"
    "| a year| psf| sf| years| months| million| thousand| hundred| and 50/100| Dollars|twenty-|zero|half|None|No|Yes"
    "| options| through |MTM|Vacant|Total|Suite |Tenant: |Date: |By: |except |See lease|<table>|<td colspan=|</tr>"
)


def noting_findings(target, folder):
    """Keeps the first input for each place that raises, and goes on, so that one run finds many."""
    seen = set()

    def fuzzed(data):
        try:
            target(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (place.filename, place.lineno) not in seen:
                seen.add((place.filename, place.lineno))
                path = folder / f"{type(error).__name__}-{hashlib.sha256(data).hexdigest()[:8]}"
                path.write_bytes(data)
                print(f"FINDING {path}", traceback.format_exc(), sep="\n", file=sys.stderr)

    return fuzzed


def main(name, options):
    target, seeds = TARGETS[name]
    findings = DATA / "fuzzing" / name
    findings.mkdir(parents=True, exist_ok=True)
    corpus = Path(tempfile.gettempdir(), f"estoppel-fuzzing-{name}")
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = corpus.with_suffix(".dict")
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS.split("|"))
    words.write_text("".join(f'"{word}"\n' for word in escaped))
    usual = [f"-artifact_prefix={findings}/", f"-dict={words}", "-timeout=30"]
    atheris.Setup([sys.argv[0], *usual, *options, str(corpus)], noting_findings(target, findings))
    atheris.Fuzz()


if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
    sys.exit(f"{__doc__}\nTARGET is one of {', '.join(TARGETS)}.")
main(sys.argv[1], sys.argv[2:])
