"""Whether a file is a table, a lease paper or neither. No model is asked until it is known to be no table."""

import html
import re
import zipfile
from collections.abc import Iterator, Sequence
from io import BytesIO

from foundation.text import decode
from reading.claims.records import LIKELY
from reading.intake import formats
from reading.intake.pages import Page
from reading.intake.refusal import NO_WORDS
from reading.leases.records import LeasePaper, PaperKind

NEITHER = "This is neither a rent roll nor a lease paper, such as a lease, an amendment or a commencement letter."
FROM_A_TENANT = (
    "This is an estoppel certificate, and so neither a rent roll nor a lease paper. "
    "What a tenant returns is never a source of the file, even with an amendment attached."
)
A_MAIL = "This is a mail, and so neither a rent roll nor a lease paper. Save the papers that the seller sent in it."
A_TABLE = "This is a table or a list, and no lease paper. If it is a rent roll or an abstract, import it as one."

# In words: a stretch of prose, and the most that a roll's notes and covering letter come to.
SHORTEST_PROSE, MOST_BESIDE_A_TABLE = 12, 1500
SMALL_WORDS_SHARE, PROSE_SHARE = 0.2, 0.2
FEWEST_ROWS, TITLE_LINES, OPENING_PAGES = 3, 4, 4
SURELY = 0.97
SAMPLE_LETTERS, SAMPLE_OF_MARKUP = 100_000, 1_000_000

_SMALL_WORD = re.compile(
    r"\W*(?:a|all|an|and|any|are|as|at|be|been|between|by|each|for|from|has|have|hereby|in|is|it|its|may|no|not|of|on"
    r"|or|our|per|said|shall|such|that|the|this|to|under|upon|was|we|which|will|with|you|your)\W*"
)
_GAP = re.compile(r"[\t|]| {3,}|[,;](?=\S)(?!\d{3}\b)")
_CELL_EDGE = re.compile(r"[\t|,;]| {2,}")
_QUOTED_CELL = re.compile(r'(?<=[,;\t])"(?:[^"]|"")*+"(?=[,;\t\r\n]|\Z)')
_WHO = re.compile(r"(?:tenant|lessee|occupant|lease)s?(?: (?:name|id|dba))?|name|dba")
_WHERE = re.compile(r"(?:suite|ste|unit|space|premises)s?(?: (?:no|number|id|s))?")
_WHAT = re.compile(r"\b(?:rent|expir\w*|area|r?sf|sq ?ft|options?|deposit|amendments?|lease (?:to|end)|term)\b")
# What a row of a lease's summary has, and a table's header does not: a label's colon, or a figure that is no year.
_AN_ENTRY = re.compile(r":\s|\$ ?\d|\b(?!(?:19|20)\d\d\b)\d{3}")
_A_REPORT = re.compile(r"\b(?:rent ?roll|abstracts?|tenancy schedule)\b", re.IGNORECASE)
_A_PAPER = re.compile(r"\b(?:lease|amendment|commencement|acceptance|assignment)\b", re.IGNORECASE)
_A_DIGEST = re.compile(
    r"\b(?:summar|schedul|report|list|ledger|expir|data|detail|info|profile|brief|synops|record|terms)", re.IGNORECASE
)
_A_PAPERS_NAME = re.compile(
    r"(?i)(?:\.(?:pdf|doc[xm]?|rtf|odt|txt|html?|wpd|pages|xps|tiff?|jpe?g|png|heic|zip|rar|7z)|(?:^|/)[^./]*)$"
)
_MARKUP = re.compile(r"\s*<[?!a-z]", re.IGNORECASE)
_UNSEEN = re.compile(r"(?is)<(style|script)\b.*?(?:</\1|\Z)[^<>]*>?")
_ROW = re.compile(r"(?is)<(?:\w+:)?(tr|row)\b.*?(?:</(?:\w+:)?\1>|\Z)")
_CELL_END = re.compile(r"(?i)</(?:\w+:)?(?:td|th|cell)>")
_BLOCK_END = re.compile(r"(?i)</(?:p|div|h\d|li)>|<br\b[^<>]*>")


def may_be_lease(name: str, data: bytes) -> bool:
    """False for a spreadsheet, and for text or a web page that is a table. Any other has to be read to pages."""
    kind = formats.media_type(data)
    if kind in (formats.TEXT, formats.HTML):
        return is_written_text(decode(data))
    if kind == formats.DOCX and not zipfile.is_zipfile(BytesIO(data)):  # only its name tells what a cut package was
        return not name.lower().endswith((".xlsx", ".xlsm"))
    return kind in (formats.PDF, *formats.PICTURES, *formats.WORD_PROCESSED)


def is_written_text(text: str) -> bool:
    """Whether plain text or a web page is mostly sentences."""
    text = text[:SAMPLE_OF_MARKUP].lstrip("\ufeff")
    sample = (_without_tags(text) if _MARKUP.match(text) else text)[:SAMPLE_LETTERS]
    return _is_prose(_QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), sample).splitlines())


def is_prose(pages: Sequence[Page]) -> bool:
    """Pages of sentences are never read as a rent roll, and any others never as a lease."""
    return _is_prose([line for page in pages for line in page.text.splitlines()])


