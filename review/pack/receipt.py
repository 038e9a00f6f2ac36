"""The pack's receipt, in Markdown: what a person reads first."""

import re
from collections import Counter
from collections.abc import Iterator

from reading.values.typed import dollars
from review.pack import layout
from review.pack.seal import WHAT_IT_DOES_NOT_PROVE, WHAT_IT_PROVES
from review.reports import summary, wording
from review.reports.records import Report

_CONTENTS = {
    "reports/": "The exception list as CSV, XLSX and PDF",
    "originals/": "Each certificate as received, or its own pages. In a team copy, the sources of the buyer's file",
    "text/": "The text extracted from each original, which pins point into. For outsiders, a lease paper's clauses",
    "certificates/": "For each: its statements, the reading, the file's values, and its claims",
    layout.LEASES: "Where lease papers were given: the file's differences from each lease and, for the team, its terms",
    "catalogues/": "The items that were compared",
    layout.GAPS: "What the list could not see",
    layout.MANIFEST: "The SHA-256 of every other file and of each source, and each original's given name",
    layout.SIGNATURE: "The Ed25519 signature of the manifest",
    layout.ISSUER: "The public key that it was signed with",
}


def receipt(report: Report, fingerprint: str, bound: int, gaps: Counter[str]) -> str:
    return "\n".join(_lines(report, fingerprint, bound, gaps)) + "\n"


def _lines(report: Report, fingerprint: str, bound: int, gaps: Counter[str]) -> Iterator[str]:
    yield f"# Receipt: {_plain(report.title)}\n"
    yield from (f"- {label}: {_plain(text)}" for label, text in summary.facts(report))
    yield f"- Issuer's key: `{fingerprint}`"
    yield f"\n## In brief\n\n{summary.in_brief(report)}\n"
    yield from (f"- {each.label}: {dollars(each.net, signed=True)}" for each in report.totals.values())
    yield f"\n{wording.TOTALS_APART}\n\n## Claims\n"
    yield f"{bound:,} are BOUND, each with its pin. {gaps.total():,} are a GAP. Each `{layout.CLAIMS}` names its own.\n"
    yield from (f"- GAP, {number:,}: {_plain(name)}" for name, number in gaps.most_common())
    yield "\n## Run quality\n"
    for line in report.quality:
        yield f"- {line.heading}"
        yield from (f"  - {_plain(name)}" for name in line.names)
    yield "\n## Contents\n\n| Path | What |\n|---|---|"
    yield from (f"| `{path}` | {what} |" for path, what in _CONTENTS.items())
    yield "\n## The seal\n\nCheck it with `estoppel verify PACK.zip --key FINGERPRINT`.\n"
    yield f"{WHAT_IT_PROVES}\n\n{WHAT_IT_DOES_NOT_PROVE}"
    yield f"\n## Closing statement\n\n{wording.CLOSING_STATEMENT}"


def _plain(text: str) -> str:
    """A tenant's name is not Markdown."""
    return re.sub(r"[\\`*_\[\]<>#|&~]", r"\\\g<0>", " ".join(text.split()))
