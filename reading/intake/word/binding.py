"""Content controls that are bound to a store. Word shows the store's value, and the run inside may be stale."""

import re
from collections.abc import Iterable
from datetime import date
from xml.etree.ElementTree import Element, SubElement

from reading.intake.word.package import Package, is_on, setting

_NOT_TEXT = ("picture", "repeatingSection", "docPartObj")
_DATE_PART = re.compile(r"'[^']*'|[yY]+|M+|[dD]+")


def show_bound_values(package: Package, parts: Iterable[Element]) -> None:
    controls = [each for part in parts for each in part.iter("sdt") if each.find("sdtPr/dataBinding") is not None]
    stores = package.stores() if controls else {}
    for control in controls:
        settings, content = control.findall("sdtPr")[0], control.find("sdtContent")
        value = _stored(settings.findall(".//dataBinding"), stores)
        if content is None or value is None or value.lstrip().startswith("<"):  # rich text is stored as a package
            continue
        if all(settings.find(kind) is None for kind in _NOT_TEXT):
            _show(settings, content, _as_shown(settings, value.strip()))


def _stored(bindings: list[Element], stores: dict[str, Element]) -> str | None:
    """Word looks in every store when the one that is named is missing."""
    for binding in bindings:
        path, _, attribute = re.sub(r"[\w.-]+:(?=\w)", "", binding.get("xpath", "")).partition("/@")
        named = binding.get("storeItemID", "").upper()
        above = Element("stores")
        above.extend([stores[named]] if named in stores else stores.values())
        try:
            node = above.find("./" + path.removeprefix("/").removesuffix("/text()"))
        except (SyntaxError, LookupError, TypeError):  # an XPath beyond those that Word writes
            continue
        if node is not None and (attribute or not len(node)):
            return node.get(attribute.removesuffix("[1]")) if attribute else node.text or ""
    return None


def _as_shown(settings: Element, value: str) -> str:
    if (box := settings.find("checkbox")) is not None:
        is_ticked = value.lower() in ("true", "1")
        box.clear()
        return "☒" if is_ticked else "☐"
    if settings.find("date") is not None:
        try:
            day = date.fromisoformat(value[:10])
        except ValueError:
            return value
        pattern = setting(settings, "date/dateFormat") or "MMMM d, yyyy"
        return _DATE_PART.sub(lambda part: _date_part(part[0], day), pattern)
    items = (item for item in settings.iter("listItem") if item.get("value") == value)
    return next((item.get("displayText", value) for item in items), value)


def _date_part(code: str, day: date) -> str:
    spellings = {
        "y": (f"{day:%y}", f"{day:%y}", f"{day:%Y}", f"{day:%Y}"),
        "m": (str(day.month), f"{day:%m}", f"{day:%b}", f"{day:%B}"),
        "d": (str(day.day), f"{day:%d}", f"{day:%a}", f"{day:%A}"),
    }
    return code.strip("'") if code[0] == "'" else spellings[code[0].lower()][min(len(code), 4) - 1]


def _show(settings: Element, content: Element, value: str) -> None:
    texts = list(content.iter("t"))
    was_empty = is_on(settings, "showingPlcHdr")
    if not was_empty and "".join(value.split()) == "".join("".join(text.text or "" for text in texts).split()):
        return
    settings[:] = [each for each in settings if each.tag != "showingPlcHdr"]
    if not value:
        SubElement(settings, "showingPlcHdr")
        return
    for text in texts:
        text.text = ""
    holder = next(content.iter("p"), content)
    (texts[0] if texts else SubElement(SubElement(holder, "r"), "t")).text = value
