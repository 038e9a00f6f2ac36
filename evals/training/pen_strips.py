"""Lines of print as a scanner, a fax or a phone gives them, some with pen marks whose place is known."""

import random
from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from reading.intake.scan.ink import Pixels
from reading.intake.scan.pen_marks import HEIGHT, STRIDE, as_shown
from reading.intake.scan.strips import DROP, RISE

SIZE = 40  # of the type as it is drawn, in pixels
COLUMNS = 160
WIDTH, DEPTH = round(COLUMNS * (RISE + DROP) * SIZE / HEIGHT), 3 * SIZE
BASELINE = round(1.8 * SIZE)
# reportlab's own Helvetica, Times, Courier, Vera and calligraphy, so that no machine's fonts play a part.
PLAIN_FONTS = ("_a______.pfb", "_er_____.pfb", "com_____.pfb", "Vera.ttf")
OTHER_FONTS = "_ab_____.pfb _ai_____.pfb _eb_____.pfb _ei_____.pfb _ebi____.pfb cob_____.pfb VeraBd.ttf callig15.pfb"
SYMBOLS = "[X] [ ] / - -- — – -0- N/A and/or Yes/No & # % § + = * $ 4 1 7 X x ft. tt ff off (a) 33/100 ____ e-mail"

Span = tuple[float, float]


