"""Small pages drawn pixel by pixel, as a scanner would deliver them."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from bidi import get_display
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from extract.readers.scan.language_data import HOW_TO_INSTALL, find_folder

needs_ocr = pytest.mark.skipif(
    find_folder() is None and not os.environ.get("CI"), reason=f"No OCR data. {HOW_TO_INSTALL}"
)

A4 = (1654, 2339)  # At 200 dpi.
TOP, PITCH, SIZE = 400, 52, 26
EDGES = (1400, 850, 600, 350)
HEADER = ["שם", "תקציב 2026", "ביצוע 2024"]
BODY = [
    ["ארנונה כללית", "91,250", "88,437"],
    ["מפעל המים", "3,895", "-"],
    ["עצמיות רווחה", "-614", "702"],
    ["מענק כללי לאיזון", "18,120", "17,356"],
    ['סה"כ הכנסות', "112,651", "106,495"],
]
FIGURES = [row[1:] for row in BODY]


@cache
def _font():
    fonts = Path(find_spec("matplotlib").origin).parent / "mpl-data/fonts/ttf"
    return ImageFont.truetype(fonts / "DejaVuSans.ttf", SIZE, layout_engine=ImageFont.Layout.BASIC)


class Paper:
    def __init__(self):
        self.image = Image.new("L", A4, 255)
        self.pen = ImageDraw.Draw(self.image)

    def text(self, logical, right, baseline, ink=0):
        visual = logical if logical.isascii() else get_display(logical, base_dir="R")
        self.pen.text((right, baseline), visual, ink, _font(), anchor="rs")
        return self

    def table(self, rows=(HEADER, *BODY), rules="solid", fill=lambda row, column: None):
        """`fill` gives a cell's gray and that of its text."""
        for at, row in enumerate(rows):
            top = TOP + at * PITCH
            for column, (text, right, left) in enumerate(zip(row, EDGES, EDGES[1:], strict=False)):
                paper, ink = fill(at, column) or (255, 0)
                self.pen.rectangle((left, top, right, top + PITCH), paper)
                self.text(text, right - 14, top + PITCH - 16, ink)
        if rules:
            bottom, step = TOP + len(rows) * PITCH, {"solid": 1, "dotted": 6}[rules]
            across = [(x, y) for y in range(TOP, bottom + 1, PITCH) for x in _span(EDGES, step)]
            down = [(x, y) for x in EDGES for y in _span((TOP, bottom), step)]
            for x, y in across + down:
                self.pen.rectangle((x, y, x + 1, y + 1), 0)
        return self

    def stamp(self, x, y):
        """A round seal with words in it, and a signature beside it."""
        for radius in (150, 125):
            self.pen.circle((x, y), radius, outline=60, width=3)
        self.text("משרד הפנים", x + 70, y - 20).text("17/05/2026", x + 75, y + 30)
        turns = np.linspace(0, 14, 300)
        xs, ys = x + 250 + 25 * turns + 50 * np.cos(2 * turns), y + 60 * np.sin(2.3 * turns)
        self.pen.line(list(zip(xs, ys, strict=True)), 40, 3)
        return self

    def scanned(self, degrees=0.6):
        image = self.image.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=255)
        return image.filter(ImageFilter.BoxBlur(0.4))


def _span(ends, step):
    return range(min(ends), max(ends) + 1, step)


def save(path, *images, **options):
    more = {"save_all": True, "append_images": images[1:]} if images[1:] else {}
    images[0].save(path, **more, **options)
    return path


def texts(table):
    return [[cell.text for cell in row] for row in table.rows]
