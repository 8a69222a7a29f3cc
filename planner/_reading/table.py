"""A grid of cells under a header, whichever format it came from."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .column import Column, Mask, cell_text


@dataclass
class Table:
    """`cells` has a column for each header, and its index is the row number that the user sees."""

    file: str
    format: str
    cells: pd.DataFrame
    # The system's name if no column gives one. Empty means the file's name.
    system: str = ""
    notes: list[str] = field(default_factory=list)
    _cleaned: dict[str, Column] = field(default_factory=dict)

    @property
    def headers(self) -> list[str]:
        return list(self.cells.columns)

    def __len__(self) -> int:
        return len(self.cells)

    def column(self, header: str) -> Column:
        if header not in self._cleaned:
            self._cleaned[header] = Column.of(self.cells[header])
        return self._cleaned[header]

    def replace_column(self, header: str, column: Column) -> None:
        self._cleaned[header] = column

    def row_number(self, position: int) -> int:
        return int(self.cells.index[position])

    def keep(self, rows: Mask) -> Table:
        if rows.all():
            return self
        cleaned = {header: column.take(rows) for header, column in self._cleaned.items()}
        return replace(self, cells=self.cells[rows], _cleaned=cleaned)


def unnamed(position: int) -> str:
    return f"column {position + 1}"


def with_headers(cells: pd.DataFrame, names: list[Any] | None, first_row: int) -> pd.DataFrame:
    """Give every column a distinct name, and every row its number."""
    headers: dict[str, None] = {}
    for position, name in enumerate(map(cell_text, cells.columns if names is None else names)):
        header = unnamed(position) if not name or name.startswith("Unnamed: ") else name
        while header in headers:
            header = f"{header} ({unnamed(position)})"
        headers[header] = None
    numbers = pd.RangeIndex(first_row, first_row + len(cells))
    return cells.set_axis(pd.Index(list(headers), dtype=object), axis=1).set_axis(numbers, axis=0)


def table_of_frame(frame: pd.DataFrame) -> Table:
    """An index that has a name, or holds text, is a column like any other."""
    names: list[Any] = [
        " ".join(filter(None, map(cell_text, name))) if isinstance(name, tuple) else name
        for name in frame.columns
    ]
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        levels = frame.index.to_frame(index=False)
        extra = [place for place, name in enumerate(frame.index.names) if name is None or name not in names]
        names = [*(frame.index.names[place] for place in extra), *names]
        frame = pd.concat([levels.iloc[:, extra], frame.reset_index(drop=True)], axis=1)
    return Table("the DataFrame", "table", with_headers(frame, names, 1), system="system")
