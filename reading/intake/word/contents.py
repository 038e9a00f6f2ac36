"""A document's paragraphs and pasted scans, with those of any document that is set inside it."""

import re
from dataclasses import dataclass
from itertools import count
from xml.etree.ElementTree import Element

from reading.intake import formats
from reading.intake.converting import as_docx
from reading.intake.refusal import MAX_NESTING, MAX_PAGES, Refused
from reading.intake.word.archive import DAMAGED, Allowance
from reading.intake.word.binding import show_bound_values
from reading.intake.word.body import BodyReader, Paragraph
from reading.intake.word.floating import settle_floating_shapes
from reading.intake.word.package import Package
from reading.intake.word.pasted import lift_scans
from reading.intake.word.running import running_lines, shown_parts
from reading.intake.word.styles import Styles

_TAG = re.compile(rb"<(?:[a-zA-Z]+[\s/>]|h\d)")


@dataclass(frozen=True)
class Contents:
    blocks: list[list[Paragraph]]  # the lines of each paragraph or table
    header: list[Paragraph]
    footer: list[Paragraph]
    scans: list[bytes]


def contents_of(kind: str, data: bytes) -> Contents:
    try:
        return _Nest().read(kind, data, depth=0)
    except RecursionError as error:
        raise Refused(DAMAGED) from error


class _Nest:
    """A document and those inside it, which share its limits."""

    def __init__(self) -> None:
        self._allowance, self._inner = Allowance(), count(1)

    def read(self, kind: str, data: bytes, depth: int) -> Contents:
        package = Package(as_docx(kind, data), self._allowance)
        styles, running = Styles(package), {each: shown_parts(package, each) for each in ("header", "footer")}
        show_bound_values(package, [package.body, *running["header"], *running["footer"]])
        scans = lift_scans(package)
        settle_floating_shapes(package, styles)

        def inner_lines(chunk: Element) -> list[Paragraph]:
            inner = self._chunk(package.linked(chunk.get("id", "")), depth + 1)
            scans.extend(inner.scans)
            return [line for block in inner.blocks for line in block]

        reader = BodyReader(package, styles, inner_lines)
        blocks = [list(reader.read([block])) for block in package.body]
        header, footer = (
            running_lines((line for part in parts for line in reader.read(part)), each)
            for each, parts in running.items()
        )
        return Contents(blocks, header, footer, scans)

    def _chunk(self, data: bytes, depth: int) -> Contents:
        """Programs that merge letters leave each in its own format, for Word to convert as it opens the file."""
        if depth > MAX_NESTING or next(self._inner) > MAX_PAGES:
            raise Refused("The Word file holds too many other documents. Open it and save it anew.")
        kind = formats.media_type(data)
        if not data or kind not in (*formats.WORD_PROCESSED, formats.TEXT, formats.MAIL):
            raise Refused("The Word file holds text in a format that is not read. Open it and save it anew, or as PDF.")
        return self.read(formats.HTML if kind == formats.TEXT and _TAG.search(data) else kind, data, depth)