def opens_as_a_roll(page: Page) -> bool:
    return any(_heads_leases(line, _WHO) for line in page.text.splitlines()) and not is_prose([page])


def refusal_of(pages: Sequence[Page], papers: Sequence[LeasePaper]) -> str:
    """Why nothing in a document of prose may be a source, or "". A guaranty or an SNDA alone is `NEITHER`."""
    from reading.papers.kinds import CERTIFICATES
    from reading.papers.model import kind_chances, opening_chance

    others = [each for each in papers if each.kind is PaperKind.OTHER]
    if papers and papers[0] in others:
        # A covering letter may stand before the certificate.
        first = [page for page in pages[:OPENING_PAGES] if page.number <= papers[0].last_page]
        starts = [at for at, page in enumerate(first) if not at or opening_chance(page, first[at - 1]) >= LIKELY]
        # Doubt is enough where papers are bound behind it. Otherwise only the refusal's words are at stake.
        least = SURELY if len(others) == len(papers) else LIKELY
        if any(kind_chances(first[at : at + 2]).of(*CERTIFICATES) >= least for at in starts):
            return FROM_A_TENANT
    return NEITHER if len(others) == len(papers) else ""


def may_hide_a_paper(name: str, refusal: str) -> bool:
    """Whether a refused file's content is still unknown, and its name is such as a lease paper has."""
    return refusal not in (NEITHER, FROM_A_TENANT, A_MAIL, A_TABLE, NO_WORDS) and bool(_A_PAPERS_NAME.search(name))


def _is_prose(lines: Sequence[str]) -> bool:
    lines = [line for line in lines if line.strip()]
    heading = next((at for at, line in enumerate(lines) if _heads_leases(line, _WHO, _WHERE)), len(lines))
    outside_rows = [
        "\t" if at > heading and len(_GAP.findall(line.strip())) > 1 else line for at, line in enumerate(lines)
    ]
    stretches = list(_prose_in(outside_rows))
    prose, words = sum(count for _, count in stretches), sum(len(line.split()) for line in lines)
    is_titled = any(_A_REPORT.search(line) and len(line.split()) < SHORTEST_PROSE for line in lines[:TITLE_LINES])
    if is_titled or heading < (stretches[0][0] if stretches else len(lines)) or _lists_tenants(lines):
        return prose > max(MOST_BESIDE_A_TABLE, words / 2)
    return prose > PROSE_SHARE * words or _is_a_filled_form(lines)


def _is_a_filled_form(lines: Sequence[str]) -> bool:
    """A commencement letter may be all labels and entries, like an abstract. Its title and its parties tell."""
    titles = (line.strip() for line in lines[:TITLE_LINES] if not re.search(r"[:\t|,;]| {3}", line.strip()))
    is_titled = any(_A_PAPER.search(title) and not _A_DIGEST.search(title) for title in titles)
    return is_titled and any(re.search(r"(?i)\b(?:landlord|lessor)\b", line) for line in lines)


def _prose_in(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Each stretch of running words: its first line, and its length. A cell ends one, and a wrapped line does not."""
    start, words = 0, list[str]()
    for at, line in enumerate([*lines, "\t"]):
        for place, cell in enumerate(_GAP.split(line.strip(" "))):
            if place:
                small = sum(map(bool, map(_SMALL_WORD.fullmatch, words))) if len(words) >= SHORTEST_PROSE else 0
                if small and small >= SMALL_WORDS_SHARE * len(words):
                    yield start, len(words)
                words = []
            start = start if words else at
            words += cell.lower().split()


def _heads_leases(line: str, *naming: re.Pattern[str]) -> bool:
    cells = [" ".join(re.findall("[a-z]+", cell.lower())) for cell in _CELL_EDGE.split(line[:2000])]
    is_named = any(pattern.fullmatch(cell) for pattern in naming for cell in cells)
    is_terse = sum(map(bool, cells)) >= 3 and all(len(cell.split()) <= 8 for cell in cells)
    return is_named and is_terse and not _AN_ENTRY.search(line) and any(map(_WHAT.search, cells))


def _lists_tenants(lines: Sequence[str]) -> bool:
    below = (lines[at + 1 :] for at, line in enumerate(lines) if _heads_leases(line, _WHO))
    rows = [line for line in next(below, ()) if len(_CELL_EDGE.findall(line)) >= 2 and re.search(r"\d", line)]
    return len(rows) >= FEWEST_ROWS


def _without_tags(markup: str) -> str:
    """Enough of a web page to tell a table from sentences: a line for each row or paragraph."""
    if _CELL_END.search(markup) or (_BLOCK_END.search(markup) and "<pre" not in markup.lower()):
        markup = " ".join(markup.split())
    rows = _ROW.sub(lambda row: f"\n{_CELL_END.sub(chr(9), _BLOCK_END.sub(' ', row[0]))}\n", _UNSEEN.sub("", markup))
    return html.unescape(re.sub("<[^<>]*>", "", _BLOCK_END.sub("\n", rows))).replace("\xa0", " ")
