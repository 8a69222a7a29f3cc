"""A fast way to read columns of short cells, such as 0, 1 and numbered ids, while keeping them as text.

Eight bytes fit in one integer, so distinct cells are found without making a string for every row.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd

from .column import Column

PACKED = "S8"
# Leaves room for ids to grow further down the file.
LONGEST_SAMPLED = 4


def parse_with_short_columns(
    parse: Callable[[set[int]], pd.DataFrame], sample: list[list[str]], width: int
) -> tuple[pd.DataFrame, dict[int, Column]]:
    """`parse` reads the given columns as PACKED and the rest as text. All come back as text."""
    long = {place for row in sample for place, cell in enumerate(row) if len(cell.encode()) > LONGEST_SAMPLED}
    short = set(range(width)) - long
    cells = parse(short)
    unpacked = {place: _unpack(np.ascontiguousarray(cells[place], dtype=PACKED)) for place in short}
    columns = {place: column for place, column in unpacked.items() if column is not None}
    if len(columns) < len(short):
        cells = parse(set(columns))
    for place, column in columns.items():
        cells[place] = pd.Series(column.labels[column.codes], dtype=object, copy=False)
    return cells, columns


def _unpack(packed: np.ndarray) -> Column | None:
    """None if a cell fills all eight bytes, and so may have been cut."""
    codes, distinct = pd.factorize(packed.view(np.uint64))
    if distinct.view(np.uint8)[7::8].any():
        return None
    return Column.of_distinct(codes, list(map(bytes.decode, distinct.view(PACKED).tolist())))
