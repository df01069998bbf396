"""Settle a Word document's hidden, struck and deleted text before docling reads it.

docling joins a struck figure to the one that replaces it, and loses a deleted row's text.
"""

from collections.abc import Iterator
from typing import Any

from docx.document import Document
from docx.oxml.ns import qn
from docx.parts.hdrftr import FooterPart, HeaderPart
from docx.text.font import Font

from extract.readers.sheets.cells import FOOTNOTE_MARK, replaces_struck_text

Element = Any

# Tracked changes that take text away (ECMA-376 part 1, 17.13.5).
REMOVALS = (qn("w:del"), qn("w:moveFrom"))
TEXT_TAGS = (qn("w:t"), qn("w:delText"))
STRIKE_TAGS = (qn("w:strike"), qn("w:dstrike"))
MARGINS = (HeaderPart, FooterPart)
OFF = ("0", "false", "off")


def settle_struck_text(document: Document) -> None:
    """Leave each cell either wholly struck, by a plain line, or with no struck text at all."""
    struck_styles = set(_struck_styles(document))
    margins = (part for part in document.part.related_parts.values() if isinstance(part, MARGINS))
    for story in (document.element.body, *(part.element for part in margins)):
        _settle(story, struck_styles)


def _settle(story: Element, struck_styles: set[str]) -> None:
    cells: dict[Element, list[tuple[Element, bool]]] = {}
    for run in list(story.iter(qn("w:r"))):
        if Font(run).hidden:
            run.getparent().remove(run)
        elif _text(run):
            cell = next(run.iterancestors(qn("w:tc")), None)
            cells.setdefault(cell, []).append((run, _is_struck(run, struck_styles)))
    for cell, runs in cells.items():
        standing = [run for run, is_struck in runs if not is_struck]
        has_line = any(is_struck and _text(run).strip() for run, is_struck in runs)
        is_replaced = replaces_struck_text("".join(map(_text, standing)))
        if cell is not None and (_is_deleted(cell) or (has_line and not is_replaced)):
            for run, _ in runs:
                _show_struck(run)
            continue
        for run, is_struck in runs:
            if is_struck and _text(run).strip():
                run.getparent().remove(run)
        if cell is not None and len(standing) > 1 and _is_footnote_mark(standing[-1]):
            standing[-1].getparent().remove(standing[-1])
    # Text that was moved here is as present as text that was typed.
    for moved in story.iter(qn("w:moveTo")):
        moved.tag = qn("w:ins")


def _text(run: Element) -> str:
    return "".join(part.text or "" for part in run.iterchildren(*TEXT_TAGS))


def _strike_of(properties: Element | None) -> bool | None:
    """Whether run properties draw a line, or None where they do not say."""
    marks = [] if properties is None else list(properties.iterchildren(*STRIKE_TAGS))
    return any(mark.get(qn("w:val")) not in OFF for mark in marks) if marks else None


def _struck_styles(document: Document) -> Iterator[str]:
    styles = {each.styleId: each for each in document.styles.element.iter(qn("w:style"))}
    for name, style in styles.items():
        for _ in styles:  # A damaged file's styles may be based on each other in a circle.
            if _strike_of(style.rPr) is not None or style.basedOn_val not in styles:
                break
            style = styles[style.basedOn_val]
        if _strike_of(style.rPr):
            yield name


def _is_struck(run: Element, struck_styles: set[str]) -> bool:
    if next(run.iterancestors(*REMOVALS), None) is not None:
        return True
    if (own := _strike_of(run.rPr)) is not None or not struck_styles:
        return bool(own)
    styles = {run.style, *(paragraph.style for paragraph in run.iterancestors(qn("w:p")))}
    return not styles.isdisjoint(struck_styles)


def _is_footnote_mark(run: Element) -> bool:
    return bool(Font(run).superscript and FOOTNOTE_MARK.fullmatch(_text(run)))


def _is_deleted(cell: Element) -> bool:
    row = next(cell.iterancestors(qn("w:tr")), cell)
    return (
        row.find(f"{qn('w:trPr')}/{qn('w:del')}") is not None
        or cell.find(f"{qn('w:tcPr')}/{qn('w:cellDel')}") is not None
    )


def _show_struck(run: Element) -> None:
    Font(run).strike = True
    for part in run.findall(qn("w:delText")):
        text = run.add_t(part.text or "")
        part.addprevious(text)
        run.remove(part)
    # docling looks for fonts only in runs that stand directly in their paragraph.
    while (wrapper := run.getparent()).tag != qn("w:p"):
        wrapper.addprevious(run)
