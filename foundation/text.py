"""Bytes to text, for every file that a person saves. No Django here."""

from charset_normalizer import from_bytes

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]
# Out of reach, so that no language is guessed: one "Peña" among English words would make a Windows file Mac Roman.
_LANGUAGE_THRESHOLD = 2.0


class NotText(ValueError):
    def __init__(self) -> None:
        super().__init__("it is not text, or is damaged. Save it as UTF-8")


def decode(data: bytes) -> str:
    found = from_bytes(data, cp_isolation=ENCODINGS, language_threshold=_LANGUAGE_THRESHOLD, preemptive_behaviour=False)
    if (best := found.best()) is None:
        raise NotText
    return str(best)
