"""Excel workbooks: a table for each sheet that has one."""

from __future__ import annotations

import warnings
from typing import Any

import pandas as pd

from planner._errors import InputError

from . import limits
from .column import cell_text
from .header_row import SAMPLE_ROWS, find_header
from .options import require_name
from .progress import Advance
from .sources import Source, damaged
from .table import Table, with_headers

ROWS_PER_REPORT = 1000
MOST_ROWS = 1 << 20
Rows = list[tuple[Any, ...]]


def read_sheets(source: Source, wanted: str | None, advance: Advance) -> dict[str, Rows]:
    """The values of the sheet asked for, or of every visible sheet that is not empty."""
    import openpyxl

    try:
        with source.path.open("rb") as stream, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which do not matter here.
            book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in book.worksheets}
            titles = [title for title, sheet in sheets.items() if sheet.sheet_state == "visible"]
            if wanted is not None:
                titles = [require_name("sheet", wanted, list(sheets), f"the sheets of {source.name}")]
            values = {
                title: _values(sheets[title], source.name, advance, place, len(titles))
                for place, title in enumerate(titles)
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl lets every kind of error out of a damaged workbook.
        raise damaged(source.name) from error
    return {title: rows for title, rows in values.items() if any(rows)}


def sheet_table(rows: Rows, file: str, title: str) -> Table:
    notes: list[str] = []
    header = find_header([list(map(cell_text, row)) for row in rows[:SAMPLE_ROWS]], file, notes)
    cells = pd.DataFrame(rows[header:], dtype=object)
    named = with_headers(cells.iloc[1:], cells.iloc[0].tolist(), header + 2)
    return Table(file, f"Excel sheet '{title}'", named, notes=notes)


def _values(sheet: Any, file: str, advance: Advance, place: int, sheets: int) -> Rows:
    expected_rows = sheet.max_row or MOST_ROWS
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut rows off.
    rows: Rows = []
    widest = 1
    for row in sheet.iter_rows(values_only=True):
        rows.append(row if row.count(None) < len(row) else ())
        widest = max(widest, len(rows[-1]))
        if len(rows) * widest > limits.MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet of {file} has more than {limits.MAX_SHEET_CELLS:,} cells, which is the limit. "
                "Save it as CSV."
            )
        if len(rows) % ROWS_PER_REPORT == 0:
            advance((place + min(len(rows) / expected_rows, 1)) / sheets)
    return rows
