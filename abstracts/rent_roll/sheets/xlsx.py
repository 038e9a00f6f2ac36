"""How the sheets of an XLSX workbook look. calamine gives values alone, and openpyxl takes ten times as long."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from zipfile import ZipFile

from lxml import etree

from abstracts.rent_roll.sheets.appearance import Appearance, Filter, Look, Run
from abstracts.rent_roll.sheets.grid import Place, check_size, column_number, place_of
from abstracts.rent_roll.sheets.number_formats import BUILT_IN

Element = etree._Element

LAST_COLUMN = 16_384
NARROWEST_COLUMN = 0.5  # characters
LOWEST_ROW = 1.5  # points

_Part = tuple[str, bool | None, bool]  # its text, whether it is struck (None: as the cell is), and whether raised

_YES = ("1", "true")
_WHITE = "FFFFFF"


class Package:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.workbook = self._root("xl/workbook.xml")

    def appearances(self) -> dict[str, Appearance]:
        """By name. Raises UnreadableSheet at the first cell beyond the limits."""
        parts = {link.get("Id"): part for link, part in self._links("xl/workbook.xml")}
        return {
            sheet.get("name", ""): self._sheet(parts[str(link)])
            for sheet in self.workbook.iter("{*}sheet")
            for key, link in sheet.items()
            if str(key).endswith("}id") and link in parts
        }

    def _sheet(self, part: str) -> Appearance:
        found = Appearance(counts_from_1904=self._says("workbookPr", "date1904"))
        cells, is_filtered = _Cells(self, found), False
        for element in self._elements(part, "row", "col", "autoFilter", "sheetPr", "conditionalFormatting"):
            match etree.QName(element).localname:
                case "row":
                    cells.take_row(element)
                case "col" if element.get("hidden") in _YES or float(element.get("width", "9")) < NARROWEST_COLUMN:
                    last = min(int(element.get("max", "0")), LAST_COLUMN)
                    found.hidden_columns.update(range(max(int(element.get("min", "1")) - 1, 0), last))
                case "autoFilter" if not any(True for _ in element.iterancestors("{*}customSheetView")):
                    found.filters += _filter_in(element)
                case "sheetPr" if element.get("filterMode") in _YES:
                    is_filtered = True
                case "conditionalFormatting" if any(rule.get("dxfId") in self._striking for rule in element):
                    where = element.get("sqref", "")[:80]
                    found.warnings.append(f"A rule may strike out cells in {where}. They are read as live.")
        for link, table in self._links(part):
            if link.get("Type", "").endswith("/table"):
                found.filters += [f for each in self._root(table).iter("{*}autoFilter") for f in _filter_in(each)]
        if is_filtered and not found.filters:  # an advanced filter, whose tests are in cells
            found.hidden_rows.clear()
        cells.finish(uncalculated=self._says("calcPr", "fullCalcOnLoad"))
        return found

    @cached_property
    def looks(self) -> dict[str, Look]:
        """Those that are not plain, by the number that cells know them by."""
        codes = BUILT_IN | {
            int(each.get("numFmtId", "0")): each.get("formatCode", "") for each in self._styles("numFmts")
        }
        fonts, fills = self._styles("fonts"), self._styles("fills")
        looks = {}
        for number, style in enumerate(self._styles("cellXfs")):
            font, fill = _nth(fonts, style.get("fontId")), _nth(fills, style.get("fillId"))
            look = Look(_is_on(font, "strike"), codes.get(int(style.get("numFmtId", "0")), ""), _is_inkless(font, fill))
            if not look.is_plain:
                looks[str(number)] = look
        return looks

    @cached_property
    def rich_strings(self) -> dict[str, list[_Part]]:
        strings = self._elements(self._part_of_type("/sharedStrings"), "si")
        return {str(number): parts for number, each in enumerate(strings) if (parts := _parts(each))}

    @cached_property
    def _striking(self) -> set[str]:
        return {str(n) for n, each in enumerate(self._styles("dxfs")) if _is_on(each.find("{*}font"), "strike")}

    @cached_property
    def _stylesheet(self) -> Element:
        return self._root(self._part_of_type("/styles"))

    def _styles(self, kind: str) -> list[Element]:
        return self._stylesheet.findall(f"{{*}}{kind}/*")

    def _says(self, tag: str, attribute: str) -> bool:
        return any(each.get(attribute) in _YES for each in self.workbook.iter(f"{{*}}{tag}"))

    def _part_of_type(self, kind: str) -> str:
        return next((part for link, part in self._links("xl/workbook.xml") if link.get("Type", "").endswith(kind)), "")

    def _links(self, part: str) -> Iterator[tuple[Element, str]]:
        folder, name = posixpath.split(part)
        for link in self._root(f"{folder}/_rels/{name}.rels").iter("{*}Relationship"):
            yield link, posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")

    def _root(self, part: str) -> Element:
        if part not in self.archive.NameToInfo:
            return etree.Element("absent")
        return etree.fromstring(self.archive.read(part), etree.XMLParser(resolve_entities=False))

    def _elements(self, part: str, *tags: str) -> Iterator[Element]:
        """One at a time, since a whole sheet's tree takes ten times its bytes."""
        if part in self.archive.NameToInfo:
            with self.archive.open(part) as stream:
                for _, element in etree.iterparse(stream, tag=[f"{{*}}{t}" for t in tags], resolve_entities=False):
                    yield element
                    element.clear()


