"""Keys and answers small enough to score in one's head."""

from functools import cache

from msgspec.structs import replace

from evals.answers import Answer, Citation, ItemAnswer
from evals.corpus import building_corpus
from evals.keys import KeyCase, KeyItem
from evals.runs import run_reader
from evals.scoring.grading import grade
from evals.scoring.scorecard import scorecard
from reading.catalogue import default_catalogue

BOX, REMARK = "1  Monthly base rent now payable  $6,410.00", "1  Under the amendment we pay $5,210.00 a month."
ABATED = KeyItem("6410.00", "5210.00", "asserts", box="$6,410.00", cites=(REMARK,), rows=(BOX, REMARK))
QUIET = KeyItem("6410.00", "6410.00", "records")

ASSERTED = ItemAnswer(
    1, "base-rent", "6410.00", "5210.00", "asserts", "TENANT-ASSERTED", "tenant-assertion", "-1200.00",
    Citation(REMARK), needs_reading=False, confidence="HIGH",
)  # fmt: skip
AGREEING = ItemAnswer(1, "base-rent", "6410.00", "6410.00", "records", "AGREES", "none", "0.00", None, False, "HIGH")
CLERICAL = replace(ASSERTED, remark_basis="records", verdict="CLERICAL", term="record-difference")


def answer(item, source="a.txt", **changes):
    agrees = item.verdict == "AGREES"
    sound = Answer(
        source=source,
        suite="240",
        disposition="CLEAR" if agrees else "EXCEPTIONS",
        exception_items=() if agrees else (1,),
        monthly_rent_at_issue=item.amount_at_issue or "0.00",
        balances_at_issue="0.00",
        needs_reading=item.needs_reading,
        items=(item,),
    )
    return replace(sound, **changes)


def case(truth, source="a.txt", **changes):
    return replace(KeyCase(source, {"base-rent": truth}, suite="240"), **changes)


def metrics(key, answers):
    return scorecard(grade(key, answers)).metrics


def counts(key, answers):
    return {name: measure.count for name, measure in metrics(key, answers).items()}


@cache
def columns_run():
    """The default corpus, read by its boxes. It needs no model."""
    return run_reader("columns", building_corpus(), default_catalogue())
