"""Which of the files that came together are one return, and in what order. In doubt they stay apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from certificates.joining.signs import Place, Signs, signs_of
from certificates.matching.names import Wording, live_text
from certificates.matching.strangers import is_a_name
from reading.catalogue import Catalogue
from reading.intake.pages import Page
from reading.intake.refusal import Refused
from reading.likeness import spellings
from reading.names import suite_order
from reading.statements import find_statements


@dataclass(frozen=True, eq=False)
class _File:
    name: str
    pages: Sequence[Page]
    catalogue: Catalogue

    @cached_property
    def signs(self) -> Signs:
        return signs_of(self.pages, self.catalogue)

    @cached_property
    def series(self) -> str:
        """The same for the pictures that a camera or a scanner numbered."""
        return re.sub(r"\d+", "", self.name.casefold())

    @cached_property
    def tenant(self) -> str:
        tenant = self.signs.tenant
        if not is_a_name(tenant):
            with suppress(Refused):  # a signature page alone may not speak of a lease
                tenant = find_statements(self.pages, self.catalogue)[0].header.tenant
        return tenant if is_a_name(tenant) else ""

    @cached_property
    def wording(self) -> Wording:
        return Wording(live_text(self.pages))

    def names(self, tenant: str) -> bool:
        return any(map(self.wording.mentions, spellings(tenant, self.catalogue)))


def returns_among(files: Sequence[tuple[str, Sequence[Page]]], catalogue: Catalogue) -> list[list[int]]:
    """Each return that is more than one of these named files, as their positions in the order of its pages."""
    positions = {_File(name, pages, catalogue): n for n, (name, pages) in enumerate(files)}
    in_order = sorted(positions, key=lambda file: (suite_order(file.name), file.pages[0].sha256))
    firsts = [file for file in in_order if file.signs.place is Place.FIRST]
    following: dict[_File, list[_File]] = defaultdict(list)
    latest: dict[str, _File | None] = {}  # by series, the first page of the return that it has reached
    out_of_order: set[str] = set()
    for file in in_order if firsts else ():
        first = file if file.signs.place is Place.FIRST else None
        if file.signs.follows:
            if file.series not in latest:
                out_of_order.add(file.series)
            before = None if file.series in out_of_order else latest[file.series]
            if first := _first_page_of(file, firsts, before):
                following[first].append(file)
        latest[file.series] = first
    whole = [[first, *_in_page_order(rest)] for first, rest in following.items() if _are_distinct(rest)]
    return [[positions[file] for file in each] for each in whole]


def _first_page_of(file: _File, firsts: Sequence[_File], before: _File | None) -> _File | None:
    """By the tenant that it names, else as the only return there, else as the one photographed just before it."""
    is_body = file.signs.place is Place.UNMARKED or (file.signs.place is Place.LATER and file.signs.signs)
    firsts = [each for each in firsts if each.signs.items > 1] or firsts  # the others are cover letters
    unended = [each for each in firsts if not (is_body and each.signs.signs)]
    nearest = firsts[0] if len(firsts) == 1 else before
    if nearest not in unended:
        nearest = None
    if not unended or not file.tenant:
        return nearest
    naming = [each for each in firsts if each.names(file.tenant)]
    if len(naming) == 1:
        return naming[0] if naming[0] in unended else None
    if nearest is None:
        return None
    # The reader may have taken a signer or the buyer for the tenant.
    is_its_own = nearest in naming or (not naming and nearest.tenant and file.names(nearest.tenant))
    return nearest if is_its_own else None


def _are_distinct(files: Sequence[_File]) -> bool:
    """Two second pages, or two endings, are of two returns."""
    body = [file.signs for file in files if file.signs.place is not Place.ANNEX]
    folios, endings = [each.folio for each in body if each.folio], [each for each in body if each.signs]
    return len(set(folios)) == len(folios) and (len(endings) < 2 or all(each.folio for each in endings))


def _in_page_order(files: Sequence[_File]) -> list[_File]:
    """They come in the order of their names, which stands where nothing printed says otherwise."""
    body = [file for file in files if file.signs.place is not Place.ANNEX]
    if all(file.signs.folio for file in body):
        body.sort(key=lambda file: file.signs.folio)
    elif all(file.signs.paragraph or file.signs.signs for file in body):
        body.sort(key=lambda file: (file.signs.signs, file.signs.paragraph))
    return body + [file for file in files if file.signs.place is Place.ANNEX]
