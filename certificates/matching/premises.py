"""The suites that a certificate names as its premises, told apart from those in its addresses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from reading.names import split_suites, suite_key

_NUMBER = r"(?:[A-Z]{1,2}[- ]?)?[OlI]?\d[\dOlI]*(?:[-.]\d+)?(?:-?[A-Z])?\b|[A-Z]\b"
_MENTION = re.compile(
    r"(?i:\b(?P<word>su[il1]tes?|stes?|units?|spaces?|shops?|bays?|rooms?|stores?|no)(?![a-z])\.?|#)"
    r"(?i:\s*(?:number|nos?\.?|\(s\)))?[\s:#]{0,24}"
    rf"(?P<suites>(?:{_NUMBER})(?: ?(?:, and|,|&|and|/|-|–|through) ?#?(?:{_NUMBER})(?!,\d| [A-Z][a-z]+ [A-Z]| sq))*)"
)
_PREMISES_CUE = re.compile(
    r"\b(?:premises|occup\w+|leases|leased|rents?|holds|demised|known as|concerning|covering"
    r"|re:|subject:|location|your)",
    re.IGNORECASE,
)
_ADDRESS_CUE = re.compile(
    r"\b(?:notices?|mail(?:ed|ing)?|c/o|attn|attention|remit\w*|correspondence|headquarters|return this|send|sent to"
    r"|management office|our other|another|p\.? ?o\.? box)\b",
    re.IGNORECASE,
)
_STREET_BEFORE = re.compile(r"\b\d{1,6}(?: [A-Z0-9][\w.']*){1,5},? *$")
_AREA_AFTER = re.compile(r".{0,50}?\b(?:premises|sq(?:uare)?\.? f|rentable|r?sf\b)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[a-z]{4}[.?] +(?=[A-Z])|\n")
_SLIPS = str.maketrans("OlI", "011")
_REACH = 160


class Setting(Enum):
    PREMISES = auto()
    ADDRESS = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class Premises:
    """Suites named together, as written."""

    suites: tuple[str, ...]
    weight: float
    plainly_stated: bool = False  # the claims model and the words around it agree that these are the premises


@dataclass(frozen=True)
class _Mention:
    suites: tuple[str, ...]
    setting: Setting

    def names(self, suites: Sequence[str]) -> bool:
        return bool({suite_key(suite) for suite in self.suites} & {suite_key(suite) for suite in suites})


def without_slips(suite: str) -> str:
    """The suite that OCR meant by "21O" or "l04"."""
    return re.sub(r"(?<![A-Za-z])[\dOlI]*\d[\dOlI]*", lambda digits: digits[0].translate(_SLIPS), suite)


def find_premises(stated: Sequence[str], text: str) -> list[Premises]:
    """What the claims model found, likeliest first, and then what only the text offers."""
    mentions = list(_mentions(text))
    found: list[Premises] = []
    for written in stated:
        suites = split_suites(written)
        own = [mention for mention in mentions if mention.names(suites)]
        if own and all(mention.setting is Setting.ADDRESS for mention in own):
            continue
        plain = next((mention for mention in own if mention.setting is Setting.PREMISES), None)
        together = dict.fromkeys((written, *suites, *(plain.suites if plain else ())))
        found.append(Premises(tuple(together), 0.8 if found else 1.0, plain is not None))
    weights = {Setting.PREMISES: 0.7, Setting.UNKNOWN: 0.4}
    return found + [Premises(m.suites, weights[m.setting]) for m in mentions if m.setting in weights]


def _mentions(text: str) -> Iterator[_Mention]:
    for found in _MENTION.finditer(text):
        yield _Mention(split_suites(found["suites"]), _setting(text, found))


def _setting(text: str, found: re.Match[str]) -> Setting:
    before = _SENTENCE_END.split(text[max(0, found.start() - _REACH) : found.start()])[-1]
    premises, address = _last(_PREMISES_CUE, before), _last(_ADDRESS_CUE, before)
    described = _AREA_AFTER.match(text, found.end()) is not None
    if address > premises or (_STREET_BEFORE.search(before) and premises < 0 and not described):
        return Setting.ADDRESS
    # A chain's store number and a loan's number are written the same way.
    if (found["word"] or "#").lower() in ("store", "stores", "no", "#") and premises < max(0, len(before) - 30):
        return Setting.UNKNOWN
    is_label = not before.strip(" \t-*0123456789.)")
    plain = (premises >= 0 or described or is_label) and not (found["word"] or "").lower().startswith("store")
    return Setting.PREMISES if plain else Setting.UNKNOWN


def _last(cue: re.Pattern[str], text: str) -> int:
    return max((found.start() for found in cue.finditer(text)), default=-1)
