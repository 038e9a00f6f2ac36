"""Check a generated key against the files as they were written, by rules that owe nothing to the engine.

Code can check all that follows from a box. It cannot check what a remark means, and says for which items that is so.
"""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import pypdf

from evals import rules
from evals.keys import KeyCase, KeyItem
from evals.sets import EvalSet, loaded


@dataclass(frozen=True)
class Written:
    """One item as the files have it."""

    file: str | None
    box: str | None
    remark: str


@dataclass
class LabelCheck:
    checked: int = 0
    unchecked: list[str] = field(default_factory=list)  # the two readings rest on a remark's meaning
    faults: list[str] = field(default_factory=list)

    @property
    def in_words(self) -> str:
        return (
            f"Label gate: {self.checked} items derived again from the files, and {len(self.unchecked)} checked only "
            f"in part, since they rest on a remark's meaning. Faults: {len(self.faults)}."
        )


def check_labels(corpus: EvalSet) -> LabelCheck:
    documents = dict(map(loaded, corpus.documents))
    roll = [row for _, data in corpus.rolls for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig", "replace")))]
    by_suite = {row.get("Suite", ""): row for row in roll}
    check = LabelCheck()
    for case in corpus.key:
        try:
            data = documents[case.source]
            written = _in_form(data, by_suite) if data.startswith(b"%PDF") else _in_packet(data.decode())
        except (ValueError, LookupError, pypdf.errors.PyPdfError) as error:
            check.faults.append(f"{case.source}: not in a layout that the generator writes ({error})")
        else:
            _check_case(case, written, check)
    return check


def _in_packet(text: str) -> dict[str, Written]:
    extract, boxes, remarks = (
        dict(re.findall(r"^ +(\d) {2}(.*?)\s*$", text.split(f"\n{heading}", 1)[1].split("\n\n")[0], re.MULTILINE))
        for heading in ("ABSTRACT EXTRACT", "CERTIFIED BY THE TENANT", "TENANT'S REMARKS")
    )
    written = {}
    for number, (key, label) in enumerate(rules.LABELS.items(), 1):
        file, box = extract[str(number)].split()[-1], boxes[str(number)].removeprefix(label).strip()
        written[key] = Written(rules.entry_value(file), rules.entry_value(box), remarks.get(str(number), ""))
    return written


def _in_form(pdf: bytes, roll: dict[str, dict[str, str]]) -> dict[str, Written]:
    pages = (page.extract_text() for page in pypdf.PdfReader(io.BytesIO(pdf)).pages)
    text = rules.squeezed(" ".join(re.sub(r"(?m)^Page \d+$", "", page) for page in pages))
    lease = roll[re.findall(r"Premises: (.+?) ?,", text)[0]]
    starts = [f"{number}. {label}:" for number, label in enumerate(rules.LABELS.values(), 1)]
    written = {}
    for (key, label), start, end in zip(rules.LABELS.items(), starts, [*starts[1:], "The purchaser of"], strict=True):
        box, _, remark = text.split(start)[1].split(end)[0].partition("Comment:")
        written[key] = Written(rules.entry_value(lease[label]), rules.entry_value(box.strip()), remark.strip())
    return written


def _check_case(case: KeyCase, written: dict[str, Written], check: LabelCheck) -> None:
    for key, seen in written.items():
        if (item := case.items.get(key)) is None:
            continue
        check.faults += [f"{case.source} {key}: {fault}" for fault in _item_faults(item, seen)]
        if seen.remark:
            check.unchecked.append(f"{case.source} {key}: {seen.remark}")
        else:
            check.checked += 1


def _item_faults(item: KeyItem, seen: Written) -> Iterator[str]:
    # Only where there is a remark is the key's word taken for the two readings.
    derived = {"file": seen.file} | ({} if seen.remark else {"certified": seen.box, "basis": "records"})
    for name, due in derived.items():
        if getattr(item, name) != due:
            yield f"the key has {name} {getattr(item, name)}, and the files give {due}"
    if item.basis == "declines" and item.certified is not None:
        yield "a remark that declines leaves nothing certified"
    if seen.remark and item.basis != "declines" and item.certified is None and seen.box is not None:
        yield "the box holds a value, and nothing declines it"
    if seen.remark and item.basis == "records" and not _is_given(item.certified, seen):
        yield f"{item.certified} is neither in the box nor in the remark"


def _is_given(certified: str | None, seen: Written) -> bool:
    """A remark that asserts nothing moves an amount only by stating it. Dates and counts come in too many words."""
    if certified in (seen.box, None, *rules.NILS) or not rules.is_money(certified):
        return True
    amounts = re.findall(r"\$\d[\d,]*\d(?:\.\d\d)?", seen.remark)
    return certified in map(rules.entry_value, amounts)
