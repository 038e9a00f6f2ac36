"""Users' text on its way to a terminal."""


def printable(text: str) -> str:
    """With every control, direction mark and line break written out, so that none can move or recolour anything."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text.replace("\xa0", " "))
