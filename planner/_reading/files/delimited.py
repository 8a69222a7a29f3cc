"""CSV and its relatives."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice, zip_longest
from typing import Any

import pandas as pd

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import files as say

from .. import limits
from ..column import Column
from ..progress import Advance, WatchedBytes
from ..table import Table
from .contents import count_bytes
from .header_row import SAMPLE_ROWS, find_header
from .large_columns import column_of, dtype_for

# On a tie the comma loses, because it also turns up inside numbers.
SEPARATORS = {"\t": "TSV", ";": "CSV with semicolons", "|": "text with bars", ",": "CSV"}
SAMPLE_BYTES = 1_000_000


def read_delimited(data: bytes, file: str, advance: Advance) -> Table:
    head = data[:SAMPLE_BYTES].decode(errors="ignore")
    lines = io.StringIO(head, newline="").readlines()
    if len(data) > SAMPLE_BYTES and len(lines) > 1:
        lines.pop()
    samples = {mark: _sample(lines, mark) for mark in SEPARATORS if mark in head or mark == ","}
    separator = max(samples, key=lambda mark: _regularity(samples[mark][0]) or -(mark != ","))
    rows, line_ends = samples[separator]
    notes: list[Finding] = []
    header = find_header(rows, file, notes)
    names = rows[header]
    if len(data) > limits.MAX_CELLS:
        limits.check_rows(
            file, count_bytes(data, separator.encode()) // max(len(names) - 1, 1) - 1, len(names)
        )
    start = len("".join(lines[: line_ends[header]]).encode())

    def parse(dtypes: list[str]) -> list[Column | None]:
        stream = WatchedBytes(data, advance)
        stream.seek(start)
        return _parse(stream, separator, dtypes, file, line_ends[header])

    # One column to spare catches rows that overflow, which pandas would otherwise shift or cut in silence.
    sampled = [*zip_longest(*rows[header:], fillvalue=""), ("",)]
    is_large = len(data) > SAMPLE_BYTES
    parsed = parse([dtype_for(name, cells) if is_large else "object" for name, *cells in sampled])
    if any(column is None for column in parsed):
        parsed = parse(["object"] * len(sampled))
    columns = [column for column in parsed if column is not None]
    for overflow in columns[len(names) :]:
        if not overflow.is_blank:
            raise InputError(
                say.too_many_cells(file, header + 2 + int(overflow.where(bool).argmax()), separator)
            )
    _refuse_cut_off(data, rows[header:], separator, file)
    table = Table.of(file, SEPARATORS[separator], names, columns[: len(names)], header + 2)
    table.notes += notes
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
    stream: WatchedBytes, separator: str, dtypes: list[str], file: str, lines_above: int
) -> list[Column | None]:
    numbers: dict[Any, list[str]] = {at: [""] for at, dtype in enumerate(dtypes) if dtype == "float64"}
    try:
        cells: Any = pd.read_csv(
            stream,
            sep=separator,
            header=None,
            names=range(len(dtypes)),
            dtype=object if set(dtypes) == {"object"} else dict(enumerate(dtypes)),
            na_filter=bool(numbers),
            keep_default_na=False,
            na_values=numbers or None,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            raise InputError(say.too_many_cells(file, lines_above + int(line[1]), separator)) from None
        if "out of memory" in str(error):
            raise MemoryError from None
        raise InputError(say.unclosed_quote(file)) from None
    except ValueError:  # There is a word among the numbers.
        return [None]
    return [column_of(cells.pop(at), dtype) for at, dtype in enumerate(dtypes)]  # Each is freed in turn.


def _refuse_cut_off(data: bytes, rows: list[list[str]], separator: str, file: str) -> None:
    """A last line with no line end and too few cells, among full rows, is where a copy stopped."""
    if data.endswith((b"\n", b"\r")):
        return
    last = data[max(data.rfind(b"\n"), data.rfind(b"\r")) + 1 :].decode()
    others_are_full = all(len(row) >= len(rows[0]) for row in rows[:-1] if len(row) > 1)
    if others_are_full and '"' not in last and 0 < last.count(separator) < len(rows[0]) - 1:
        raise InputError(say.last_row_cut(file, last))
