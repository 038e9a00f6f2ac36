"""More paragraphs from the same text: remarks written in, other names, lines run together, and a scan's noise."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evals.training.form_data import FormLine
from evals.training.remark_data import LabelledText
from reading.statements.tagging import ITEM_KEYS

REMARKS_AN_EPOCH = 300
PARAGRAPHS_AN_EPOCH = 400
# Lines with no tag are many and mostly easy.
PLAIN_LINES_KEPT = 0.75
# Forms define their own names for the parties.
PARTY_NAMES = {
    "Landlord": ["Lessor", "Owner", "the landlord", "the building owner", "Licensor", "Sublandlord", "the Vendor"],
    "Tenant": ["Lessee", "Occupant", "Company", "the Firm", "the Practice", "Merchant", "Operator", "the undersigned"],
}
CONFIRMATIONS = ["[X] Agreed", "[X] Correct", "Confirmed", "OK", "[X] Correct [ ] Incorrect", "Agree", "Correct"]


def epoch_lines(
    lines: Sequence[FormLine],
    remarks: Sequence[LabelledText],
    paragraphs: Sequence[LabelledText],
    chance: random.Random,
) -> Iterator[FormLine]:
    for line in lines:
        if "{" in line.markup or chance.random() < PLAIN_LINES_KEPT:
            yield _varied(line, chance)
    yield from _written_in(lines, chance.sample(remarks, REMARKS_AN_EPOCH), chance)
    yield from _free_standing(lines, chance.sample(paragraphs, PARAGRAPHS_AN_EPOCH), chance)


def _varied(line: FormLine, chance: random.Random) -> FormLine:
    markup, draw = _renamed(line.markup, chance), chance.random()
    if draw < 0.07 and "|" not in markup + line.before and len(markup + line.before) < 330:
        return FormLine(line.form, f"{line.before} {markup}".strip(), "")
    if draw < 0.12:
        markup = re.sub(r"(?<=[a-z,]) (?=[a-z])", lambda _: "" if chance.random() < 0.05 else " ", markup)
    elif draw < 0.35 and markup.count("|") == 1:
        markup = re.sub(r":? \| ", chance.choice([": ", " ", ": | "]), markup)
    elif draw < 0.35 and re.match(r"[^{:|]{3,45}: \{", markup):
        markup = markup.replace(": ", " | ", 1)
    elif draw < 0.42 and markup.count("|") == 1 and "{" in markup and not re.search(r"say|note|unknown|blank", markup):
        markup += f" | {chance.choice(CONFIRMATIONS)}"
    return replace(line, markup=markup)


def _renamed(markup: str, chance: random.Random) -> str:
    for party, names in PARTY_NAMES.items():
        if chance.random() < 0.15:
            markup = re.sub(rf"(?:\b[Tt]he )?\b{party}\b", chance.choice(names), markup)
    return markup


def _written_in(
    lines: Sequence[FormLine], remarks: Sequence[LabelledText], chance: random.Random
) -> Iterator[FormLine]:
    """A remark after the statement of its item: in the same paragraph, the next cell, or on the line below."""
    stating = defaultdict(list)
    for line in lines:
        named = {tag for tag in re.findall(r"\{(\w+)", line.markup) if tag in ITEM_KEYS or tag in ("say", "note")}
        if len(named) == 1 and len(line.markup) < 220:
            stating[named.pop()].append(line)
    for remark in remarks:
        item = next(iter(remark.items))
        line, said = chance.choice(stating[item]), f"{{say.{item}:{_plain(remark.text)}}}"
        joint = " | " if "|" in line.markup and chance.random() < 0.5 else " "
        yield replace(line, markup=line.markup + joint + said)


def _free_standing(
    lines: Sequence[FormLine], paragraphs: Sequence[LabelledText], chance: random.Random
) -> Iterator[FormLine]:
    openers = [opener for line in lines for opener in re.findall(r"\{open:[^{}]{1,90}\}", line.markup)]
    general = [opener for opener in openers if re.search(r"(?i)except|comment|remark|disclos|note", opener)]
    for paragraph in paragraphs:
        tag = "say." + ".".join(paragraph.items) if paragraph.items else "note" if paragraph.is_note else ""
        markup = f"{{{tag}:{_plain(paragraph.text)}}}" if tag else _plain(paragraph.text)
        opener, draw = chance.choice(general), chance.random()
        if draw < 0.25:
            yield FormLine("", f"{opener} {markup}", "")
        else:
            yield FormLine("", chance.choice(["", "", "1. ", "(a) "]) + markup, opener if draw < 0.55 else "")


def _plain(text: str) -> str:
    return re.sub(r"[{}]", "", text)
