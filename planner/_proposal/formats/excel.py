"""Excel: a worksheet for each table, with numbers as numbers."""

import io
import math
import re
from collections.abc import Sequence

from openpyxl import Workbook
from openpyxl.cell.cell import Cell as ExcelCell
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from ..sheet import Sheet
from .plain import visible
from .splitting import column_widths, parts

_MAX_WIDTH = 60_000  # characters; that many never take more than Excel's 16,384 columns
_PROSE_WIDTH = 80
_LINE_HEIGHT = 15
_BOLD = Font(name="Calibri", size=11, bold=True)
_SMALL = Font(name="Calibri", size=10, color="444444")
_RULE = Side(style="thin")
_ALIGNED = {False: Alignment(horizontal="left"), True: Alignment(horizontal="right")}


def render(sheets: Sequence[Sheet]) -> bytes:
    book = Workbook()
    book.properties.creator = "eval-planner"
    book.remove(book.worksheets[0])
    for index, part in enumerate((part for sheet in sheets for part in parts(sheet, _MAX_WIDTH)), 1):
        _fill(book.create_sheet(f"Table {index}"), part)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _fill(page: Worksheet, sheet: Sheet) -> None:
    widths = [min(max(width + 4, 12), 60) for width in column_widths(sheet)]
    if sum(widths) < _PROSE_WIDTH:
        widths.append(_PROSE_WIDTH - sum(widths))  # an empty column gives the footnotes room
    for column, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(column)].width = width

    if sheet.caption:
        _prose(page, 1, sheet.caption, _BOLD, widths)
    top, right_aligned = 1 + bool(sheet.caption) + bool(sheet.spanner), sheet.right_aligned
    if sheet.spanner:
        spanner = _text(page, top - 1, 2, sheet.spanner)
        spanner.font, spanner.alignment = _BOLD, Alignment(horizontal="center")
        if len(sheet.header) > 2:
            page.merge_cells(start_row=top - 1, end_row=top - 1, start_column=2, end_column=len(sheet.header))
    for column, (name, right) in enumerate(zip(sheet.header, right_aligned, strict=True), 1):
        target = _text(page, top, column, name)
        target.font, target.alignment, target.border = _BOLD, _ALIGNED[right], Border(bottom=_RULE)
    for line, row in enumerate(sheet.rows, top + 1):
        for column, (cell, right) in enumerate(zip(row, right_aligned, strict=True), 1):
            if cell.number is None and not cell.text:
                continue
            if cell.number is None or not math.isfinite(cell.number):
                target = _text(page, line, column, cell.text)
            else:
                target = _at(page, line, column)
                target.value, target.number_format = cell.number, cell.number_format or "General"
            target.alignment = _ALIGNED[right]
            if cell.strong:
                target.font = _BOLD
    for line, note in enumerate(sheet.footnotes, top + len(sheet.rows) + 2):
        _prose(page, line, note, _SMALL, widths)
    if len(sheet.rows) > 20:
        page.freeze_panes = f"A{top + 1}"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.fitToHeight = 0


def _at(page: Worksheet, line: int, column: int) -> ExcelCell:
    cell = page.cell(line, column)
    assert isinstance(cell, ExcelCell), "cells are merged only after they are written"
    return cell


def _text(page: Worksheet, line: int, column: int, text: str) -> ExcelCell:
    cell = _at(page, line, column)
    # Excel reads _x0041_ as the letter A, unless its underscore is spelled the same way.
    cell.value = re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", visible(text))
    if cell.data_type != "s":  # openpyxl took it for a formula or an error code
        cell.data_type, cell.quotePrefix = "s", True
    return cell


def _prose(page: Worksheet, line: int, text: str, font: Font, widths: list[int]) -> None:
    """Wrapped across the first columns. Excel does not fit the height of merged cells, so this does."""
    count = next((n for n in range(1, len(widths)) if sum(widths[:n]) >= _PROSE_WIDTH), len(widths))
    cell = _text(page, line, 1, text)
    cell.font, cell.alignment = font, Alignment(wrap_text=True, vertical="top")
    page.merge_cells(start_row=line, end_row=line, start_column=1, end_column=count)
    lines = sum(len(part) // sum(widths[:count]) + 1 for part in visible(text).split("\n"))
    page.row_dimensions[line].height = min(_LINE_HEIGHT * lines, 409)
