"""Several files as one PDF, which carries each of them unchanged as an attachment."""

import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pypdf
from PIL import Image

from reading import intake
from reading.intake.formats import PDF
from reading.intake.pages import Page
from reading.intake.refusal import Refused, check_page_count

LETTER_INCHES = 11


@dataclass(frozen=True)
class Part:
    name: str
    content: bytes
    pages: Sequence[Page]


def joined_name(names: Sequence[str]) -> str:
    own = [name.rpartition("/")[2] for name in names]
    return " + ".join(own) if len(own) <= 3 else f"{own[0]} + {len(own) - 1} more"


def joined_hash(hashes: Sequence[str]) -> str:
    """The same parts in the same order are the same return, however a release draws them."""
    return hashlib.sha256(" ".join(hashes).encode()).hexdigest()


def compose(parts: Sequence[Part]) -> tuple[bytes, list[Page]]:
    """The PDF and its pages, whose text is the parts' own: nothing is read twice. Raises Refused."""
    check_page_count(sum(len(part.pages) for part in parts))
    writer, out, pages = pypdf.PdfWriter(), io.BytesIO(), list[Page]()
    for number, part in enumerate(parts, 1):
        pages += _append(writer, part)
        writer.add_attachment(f"{number} {part.name.rpartition('/')[2]}", part.content)
    writer.write(out)
    return out.getvalue(), [replace(page, number=number) for number, page in enumerate(pages, 1)]


def _append(writer: pypdf.PdfWriter, part: Part) -> Sequence[Page]:
    if intake.media_type(part.content) == PDF:
        try:
            writer.append(io.BytesIO(part.content), pages=[page.number - 1 for page in part.pages])
        except Exception as error:  # pypdf fails in many ways on a damaged file that PDFium could read
            raise Refused(f"The pages of {part.name} cannot be copied. Print it to PDF, and join that.") from error
        return part.pages
    for page in part.pages:
        picture = intake.page_image(part.content, page)
        assert picture, "only pages that have pictures are joined"
        writer.append(picture_as_pdf(picture))
    return [replace(page, rotation=0.0) for page in part.pages]  # they were drawn upright


def picture_as_pdf(png: bytes) -> io.BytesIO:
    out = io.BytesIO()
    with Image.open(io.BytesIO(png)) as picture:
        picture.save(out, "PDF", resolution=max(picture.size) / LETTER_INCHES)
    return out
