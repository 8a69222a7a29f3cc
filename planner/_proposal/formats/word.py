"""Word: real tables and named styles, so that what is pasted takes on a proposal's own look."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor
from docx.table import _Cell

from ..blocks import Aside, Block, Bullets, Chart, Code, Heading, Paragraph
from ..sheet import Sheet
from .plain import title_of, visible
from .splitting import GUTTER, column_widths, parts

_TEXT_WIDTH = 6.7  # inches; fits both Letter and A4
_CHARACTERS = 88  # of table text in that width, with room for bold digits
_SMALLEST, _LONGEST_WORD = 7.0, 40  # points that a table may shrink to; letters that are kept on one line
_NARROWEST = 18  # characters; prose in a narrower column takes too many lines
_KEEP_WHOLE, _KEEP_GRID_WHOLE = 10, 25  # rows; a longer table may break across pages
_INK, _ACCENT = RGBColor(0x1A, 0x1A, 0x1A), RGBColor(0x17, 0x40, 0x5F)
# Name: size, space before and space after, in points.
_STYLES = {
    "Normal": (9.5, 0, 4),
    "Heading 1": (17, 0, 4),
    "Heading 2": (11.5, 8, 2),
    "List Bullet": (9.5, 0, 4),
    "Caption": (9.5, 8, 3),
    "Table Text": (9, 1, 1),
    "Table Note": (8, 2, 0),
    "Code": (8.5, 0, 4),
}


def render(blocks: Sequence[Block]) -> bytes:
    document = _blank(title_of(blocks))
    for block in blocks:
        _add(document, block)
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.last_modified_by, about.comments = title[:255], "eval-planner", "", ""
    about.created = about.modified = datetime.now(UTC)
    # The library's template brings a preview picture of some other document.
    relations = document.part.package.rels
    for key in [key for key, relation in relations.items() if relation.reltype.endswith("/thumbnail")]:
        del relations[key]
    page = document.sections[0]
    page.left_margin = page.right_margin = Inches((8.5 - _TEXT_WIDTH) / 2)
    page.top_margin = page.bottom_margin = Inches(0.7)
    for name, (size, before, after) in _STYLES.items():
        styles: Any = document.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        font, spacing = styles[name].font, styles[name].paragraph_format
        font.name, font.size = "Courier New" if name == "Code" else "Arial", Pt(size)
        for theme in ("w:asciiTheme", "w:hAnsiTheme"):  # the template's theme fonts outrank a named one
            styles[name].element.rPr.rFonts.attrib.pop(qn(theme), None)
        font.color.rgb = _ACCENT if name.startswith("Heading") else _INK
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
    return document


def _add(document: Document, block: Block) -> None:
    match block:
        case Heading(text, level):
            document.add_heading(visible(text), level)
        case Paragraph(text, lead):
            paragraph = document.add_paragraph()
            if lead:
                paragraph.add_run(visible(lead) + " ").bold = True
            paragraph.add_run(visible(text))
        case Aside(text):
            aside = document.add_paragraph(style="Table Note")
            aside.add_run(visible(text)).italic, aside.paragraph_format.space_after = True, Pt(4)
        case Bullets(points):
            for point in points:
                document.add_paragraph(visible(point), "List Bullet")
        case Code(text):
            document.add_paragraph(visible(text), "Code")
        case Chart(png, caption, description):
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = True
            picture = paragraph.add_run().add_picture(io.BytesIO(png), width=Inches(_TEXT_WIDTH))
            picture._inline.docPr.set("descr", visible(description))
            document.add_paragraph(visible(caption), "Table Note")
        case Sheet():
            for part in parts(block, _CHARACTERS):
                _add_table(document, part)


def _add_table(document: Document, sheet: Sheet) -> None:
    if sheet.caption:
        document.add_paragraph(visible(sheet.caption), "Caption").paragraph_format.keep_with_next = True
    table = document.add_table(0, len(sheet.header))
    table.autofit = False
    widths = _widths(sheet)
    room = max(sum(widths), _CHARACTERS)
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Inches(width * _TEXT_WIDTH / room)
    size = max(math.floor(2 * _STYLES["Table Text"][0] * _CHARACTERS / room) / 2, _SMALLEST)
    style_id = document.styles["Table Text"].style_id
    aligns = [WD_ALIGN_PARAGRAPH.RIGHT if right else WD_ALIGN_PARAGRAPH.LEFT for right in sheet.right_aligned]

    def add_row(texts: Sequence[tuple[str, bool]], rules: Sequence[str], is_header: bool) -> Sequence[_Cell]:
        row = table.add_row()
        for flag in ("cantSplit", "tblHeader") if is_header else ("cantSplit",):
            row._tr.get_or_add_trPr().append(OxmlElement(f"w:{flag}"))
        cells: Sequence[_Cell] = row.cells
        for cell, (text, bold), align in zip(cells, texts, aligns, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style_id  # by name, each cell would search all the styles
            paragraph.alignment = align
            if is_header or len(sheet.rows) <= (_KEEP_GRID_WHOLE if sheet.spanner else _KEEP_WHOLE):
                paragraph.paragraph_format.keep_with_next = True
            if text:  # merging keeps the paragraph of every cell that has a run
                run = paragraph.add_run(visible(text))
                run.bold = bold or None
                if room > _CHARACTERS:
                    run.font.size = Pt(size)
            if rules:
                _rule(cell, rules)
        return cells

    if sheet.spanner:
        cells = add_row([("", True)] * len(aligns), ["top"], True)
        spanner = cells[1].merge(cells[-1]).paragraphs[0]
        spanner.add_run(visible(sheet.spanner)).bold = True
        spanner.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add_row([(name, True) for name in sheet.header], ["bottom"] if sheet.spanner else ["top", "bottom"], True)
    for line, row in enumerate(sheet.rows, 1):
        add_row([(cell.text, cell.strong) for cell in row], ["bottom"] * (line == len(sheet.rows)), False)
    for note in sheet.footnotes:
        document.add_paragraph(visible(note), "Table Note")


def _widths(sheet: Sheet) -> list[int]:
    """In characters. Where they overflow the page, text wraps between words; numbers never do."""
    widths = [width + GUTTER for width in column_widths(sheet)]
    if sheet.spanner:  # a grid was already cut to fit, so it can only gain room
        count = len(widths) - 1
        roomy = max(9, (len(sheet.spanner) + GUTTER) // count)
        spare = max(_CHARACTERS - sum(widths), 0) // count
        widths[1:] = [max(width, min(roomy, width + spare)) for width in widths[1:]]
        return widths
    numeric = sheet.numeric_columns
    least = [_unbroken(sheet, index, is_number) for index, is_number in enumerate(numeric)]
    widths = list(map(max, widths, least))
    for cap in range(_CHARACTERS, _NARROWEST - 1, -1):
        if sum(widths) <= _CHARACTERS:
            break
        widths = [
            tight if is_number else max(min(width, cap), tight)
            for width, tight, is_number in zip(widths, least, numeric, strict=True)
        ]
    return widths


def _unbroken(sheet: Sheet, column: int, is_number: bool) -> int:
    """The least width at which no word or number breaks: two for the margins; % and capitals are wide."""
    cells = [row[column].text for row in sheet.rows]
    words = [*sheet.header[column].split(" "), *(cells if is_number else " ".join(cells).split())]
    longest = max(len(word) + ("%" in word) + int(0.4 * sum(map(str.isupper, word))) for word in words)
    return 2 + min(max(5, longest), _LONGEST_WORD)


def _rule(cell: _Cell, edges: Sequence[str]) -> None:
    borders = OxmlElement("w:tcBorders")
    for edge in edges:
        borders.append(
            OxmlElement(f"w:{edge}", {qn("w:val"): "single", qn("w:sz"): "6", qn("w:color"): "555555"})
        )
    cell._tc.get_or_add_tcPr().append(borders)
