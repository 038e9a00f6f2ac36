"""Draws a certificate's marked-up text as a text PDF, a Word file or a scan. The same input gives the same bytes.

The markup is one paragraph a line: `# heading`, `| table | row |`, `---` for a page break, `__typed__`,
`~~struck~~`, `<<written in>>`, `[X]`, `[ ]` and `________`.
"""

from evals.refusal import Unusable
from evals.rendering.markup import parse, printed_text
from evals.rendering.styles import Style, style_for

__all__ = ["MEDIA", "SUFFIXES", "Style", "printed_text", "render"]

SUFFIXES = {"pdf": ".pdf", "docx": ".docx", "scan": ".pdf"}
MEDIA = tuple(SUFFIXES)


def render(text: str, medium: str, style: Style | int = 0) -> bytes:
    """`style` is a Style, or a seed that picks one."""
    try:
        from evals.rendering.pdf import draw_pdf
        from evals.rendering.scan import scan_pdf
        from evals.rendering.word import write_word
    except ModuleNotFoundError as error:
        raise Unusable(
            f"Drawing test certificates needs {error.name}. Install Estoppel Desk with its evals extra: "
            'from a checkout, pip install ".[evals]". Scoring your own documents works without it.'
        ) from error

    if medium not in MEDIA:
        raise ValueError(f"Unknown medium {medium!r}: choose one of {', '.join(MEDIA)}.")
    style = style_for(style) if isinstance(style, int) else style
    if medium == "docx":
        return write_word(parse(text), style)
    pdf = draw_pdf(parse(text), style)
    return scan_pdf(pdf, style) if medium == "scan" else pdf
