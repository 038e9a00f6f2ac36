"""PDFs: each page from its own text where that is all it shows, else by OCR."""

from certificates.intake.layout import lay_out
from certificates.intake.pages import Origin, Page, PageStore
from certificates.intake.pdf.opening import held_page, opened, page_numbers
from certificates.intake.pdf.sheets import build_sheet, read_content


def read_pdf(data: bytes, store: PageStore | None) -> list[Page]:
    pages = []
    with opened(data) as document:
        for number in page_numbers(document):
            with held_page(document, number) as page:
                content = read_content(page)
            pages.append(lay_out(build_sheet(content), number, Origin.PDF))
    return pages
