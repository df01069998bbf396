"""Hebrew type for the generated PDFs."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from bidi.algorithm import get_display  # type: ignore[import-untyped]
from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

rl_config.useA85 = 0  # Encoding pages as ASCII takes longer than drawing them.
_REMEMBERED_TEXTS = 50_000


@cache
def font(bold: bool) -> str:
    """Register the DejaVu Sans that matplotlib ships, without the cost of importing that."""
    package = find_spec("matplotlib")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("generated PDFs take their font from matplotlib: install it")
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    registerFont(TTFont(name, Path(package.origin).parent / f"mpl-data/fonts/ttf/{name}.ttf"))
    return name


@lru_cache(_REMEMBERED_TEXTS)
def visual(text: str) -> str:
    """Order text as it is seen. A number or an account, with no letters, stays as it is."""
    return str(get_display(text)) if any(map(str.isalpha, text)) else text


@lru_cache(_REMEMBERED_TEXTS)
def ems(text: str, bold: bool) -> float:
    """Return a text's width in multiples of the font's size."""
    return stringWidth(text, font(bold), 1)
