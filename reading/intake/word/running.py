"""The headers and footers that a Word file shows."""

from collections.abc import Iterable
from dataclasses import replace
from xml.etree.ElementTree import Element

from reading.intake.furniture import may_be_running
from reading.intake.pages import MarkKind
from reading.intake.word.body import Paragraph
from reading.intake.word.inline import PAGE_BREAK, PICTURE
from reading.intake.word.package import Package, is_on


def shown_parts(package: Package, kind: str) -> list[Element]:
    """One that is switched off stays in the file, and may still name whoever the file was copied from."""
    has_even = any(is_on(settings, "evenAndOddHeaders") for settings in package.entries("settings", "settings"))
    standing: dict[str, str] = {}  # a section keeps those of the section before it, unless it names its own
    shown: list[str] = []
    for section in package.body.findall(".//pPr/sectPr") + package.body.findall("sectPr"):
        standing |= {each.get("type", "default"): each.get("id", "") for each in section.findall(f"{kind}Reference")}
        is_shown = {"first": is_on(section, "titlePg"), "default": True, "even": has_even}
        shown += [standing[pages] for pages in is_shown if is_shown[pages] and pages in standing]
    return [package.part(link) for link in dict.fromkeys(shown)]


def running_lines(paragraphs: Iterable[Paragraph], kind: str) -> list[Paragraph]:
    """Each distinct line of the headers or footers, once. A letterhead names the tenant, so it is not furniture."""
    lines: dict[str, Paragraph] = {}
    for line in (line for line in paragraphs if line != [PAGE_BREAK]):
        pieces = [piece for piece in line if piece != PICTURE]
        text = "".join(piece.text for piece in pieces)
        is_furniture = may_be_running(text) and (
            kind == "footer" or "page" in text.lower() or text.strip("- ").isdigit()
        )
        marks = {MarkKind.FURNITURE} if is_furniture and not any(piece.marks for piece in pieces) else set()
        lines.setdefault(text, [replace(piece, marks=piece.marks | marks, other_hand=False) for piece in pieces])
    return list(lines.values())
