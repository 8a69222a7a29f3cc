"""Tables for the terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from ..sheet import Sheet
from .plain import one_line, padded
from .splitting import GUTTER, column_widths, parts

_WIDTH = 100


def text(sheets: Sequence[Sheet], lead: Sequence[str] = ()) -> str:
    opening = ["\n".join(map(_wrapped, lead))] if lead else []
    return "\n\n".join([*opening, *(_table(part) for sheet in sheets for part in parts(sheet, _WIDTH))])


def _table(sheet: Sheet) -> str:
    widths, right_aligned = column_widths(sheet), sheet.right_aligned

    def line(texts: Iterable[str]) -> str:
        cells = map(padded, map(one_line, texts), widths, right_aligned)
        return (" " * GUTTER).join(cells).rstrip()

    lines = [_wrapped(sheet.caption), ""] if sheet.caption else []
    if sheet.spanner:
        lines.append(" " * (widths[0] + GUTTER) + one_line(sheet.spanner))
    lines += [line(sheet.header), line("-" * width for width in widths)]
    lines += [line(cell.text for cell in row) for row in sheet.rows]
    if sheet.footnotes:
        lines += ["", *map(_wrapped, sheet.footnotes)]
    return "\n".join(lines)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(
        one_line(paragraph), _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
