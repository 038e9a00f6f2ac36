"""Users' text on its way to a terminal."""

from collections.abc import Container, Iterable, Sequence

import click


def printable(text: str) -> str:
    """With every control, direction mark and line break written out, so that none can move or recolour anything."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text.replace("\xa0", " "))


def say(lines: Iterable[str], *, aside: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=aside)


def aligned(rows: Sequence[Sequence[str]], *, figures: Container[int] = ()) -> list[str]:
    """Never cut to the terminal's width. A row of one cell is a heading, and sets no width."""
    widths = [max(map(len, column)) for column in zip(*(row for row in rows if len(row) > 1), strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if place in figures else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=False))
        ).rstrip()
        for row in rows
    ]
