"""CSV and its relatives."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Hashable
from itertools import islice

import pandas as pd

from planner._errors import InputError

from .column import Column
from .header_row import SAMPLE_ROWS, find_header
from .progress import Advance, WatchedBytes
from .short_columns import PACKED, parse_with_short_columns
from .table import Table, with_headers

# On a tie the comma loses, because it also turns up inside numbers.
SEPARATORS = {"\t": "TSV", ";": "CSV with semicolons", "|": "text with bars", ",": "CSV"}
SAMPLE_BYTES = 1_000_000


def read_delimited(data: bytes, file: str, advance: Advance) -> Table:
    lines = io.StringIO(data[:SAMPLE_BYTES].decode(errors="ignore"), newline="").readlines()
    if len(data) > SAMPLE_BYTES and len(lines) > 1:
        lines.pop()
    samples = {separator: _sample(lines, separator) for separator in SEPARATORS}
    separator = max(samples, key=lambda candidate: _regularity(samples[candidate][0]))
    rows, line_ends = samples[separator]
    if not _regularity(rows):
        separator = ","
        rows, line_ends = samples[separator]
    notes: list[str] = []
    header = find_header(rows, file, notes)
    names = rows[header]
    # One column to spare catches rows that overflow, which pandas would otherwise shift or cut in silence.
    width = max(map(len, rows[header:])) + 1
    start = len("".join(lines[: line_ends[header]]).encode())

    def parse(packed: set[int]) -> pd.DataFrame:
        stream = WatchedBytes(data, advance)
        stream.seek(start)
        types: dict[Hashable, str] = {
            place: PACKED if place in packed else "object" for place in range(width)
        }
        return _parse(stream, separator, types, file, line_ends[header])

    cells, columns = parse_with_short_columns(parse, rows[header + 1 :], width)
    for place in range(len(names), width):
        if not (overflow := columns.get(place) or Column.of(cells[place])).is_blank:
            raise _too_many_cells(file, header + 2 + int(overflow.where(bool).argmax()), separator)
    _refuse_cut_off(data, rows[header:], separator, file)
    named = with_headers(cells.iloc[:, : len(names)], names, header + 2)
    table = Table(file, SEPARATORS[separator], named, notes=notes)
    for place, name in enumerate(table.headers):
        if place in columns:
            table.replace_column(name, columns[place])
    return table


def _sample(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and how many lines have been used at the end of each."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, line_ends = [], []
    try:
        for row in islice(reader, SAMPLE_ROWS):
            rows.append(row)
            line_ends.append(reader.line_num)
    except csv.Error:  # A field too long for the csv module ends the sample. pandas will read it.
        pass
    return rows, line_ends


def _regularity(rows: list[list[str]]) -> float:
    """The share of rows that are split into the same number of cells, two or more."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0) / max(sum(map(bool, rows)), 1)


def _parse(
    stream: WatchedBytes, separator: str, types: dict[Hashable, str], file: str, lines_above: int
) -> pd.DataFrame:
    try:
        return pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=range(len(types)),
            dtype=types,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise _too_many_cells(file, lines_above + int(line[1]), separator) from None
        raise InputError(
            f"{file} has a quotation mark that is never closed, or was cut short. Close it, or export again."
        ) from None


def _too_many_cells(file: str, row: int, separator: str) -> InputError:
    return InputError(
        f"Row {row} of {file} has more cells than the header has names. Name every column, and put "
        f"quotation marks around any text or number that contains {separator!r}."
    )


def _refuse_cut_off(data: bytes, rows: list[list[str]], separator: str, file: str) -> None:
    """A last line with no line end and too few cells, among full rows, is where a copy stopped."""
    if data.endswith((b"\n", b"\r")):
        return
    last = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :].decode()
    others_are_full = all(len(row) >= len(rows[0]) for row in rows[:-1] if len(row) > 1)
    if others_are_full and '"' not in last and 0 < last.count(separator) < len(rows[0]) - 1:
        raise InputError(
            f"{file} seems to be cut short: its last row, '{last[:80]}', stops before the last column. "
            "Export it again, or delete that row."
        )