def strip_example(words: list[str], chance: random.Random) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """What the network is shown, and how much of each of its columns is under the pen."""
    page, spans = _printed(words, chance)
    marked = np.zeros(WIDTH, np.float32)
    if chance.random() < 0.3:
        _rule(page, chance)
    if spans and chance.random() < 0.55:
        first = chance.randrange(len(spans))
        last = min(first + chance.choice([0, 0, 0, 0, 1, 2]), len(spans) - 1)
        left, right = _mark(page, (spans[first][0], spans[last][1]), chance)
        marked[max(round(left), 0) : max(round(right), 0)] = 1
    shift, scale = chance.uniform(-0.08, 0.08) * SIZE, chance.uniform(0.85, 1.18)
    top, bottom = round(BASELINE + shift - RISE * SIZE * scale), round(BASELINE + shift + DROP * SIZE * scale)
    cut = np.asarray(cv2.resize(_scanned(page, chance)[top:bottom], (WIDTH, round((RISE + DROP) * SIZE))), np.uint8)
    shown = cv2.resize(as_shown(cut), (COLUMNS, HEIGHT))
    return np.asarray(shown, np.float32), np.asarray(
        cv2.resize(marked[None], (COLUMNS // STRIDE, 1), interpolation=cv2.INTER_AREA)[0], np.float32
    )


@cache
def _word(word: str, font: str) -> Pixels:
    face = _font(font)
    picture = Image.new("L", (round(face.getlength(word)) + 4, 2 * SIZE), 255)
    ImageDraw.Draw(picture).text((2, 1.4 * SIZE), word, font=face, fill=0, anchor="ls")
    return np.asarray(picture)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(files("reportlab") / "fonts" / name), SIZE, layout_engine=ImageFont.Layout.BASIC)


def _printed(words: list[str], chance: random.Random) -> tuple[Pixels, list[Span]]:
    """Three lines, and where each whole word of the middle one stands."""
    font = chance.choice(PLAIN_FONTS if chance.random() < 0.7 else OTHER_FONTS.split())
    wide = round(WIDTH * chance.uniform(0.85, 1.25))
    page, pitch = np.full((DEPTH + 4 * SIZE, wide), 255, np.uint8), round(SIZE * chance.uniform(1.05, 1.6))
    spans = []
    for line in (-1, 1, 0):
        left, top, is_capitals = (
            chance.randrange(SIZE),
            BASELINE + line * pitch + round(0.6 * SIZE),
            chance.random() < 0.1,
        )
        while left < wide:
            word = chance.choice(SYMBOLS.split() if chance.random() < 0.08 else words)
            picture = _word(word.upper() if is_capitals else word, font)[:, : wide - left]
            place = page[top : top + 2 * SIZE, left : left + picture.shape[1]]
            np.minimum(place, picture, out=place)
            if not line and left + picture.shape[1] < wide and any(map(str.isalnum, word)):
                spans.append(((left + 2) * WIDTH / wide, (left + picture.shape[1] - 2) * WIDTH / wide))
            left += picture.shape[1] + round(SIZE * chance.choice([0.15, 0.2, 0.25, 0.3, 0.6]))
    return np.asarray(cv2.resize(page[2 * SIZE : -2 * SIZE], (WIDTH, DEPTH)), np.uint8), spans


def _rule(page: Pixels, chance: random.Random) -> None:
    """An underline, a blank, a table's rule or a scanner's streak. None is a mark."""
    if chance.random() < 0.25:
        x = chance.randrange(WIDTH)
        _stroke(page, [(x, 0), (x, DEPTH)], chance.uniform(1, 2), chance.randrange(120))
    else:
        y = BASELINE + SIZE * chance.choice([chance.uniform(0.02, 0.3), chance.uniform(0.02, 0.15), -0.95])
        ends = sorted(chance.uniform(-WIDTH / 2, 1.5 * WIDTH) for _ in range(2))
        _stroke(page, [(x, y + chance.uniform(-1, 1)) for x in ends], chance.uniform(1, 3), chance.randrange(90))


def _mark(page: Pixels, span: Span, chance: random.Random) -> Span:
    left, right = span[0] - chance.uniform(-0.05, 0.2) * SIZE, span[1] + chance.uniform(-0.05, 0.2) * SIZE
    middle, thickness, shade = (
        BASELINE - chance.uniform(0.2, 0.42) * SIZE,
        chance.uniform(1.8, 4.5),
        chance.randrange(50),
    )
    way = chance.choice(["line"] * 5 + ["slash"] * 3 + ["cross", "scribble", "two lines"])
    if way in ("slash", "cross") and right - left > SIZE and chance.random() < 0.4:  # through one letter or digit
        left = chance.uniform(left, right - 0.6 * SIZE)
        right = left + 0.6 * SIZE
    xs = np.linspace(left, right, 12)
    along = np.linspace(-1, 1, 12)
    wobble = np.sin(along * chance.uniform(1, 5) + chance.uniform(0, 6)) * chance.choice([0, 0.03, 0.07]) * SIZE
    steep = chance.uniform(0.2, 0.6) * SIZE * chance.choice([-1, -1, 1])
    courses = {
        "line": [along * chance.choice([0, chance.uniform(-0.15, 0.15)]) * SIZE],
        "slash": [along * steep],
        "cross": [along * steep, -along * steep],
        "scribble": [np.array([(-1) ** step * chance.uniform(0.1, 0.4) * SIZE for step in range(12)])],
        "two lines": [along * 0 - 0.08 * SIZE, along * chance.uniform(-2, 2) + 0.08 * SIZE],
    }
    for course in courses[way]:
        _stroke(page, list(zip(xs, middle + course + wobble, strict=True)), thickness, shade)
    return left, right


def _stroke(page: Pixels, points: list[tuple[float, float]], thickness: float, shade: int) -> None:
    drawn = np.full_like(page, 255)
    cv2.polylines(
        drawn, [np.array(points).round().astype(np.int32)], False, (shade,), round(thickness * 0.7), cv2.LINE_AA
    )
    np.minimum(page, drawn, out=page)


def _scanned(page: Pixels, chance: random.Random) -> Pixels:
    dots = chance.uniform(0.45, 0.85)
    lines = dots * 0.5 if dots > 0.65 and chance.random() < 0.4 else dots  # a fax
    blurred = cv2.GaussianBlur(page, (0, 0), chance.choice([0.4, 0.7, chance.uniform(0.5, 1.6)]))
    small = cv2.resize(blurred, None, fx=dots, fy=lines, interpolation=cv2.INTER_AREA).astype(np.float32)
    grain = np.random.default_rng(chance.getrandbits(32))
    small += grain.standard_normal(small.shape, np.float32) * chance.uniform(0, 16)
    small[grain.random(small.shape) < chance.choice([0, 0, 0.001, 0.004])] = 0
    if lines < dots or chance.random() < 0.5:
        small = (small > chance.uniform(135, 195)) * np.float32(255)
    else:
        darkest = np.percentile(small, 2) * chance.random()
        small = (small - darkest) * 255 / (245 - darkest)
    return np.asarray(cv2.resize(small, page.shape[::-1], interpolation=cv2.INTER_CUBIC).clip(0, 255), np.uint8)
