"""RTF's groups, control words and text."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from reading.intake.refusal import Refused

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}[\r\n]*)+)|\\(.)|([{}])|([^\\{}]+)", re.DOTALL)
_SYMBOLS = {b"~": "\xa0", b"_": "-", b"\\": "\\", b"{": "{", b"}": "}"}
_WORDS = {"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "}
_WORDS |= {"qmspace": " ", "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}


class Control(NamedTuple):
    word: str
    number: int | None = None


@dataclass
class Group:
    """Bytes are text in the code page of its font, and a str is text that is already decoded."""

    items: list["Group | Control | bytes | str"] = field(default_factory=list)
    is_optional: bool = False  # a reader that does not know it leaves it out
    binary: bytes = b""

    @property
    def name(self) -> str:
        return self.items[0].word if self.items and isinstance(self.items[0], Control) else ""

    @property
    def controls(self) -> dict[str, int]:
        """Its own control words. One with no number is a switch that is on."""
        return {c.word: 1 if c.number is None else c.number for c in self.items if isinstance(c, Control)}

    def groups(self, name: str) -> Iterator["Group"]:
        """The outermost groups of a name inside this one."""
        for item in self.items:
            if isinstance(item, Group):
                yield from [item] if item.name == name else item.groups(name)

    def text(self, encoding: str = "cp1252") -> str:
        return "".join(_text(item, encoding) for item in self.items)


def _text(item: Group | Control | bytes | str, encoding: str) -> str:
    if isinstance(item, Group):
        return "" if item.is_optional else item.text(encoding)
    if isinstance(item, Control):
        return "\n" * (item.word == "par")
    return item if isinstance(item, str) else item.decode(encoding, "replace")


def code_page(number: int | None) -> str:
    try:
        return codecs.lookup({10000: "mac_roman", 65001: "utf-8"}.get(number or 0, f"cp{number}")).name
    except LookupError:
        return "cp1252"


def parse(data: bytes) -> Group:
    at = data.index(b"{") + 1
    stack = [(Group(), 1)]  # each with the number of characters that stand in for a Unicode one
    to_skip = 0
    while token := _TOKEN.match(data, at):
        at, (group, stand_ins) = token.end(), stack[-1]
        word, number, escaped, symbol, brace, plain = token.groups()
        if escaped or plain:
            text = bytes.fromhex(escaped.replace(b"\\'", b"").decode()) if escaped else plain.translate(None, b"\r\n")
            group.items += [text[to_skip:]] if text[to_skip:] else []
            to_skip = max(to_skip - len(text), 0)
            continue
        if to_skip and not brace:
            to_skip -= 1
            continue
        to_skip = 0
        if brace == b"{":
            stack.append((Group(), stand_ins))
            group.items.append(stack[-1][0])
        elif brace and stack.pop() and not stack:
            return group
        elif word == b"u" and number:
            group.items.append(chr(int(number) % 65536))
            to_skip = stand_ins
        elif word == b"uc":
            stack[-1] = group, max(int(number or 0), 0)
        elif word == b"bin":
            group.binary = data[at : at + max(int(number or 0), 0)]
            at += len(group.binary)
        elif word:
            group.items.append(_WORDS.get(word.decode()) or Control(word.decode(), int(number) if number else None))
        elif symbol == b"*":
            group.is_optional |= not group.items
        elif symbol in (b"\r", b"\n") or symbol in _SYMBOLS:
            group.items.append(_SYMBOLS.get(symbol) or Control("par"))
    raise Refused("The RTF file is damaged or cut short. Ask for it again, or open it and save it anew.")
