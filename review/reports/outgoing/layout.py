"""What the two Word documents share: the opening, a tenant's numbered points, and the ending."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from certificates.rows import Place, Row
from review.reports import summary
from review.reports.cells import in_words
from review.reports.outgoing.naming import premises
from review.reports.outgoing.points import Figure, Point
from review.reports.outgoing.word_file import Line, WordFile, line
from review.reports.outgoing.words import Ink, Words
from review.reports.quality import ASSUMED
from review.reports.records import Report
from review.reports.wording import CLOSING_STATEMENT, moment

MOST_IN_A_PARAGRAPH = 12  # names
THE_FILE = "“The file” is the buyer's own record of each lease. A difference is the paper's figure less the file's."
MARKS = (
    Words("In a quotation, "),
    Words("words struck through", Ink.STRUCK),
    Words(" are struck from the form or left out of it, and "),
    Words("words underlined", Ink.ADDED),
    Words(" are added to it."),
)


def opened(title: str, report: Report) -> WordFile:
    document = WordFile(f"{title}: {report.title}", summary.running_title(report), report.made_by, report.made_at)
    document.add(line(title, "Title"), line(f"{report.title} · {in_words(report.made_at.date())}", "Subtitle"))
    return document


def heading(number: int, place: Place, report: Report) -> Line:
    name = " · ".join(filter(None, [place.tenant or "No tenant named", premises(place, report)]))
    return line(f"{number}. {name}", "Heading1")


def add_points(document: WordFile, number: object, points: Sequence[Point]) -> None:
    columns = {"No.": 7.5, "Subject": 21, "Particulars": 65, "Page": 6.5}
    document.add_table(columns, (_cells(f"{number}.{at}", point) for at, point in enumerate(points, 1)))


def add_names(document: WordFile, title: str, groups: dict[str, list[str]]) -> None:
    if any(groups.values()):
        document.add(line(title, "Heading1"))
    for group, names in sorted(groups.items()):
        label = f"{group} ({len(names):,})"
        if len(names) > MOST_IN_A_PARAGRAPH:
            cells = [[line(name, ink=Ink.QUIET)] for name in names]
            document.add_table({label: 1, "": 1}, zip_longest(cells[::2], cells[1::2], fillvalue=[]))
            document.add(line("", "Small"))
        elif names:
            document.add(Line([Words(f"{label}: ", Ink.STRONG), Words("; ".join(names))], "Small"))


def add_ending(document: WordFile, report: Report, printed: Iterable[Row], *limits: str) -> None:
    """It names only the sources of the rows printed, since a lease's file name is another tenant's business."""
    cited = " ".join({row.finding.file.source for row in printed if row.finding and row.finding.file})
    assumed = next(quality.names for quality in report.quality if quality.topic == ASSUMED)
    made = f"Made on {moment(report.made_at)}{f' by {report.made_by}' if report.made_by else ''}"
    lines = [
        *limits,
        f"{ASSUMED}: {'; '.join(assumed)}." if assumed else "",
        *(f"Compared with {source}." for source in report.sources if f"{source.name}, " in cited),
        f"{made}, under the rules {report.rulebook_version}.",
        CLOSING_STATEMENT,
    ]
    document.add(line("Basis and limits", "Heading1"), *(line(text, "Small") for text in lines if text))


def _cells(number: str, point: Point) -> list[list[Line]]:
    subject = [line(point.subject, ink=Ink.STRONG), line(point.sort.value, ink=Ink.QUIET)]
    return [[line(number)], subject, list(_particulars(point)), [line(point.pages or "–")]]


def _particulars(point: Point) -> Iterator[Line]:
    yield from map(_figure, point.figures)
    if point.statement:
        yield line(point.statement)
    if point.quote:
        yield Line([Words("“"), *point.quote, Words("”")], "Quote")
    for words, where in point.clauses:
        yield Line([Words("Lease: ", Ink.QUIET), Words(f"“{words}”"), Words(f"  ({where})", Ink.QUIET)], "Quote")
    if point.asides:
        yield line(" ".join(point.asides), ink=Ink.QUIET)
    if point.comment:
        yield Line([Words("Comment: ", Ink.STRONG), Words(point.comment)])


def _figure(figure: Figure) -> Line:
    source = [Words(f"  ({figure.source})", Ink.QUIET)] if figure.source else []
    return Line([Words(f"{figure.name}: "), Words(figure.value, Ink.STRONG), *source])
