import subprocess
import sys
from pathlib import Path

import pytest

from reading.intake import media_type, needs_ocr, page_image, read_pages

TEXT = "Café Zoë’s rent is $1,200.00 – “paid”.\n   1  A remark\twith a tab\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman"]
)
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    (page,) = read_pages("a.txt", TEXT.replace("\n", ending).encode(encoding))
    assert page.text == TEXT


def test_colour_codes_copied_from_a_terminal_are_dropped():
    assert read_pages("a", b"\x1b[32mRent\x1b[0m")[0].text == "Rent"


def test_a_form_feed_starts_a_page():
    assert [(page.number, page.text) for page in read_pages("a", b"one\ftwo\f\n")] == [(1, "one"), (2, "two")]


@pytest.mark.parametrize(
    "opening", [b"To: Buyer\nFrom: Tenant\nSubject: Suite 210\n\n", b"BMW of Ohio", b"I Irma Roe ", b"See %PDF-1 "]
)
def test_text_that_opens_like_another_format_is_still_text(opening):
    assert media_type(opening + b"Rent is $900.") == "text/plain"


def test_text_needs_no_ocr_and_has_no_picture():
    assert not needs_ocr(b"Rent")
    assert page_image(b"Rent", read_pages("a", b"Rent")[0]) is None


def test_reading_text_loads_no_heavy_library():
    script = "import sys, reading.intake as i; i.unpack('a', b'x'); i.read_pages('a', b'x'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[3], text=True).split()
    assert not {"numpy", "PIL", "pypdfium2", "cv2", "onnxruntime", "django"}.intersection(loaded)
