"""CSV: the first table's header and numbers, and then all else on lines that start with #."""

import csv
import io
from collections.abc import Iterable, Sequence

from ..sheet import Cell, Sheet
from .plain import one_line, visible


def render(sheets: Sequence[Sheet]) -> bytes:
    lines = []
    for index, sheet in enumerate(sheets):
        # A reader takes a file for one table, so the others are comments to it.
        lead = "#," if index else ""
        lines += ["#\r\n"] * bool(index)
        lines.append(lead + _line(map(_inert, sheet.flat_header), single=bool(index)))
        lines += [lead + _line(map(_field, row), single=bool(index)) for row in sheet.rows]
        notes = (*[f"Table: {sheet.caption}"] * bool(sheet.caption), *sheet.footnotes)
        lines += ["#," + _line([_inert(note)], single=True) for note in notes]
    content = "".join(lines)
    # Without the byte-order mark, Excel misreads anything but ASCII.
    return content.encode("ascii" if content.isascii() else "utf-8-sig")


def _line(fields: Iterable[str], single: bool) -> str:
    """`single` keeps it to one line, as a comment must be. Only quotes keep a # from starting one."""
    texts, buffer = [one_line(text) if single else text for text in fields], io.StringIO()
    has_mark = any("#" in text for text in texts)
    csv.writer(buffer, quoting=csv.QUOTE_ALL if has_mark else csv.QUOTE_MINIMAL).writerow(texts)
    return buffer.getvalue()


def _field(cell: Cell) -> str:
    if cell.number is None or isinstance(cell.number, bool):
        return _inert(cell.text)
    return f"{cell.unrounded or cell.number:.15g}"


def _inert(text: str) -> str:
    """CSV has no types, so only an apostrophe keeps a spreadsheet from running text as a formula."""
    text = visible(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
