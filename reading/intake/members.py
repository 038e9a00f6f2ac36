"""A file inside a ZIP, a mail or a PDF."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Member:
    path: str  # within the container, nested with "/"; empty for the file itself
    data: bytes
    refusal: str = ""
