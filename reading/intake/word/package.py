"""The parts of a Word file."""

import posixpath
import re
from xml.etree.ElementTree import Element

from reading.intake.refusal import Refused
from reading.intake.word.archive import DAMAGED, Allowance, Archive

_PROPERTY_STORES = {
    "core-properties": "{6C3C8BC8-F283-45AE-878A-BAB7291924A1}",
    "extended-properties": "{6668398D-A668-4E3E-A5EB-62B293D839F1}",
}
_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75, "": 0.75}
EMUS_A_POINT = 12_700
TWIPS_A_POINT = 20


class Package:
    def __init__(self, data: bytes, allowance: Allowance) -> None:
        self._archive = Archive(data, allowance)
        self._outer_links = self._links_of("")
        path = next((to for kind, to in self._outer_links.values() if kind == "officeDocument"), "word/document.xml")
        self._links = self._links_of(path)
        body = self._part(path).find("body")
        if body is None:
            raise Refused(DAMAGED)
        self.body = body

    def part(self, link: str) -> Element:
        return self._part(self._links.get(link, ("", ""))[1])

    def entries(self, kind: str, tag: str) -> list[Element]:
        return [entry for link, (each, _) in self._links.items() if each == kind for entry in self.part(link).iter(tag)]

    def linked(self, link: str) -> bytes:
        return self._archive.content(self._links.get(link, ("", ""))[1])

    def stores(self) -> dict[str, Element]:
        """The XML that content controls may be bound to, by its id."""
        paths = {_PROPERTY_STORES[kind]: to for kind, to in self._outer_links.values() if kind in _PROPERTY_STORES}
        for path in (to for kind, to in self._links.values() if kind == "customXml"):
            for _, properties in self._links_of(path).values():
                paths[self._archive.xml(properties).get("itemID", "").upper()] = path
        return {name: self._archive.xml(path) for name, path in paths.items()}

    def _part(self, path: str) -> Element:
        root = self._archive.xml(path)
        for choices in root.findall(".//AlternateContent[Choice]"):
            choices[:] = choices.findall("Choice")[:1]  # the others repeat it for older programs
        return root

    def _links_of(self, path: str) -> dict[str, tuple[str, str]]:
        folder, name = posixpath.split(path)
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self._archive.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("TargetMode") != "External"
        }


def setting(element: Element | None, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", "1")


def is_on(element: Element | None, path: str) -> bool:
    return setting(element, path, "0") not in ("0", "false", "off", "none")


def whole_number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


def signed_number(text: str) -> int:
    return -whole_number(text[1:]) if text.startswith("-") else whole_number(text)


def points(length: str) -> float:
    """A length with its unit, as VML, CSS and OpenDocument write it; nought for anything else."""
    found = re.fullmatch(r"\s*(-?(?:\d{1,9}\.?\d*|\.\d+))([a-z]*)\s*", length)
    return float(found[1]) * _POINTS.get(found[2], 0) if found else 0.0