class _Cells:
    """One pass over a sheet's rows."""

    def __init__(self, package: Package, appearance: Appearance) -> None:
        self.package, self.appearance = package, appearance
        self._row, self._width = -1, 0
        self._zeros: dict[Place, str] = {}  # formulas whose stored result is 0
        self._any_calculated = False

    def take_row(self, row: Element) -> None:
        self._row = int(row.get("r", self._row + 2)) - 1
        if row.get("hidden") in _YES or float(row.get("ht", "15")) < LOWEST_ROW:
            self.appearance.hidden_rows.add(self._row)
        looks, rich, column = self.package.looks, self.package.rich_strings, -1
        for cell in row:
            address = cell.get("r")
            column = column_number(address.rstrip("0123456789")) if address else column + 1
            if not len(cell):
                continue
            place, kind, look = (self._row, column), cell.get("t"), looks.get(cell.get("s", "0"))
            self._width = max(self._width, column + 1)
            if look:
                self.appearance.looks[place] = look
            if cell[0].tag[-1] == "f" or kind == "e":
                self._take_result(place, cell)
            elif parts := rich.get(cell[0].text or "") if kind == "s" else kind == "inlineStr" and _parts(cell[0]):
                self._take_parts(place, parts, struck=bool(look and look.struck))
        if len(row) and any(map(len, row)):
            check_size(self._row + 1, self._width)

    def _take_result(self, place: Place, cell: Element) -> None:
        stored, formula = cell.findtext("{*}v") or "", cell.findtext("{*}f") or ""
        if cell.get("t") == "e":
            self.appearance.errors[place] = stored
        elif stored == "0":
            self._zeros[place] = formula
        elif stored or cell.get("t") in ("str", "inlineStr"):
            self._any_calculated |= bool(stored)
        else:
            self.appearance.formulas[place] = formula

    def _take_parts(self, place: Place, parts: list[_Part], *, struck: bool) -> None:
        runs = [Run(text, struck if own is None else own, raised) for text, own, raised in parts]
        if struck or any(run.struck or run.raised for run in runs):
            self.appearance.runs[place] = runs

    def finish(self, *, uncalculated: bool) -> None:
        # Programs that write workbooks without calculating them store 0 for every formula.
        if uncalculated and not self._any_calculated:
            self.appearance.formulas = dict(sorted((self.appearance.formulas | self._zeros).items()))


def _filter_in(element: Element) -> list[Filter]:
    tests = [column for column in element.iterchildren("{*}filterColumn") if len(column)]
    first, _, last = element.get("ref", "").partition(":")
    if not tests or not last:
        return []
    (top, left), (bottom, _) = place_of(first), place_of(last)
    shown = {
        left + int(test.get("colId", "0")): {each.get("val", "").casefold() for each in test.iter("{*}filter")}
        for test in tests
    }
    return [Filter(range(top + 1, bottom + 1), shown)]


def _parts(string: Element) -> list[_Part]:
    runs = [(run.findtext("{*}t") or "", run.find("{*}rPr")) for run in string.iterchildren("{*}r")]
    return [(text, None if font is None else _is_on(font, "strike"), _is_raised(font)) for text, font in runs]


def _nth(styles: Sequence[Element], number: str | None) -> Element | None:
    return styles[int(number or 0)] if int(number or 0) < len(styles) else None


def _is_on(font: Element | None, tag: str) -> bool:
    return font is not None and any(each.get("val", "1") in _YES for each in font.iterchildren(f"{{*}}{tag}"))


def _is_raised(font: Element | None) -> bool:
    return font is not None and font.find("{*}vertAlign[@val='superscript']") is not None


def _is_inkless(font: Element | None, fill: Element | None) -> bool:
    if font is None or fill is None or fill.find("{*}gradientFill") is not None:
        return False
    solid = fill.find("{*}patternFill[@patternType='solid']")
    ink = _colour(font.find("{*}color"))
    return bool(ink) and ink == (_WHITE if solid is None else _colour(solid.find("{*}fgColor")))


def _colour(colour: Element | None) -> str:
    if colour is None:
        return ""
    name = colour.get("rgb", "")[-6:].upper() or " ".join(f"{key!s}={value!s}" for key, value in sorted(colour.items()))
    return _WHITE if name in ("theme=0", "indexed=9", "indexed=1") else name
