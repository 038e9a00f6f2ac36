"""What was said of a layout in earlier imports. The further an answer travels, the less of it is kept.

Two sellers' rolls can have the same headings and mean other things by them.
"""

import re
from collections.abc import Iterable

from abstracts.models import Acquisition, SourceFile
from abstracts.questions import RENT_PERIOD
from abstracts.rent_roll.meanings import Period, Role
from abstracts.rent_roll.pairing import LeaseRegister
from abstracts.services.sources import Source, sources_in_force
from foundation.accounts.models import User

REMEMBERED_FILES = 200

_OF_A_LAYOUT = re.compile(r"[0-9a-f]{12}\.(?P<subject>[^.]+).*")
_NAMES = (Role.PROPERTY, Role.SUITE, Role.TENANT, Role.TRADE_NAME)


def of_the_layouts(acquisition: Acquisition, user: User | None) -> dict[str, str]:
    """From this acquisition, all but periods. From this person's others, only what can change no figure."""
    others = SourceFile.unscoped.filter(uploaded_by=user).order_by("-id")[:REMEMBERED_FILES] if user else []
    answers = {
        key: answer
        for key, answer in _said(others).items()
        if _subject(key) == "header" or (_subject(key) == "column" and answer in _NAMES)
    }
    for key, answer in _said(SourceFile.objects.of(acquisition).order_by("-id")[:REMEMBERED_FILES]).items():
        if _subject(key) not in ("period", "unit"):
            answers[key] = "/".join(part for part in answer.split("/") if part not in tuple(Period))
    return answers


def of_the_same_leases(acquisition: Acquisition, upload: Source) -> dict[str, str]:
    """Everything that was said of the sources in force of which the upload is another edition."""
    catalogue, layouts = acquisition.catalogue, {table.layout for table in upload.reading.tables}
    stored = acquisition.file_version.sources.all() if acquisition.file_version else []
    if not any(key[:12] in layouts for key in _said(stored)):
        return {}
    editions = []
    for source in sources_in_force(acquisition, catalogue):
        register = LeaseRegister(catalogue, source.leases)
        known = [register.find(lease) is not None for lease in register.with_known_properties(upload.leases)]
        editions += [source.stored] if source.stored and known and sum(known) >= len(known) / 2 else []
    return _said(editions)


def overruled(remembered: dict[str, str], given: dict[str, str]) -> dict[str, str]:
    """An answer given now, for every layout, comes before one remembered for a single layout."""
    subjects = {"period"} if RENT_PERIOD in given else set()
    kept = {
        key: answer
        for key, answer in remembered.items()
        if key.partition(".")[2] not in given and _subject(key) not in subjects
    }
    return kept | given


def _said(newest_first: Iterable[SourceFile]) -> dict[str, str]:
    answers: dict[str, str] = {}
    for source in newest_first:
        answers = {key: answer for key, answer in source.choices.answers.items() if _subject(key)} | answers
    return answers


def _subject(key: str) -> str:
    """ "column", "period" and so on. Nothing for an answer that holds for one file alone."""
    found = _OF_A_LAYOUT.fullmatch(key)
    return found["subject"] if found else ""
