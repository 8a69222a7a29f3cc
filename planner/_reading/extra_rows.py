"""Rows of a table that are not results: blank ones, rules, repeated headers and totals."""

from __future__ import annotations

import re

import numpy as np

from planner._wording.numbers import counted

from . import column_names as names
from .column import Column, Mask, cell_text
from .score_columns import SAMPLE_ROWS
from .score_values import interpret, is_score
from .table import Table
from .wording import listing

TOTAL = re.compile(
    r"(grand |sub-?)?totals?( .*)?|.* total|overall( .*)?|averages?|gesamt|summe|mittelwert|moyenne"
)
# These could also name an item, such as a coding task called 'sum'.
PERHAPS_TOTAL = re.compile(r"sum|mean|avg|median|count|all|accuracy|score|pass rate|std|sd|stdev|summary|%")
RULE = re.compile(r"[-=:_+ ]{3,}|```\w*")
SUBTOTALS = frozenset(("Total", "total", "TOTAL", "Subtotal", "Average"))
# A run numbered 2 below two runs numbered 1 is no total.
NOT_SUMMED = (*names.RUN, *names.ITEM, *names.CLUSTER, *names.ATTEMPTS, *names.SCORE)
MOST_FOOTER_ROWS = 12


def without_footer(table: Table) -> Table:
    """Drop the totals and blank rows at the foot, before they can disguise what the columns hold."""
    start = max(len(table) - MOST_FOOTER_ROWS, 0)
    end, dropped = len(table), []
    for position in reversed(range(start, len(table))):
        texts = [cell_text(cell) for cell in table.cells.iloc[position]]
        filled = [text for text in texts if text]
        if label := _footer_label(table, texts) or _adds_up(table, position, texts):
            dropped.append(label)
        elif filled and not all(map(RULE.fullmatch, filled)):
            break
        end = position
    if dropped:
        table.notes.append(
            f"Left out {counted(len(dropped), 'row')} of totals: {listing(reversed(dropped))}."
        )
    return table.keep(np.arange(len(table)) < end)


def without_extra_rows(table: Table, keys: list[str], scores: list[str]) -> Table:
    """`keys` are the columns that name the system and the item."""
    used = [header for header in (*keys, *scores) if header in table.cells.columns]
    blank = _rows_where_all(table, dict.fromkeys(used, ""))
    repeated_header = _rows_where_all(table, {header: header for header in used})
    extra = blank | repeated_header | _rules(table.column(scores[0]))
    for header in used[: len(used) - len(scores)]:
        column = table.column(header)
        subtotals = sorted(SUBTOTALS.intersection(column.labels))
        if subtotals:
            rows = column.where(subtotals.__contains__)
            table.notes.append(f"Left out {counted(int(rows.sum()), 'row')} of totals: {listing(subtotals)}.")
            extra |= rows
    return table.keep(~extra)


def _rows_where_all(table: Table, texts: dict[str, str]) -> Mask:
    rows = np.ones(len(table), dtype=bool)
    for header, text in texts.items():
        if rows.any():
            rows &= table.column(header).equals(text)
    return rows


def _rules(column: Column) -> Mask:
    """The line under a Markdown table's header. It comes first, so its label is among the first."""
    rule = next(filter(RULE.fullmatch, column.labels[:2]), None)
    return np.zeros(len(column), dtype=bool) if rule is None else column.equals(rule)


def _footer_label(table: Table, texts: list[str]) -> str | None:
    for header, text in zip(table.headers, texts, strict=True):
        word = text.casefold().rstrip(": ")
        is_sure = word in ("total", "totals", "grand total", "overall")
        if not (TOTAL.fullmatch(word) or PERHAPS_TOTAL.fullmatch(word)):
            continue
        if table.column(header).equals(text).sum() > max(len(table) / 20, 1):
            continue
        if is_sure or _stands_out(table, texts, header):
            return text
    return None


def _adds_up(table: Table, position: int, texts: list[str]) -> str | None:
    """A name for the row, whatever its label, if it holds the sums or means of the passes above it."""
    numbers = {}
    for header, text in zip(table.headers, texts, strict=True):
        if position > 1 and is_score(text) and not names.matching([header], NOT_SUMMED):
            top = interpret(Column.of(table.cells[header].iloc[: min(position, SAMPLE_ROWS)])).values
            if (top >= 0).any() and np.isin(top[~np.isnan(top)], (0, 1)).all():
                numbers[header] = interpret(Column.of([text])).values[0]
    if len(numbers) < 2 or set(numbers.values()) <= {0, 1}:
        return None
    for header, number in numbers.items():
        column = table.column(header)
        above = interpret(column).values[column.codes[:position]]
        if not np.isclose(number, [np.nansum(above), np.nanmean(above)], rtol=0, atol=0.0051).any():
            return None
    return texts[0] or f"row {table.row_number(position)}"


def _stands_out(table: Table, texts: list[str], label_header: str) -> bool:
    """Whether the row has a number, or a gap, that is in no other row of its column."""
    others = [(h, text) for h, text in zip(table.headers, texts, strict=True) if h != label_header]
    return any(
        not re.search(r"[^\W\d]", text) and table.column(header).equals(text).sum() == 1
        for header, text in others
    )
