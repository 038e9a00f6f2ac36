"""A mail, however it was saved."""

from dataclasses import dataclass, field

HEADERS = ("From", "To", "Date", "Subject")


@dataclass(frozen=True)
class Body:
    kind: str  # formats.TEXT, HTML or RTF
    content: str | bytes  # bytes for RTF alone, which names its own encoding


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    is_embedded: bool = False  # a picture that is shown among the words
    refusal: str = ""


@dataclass
class Letter:
    headers: dict[str, str] = field(default_factory=dict)
    bodies: list[Body] = field(default_factory=list)  # Apple Mail cuts the body in pieces around each attachment
    attachments: list["Attachment | Letter"] = field(default_factory=list)
