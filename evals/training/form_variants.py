"""More paragraphs from the same text: remarks written in, other names, lines run together, and a scan's noise."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from evals.training.form_data import FormLine
from evals.training.remark_data import LabelledText
from evals.training.tags import ITEM_KEYS, UNSORTED

# Forms define their own names for the parties.
PARTY_NAMES = {
    "Landlord": ["Lessor", "Owner", "the landlord", "the building owner", "Licensor", "Sublandlord", "the Vendor"],
    "Tenant": ["Lessee", "Occupant", "Company", "the Firm", "the Practice", "Merchant", "Operator", "the undersigned"],
}
CONFIRMATIONS = ["[X] Agreed", "[X] Correct", "Confirmed", "OK", "[X] Correct [ ] Incorrect", "Agree", "Correct"]
MISREADINGS = {" ": "", "m": "rn", "l": "I", "i": "l", "e": "c", ",": "."}
MISREAD_SHARE = 0.03


def varied(line: FormLine, chance: random.Random) -> FormLine:
    markup, draw = _renamed(line.markup, chance), chance.random()
    before = line.above[-1] if line.above else ""
    if draw < 0.07 and "|" not in markup + before and len(markup + before) < 330:
        return FormLine(line.form, f"{before} {markup}".strip())
    if draw < 0.13:
        markup = _scanned(markup, chance)
    elif draw < 0.35 and markup.count("|") == 1:
        markup = re.sub(r":? \| ", chance.choice([": ", " ", ": | "]), markup)
    elif draw < 0.35 and re.match(r"[^{:|]{3,45}: \{", markup):
        markup = markup.replace(": ", " | ", 1)
    elif draw < 0.42 and markup.count("|") == 1 and re.search(r"\{(?:rent|dep|pre|exp|opt):[^{}_]*\}$", markup):
        markup += f" | {chance.choice(CONFIRMATIONS)}"
    return replace(line, markup=markup)


def _renamed(markup: str, chance: random.Random) -> str:
    for party, names in PARTY_NAMES.items():
        if chance.random() < 0.15:
            markup = re.sub(rf"(?:\b[Tt]he )?\b{party}\b", chance.choice(names), markup)
    return markup


def _scanned(markup: str, chance: random.Random) -> str:
    def misread(match: re.Match[str]) -> str:
        return MISREADINGS[match[1]] if match[1] and chance.random() < MISREAD_SHARE else match[0]

    return re.sub(rf"\{{[a-z.-]+:|(?<=[a-z])([{''.join(MISREADINGS)}])(?=[a-z ])", misread, markup)


class Settings:
    """The places on the forms where a tenant's sentence may be put."""

    def __init__(self, lines: Sequence[FormLine]) -> None:
        short = [line for line in lines if len(line.markup) < 220 and not re.search(r"\{(?:say|has)", line.markup)]
        self._stating = defaultdict(list)
        for line in short:
            if len(named := set(re.findall(r"\{(\w+)", line.markup)) & set(ITEM_KEYS)) == 1:
                self._stating[named.pop()].append(line)
        self._denials = [line for line in short if "{no." in line.markup and line.markup.rstrip("}").endswith(".")]
        prompts = [prompt for line in lines for prompt in re.findall(r"\{open:[^{}]{1,90}\}", line.markup)]
        self._prompts = [each for each in prompts if re.search(r"(?i)except|comment|remark|disclos|note", each)]

    def written_in(self, remark: LabelledText, chance: random.Random) -> FormLine:
        """After the statement of its item: in the same paragraph or the next cell."""
        line = chance.choice(self._stating[next(iter(remark.items))])
        joint = " | " if "|" in line.markup and chance.random() < 0.5 else " "
        return replace(line, markup=line.markup + joint + markup_of(remark))

    def placed(self, markup: str, chance: random.Random) -> FormLine:
        """Alone, numbered, under or after a prompt for exceptions, or after one of a form's denials."""
        prompt, draw = chance.choice(self._prompts), chance.random()
        is_sentence = not re.search(r"[?|:\[☐]", re.sub(r"\{[a-z.-]+:", "", markup))
        if is_sentence and draw < 0.1:
            denial = chance.choice(self._denials)
            return replace(denial, markup=f"{denial.markup} {markup}")
        if is_sentence and draw < 0.22:
            return FormLine("", f"{prompt} {markup}")
        above = (prompt,) if is_sentence and draw < 0.42 else ()
        return FormLine("", chance.choice(["", "", "", "7. ", "(a) "]) + markup, above)


def markup_of(text: LabelledText) -> str:
    words = re.sub(r"[{}]", "", text.text)
    return f"{{{UNSORTED}:{{say.{'.'.join(text.items)}:{words}}}}}" if text.items else words
