"""CSV: the header and the numbers first, then the caption and footnotes on lines that start with #."""

import csv
import io
from collections.abc import Sequence

from ..sheet import Cell, Sheet
from .plain import one_line, visible


def render(sheets: Sequence[Sheet]) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for index, sheet in enumerate(sheets):
        if index:
            writer.writerow([])
        writer.writerow(map(_inert, sheet.flat_header))
        writer.writerows(map(_field, row) for row in sheet.rows)
        writer.writerow(["#", f"Table: {one_line(sheet.caption)}"])
        writer.writerows(["#", _inert(one_line(note))] for note in sheet.footnotes)
    content = buffer.getvalue()
    # Without the byte-order mark, Excel misreads anything but ASCII.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")


def _field(cell: Cell) -> str:
    return _inert(cell.text) if cell.number is None else f"{cell.number:.15g}"


def _inert(text: str) -> str:
    """CSV has no types, so only an apostrophe keeps a spreadsheet from running text as a formula."""
    text = visible(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
