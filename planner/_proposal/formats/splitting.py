"""Cutting a table that is too wide or too long into parts that each repeat its headers."""

from dataclasses import replace

from rich.cells import cell_len

from ..sheet import Sheet
from .plain import one_line

GUTTER = 3


def column_widths(sheet: Sheet) -> list[int]:
    """In characters."""
    return [
        max(cell_len(one_line(text)) for text in (name, *(row[index].text for row in sheet.rows)))
        for index, name in enumerate(sheet.header)
    ]


def parts(sheet: Sheet, width: int, height: int | None = None) -> list[Sheet]:
    """Only a grid is cut by width: in other tables, the first column alone does not say what a row is."""
    height = height or max(len(sheet.rows), 1)
    pieces = [
        replace(
            sheet,
            caption=f"{sheet.caption} (continued)",
            header=(sheet.header[0], *sheet.header[span]),
            rows=tuple((row[0], *row[span]) for row in sheet.rows[top : top + height]),
            footnotes=(),
        )
        for span in (_spans(column_widths(sheet), width) if sheet.spanner else [slice(1, None)])
        for top in range(0, max(len(sheet.rows), 1), height)
    ]
    pieces[0] = replace(pieces[0], caption=sheet.caption)
    pieces[-1] = replace(pieces[-1], footnotes=sheet.footnotes)
    return pieces


def _spans(widths: list[int], room: int) -> list[slice]:
    starts, used = [1], widths[0]
    for index, width in enumerate(widths[1:], 1):
        if used + GUTTER + width > room and index > starts[-1]:
            starts.append(index)
            used = widths[0]
        used += GUTTER + width
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], None], strict=True)]
