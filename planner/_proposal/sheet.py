"""A table as it is to be shown, and the base class of results that can be saved as tables."""

from __future__ import annotations

import importlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._files import write_whole
from .suffixes import checked_suffix, suffix_of

if TYPE_CHECKING:
    import pandas as pd

    from .blocks import Block

DASH = "—"
TABLE_FORMATS = {
    ".md": "Markdown",
    ".html": "HTML",
    ".tex": "LaTeX",
    ".csv": "CSV",
    ".xlsx": "Excel",
    ".docx": "Word",
}
# Imported on use, since Word's and Excel's libraries are slow to load.
_WRITERS = {
    ".md": "as_markdown",
    ".html": "as_html",
    ".tex": "as_latex",
    ".csv": "as_csv",
    ".xlsx": "as_excel",
    ".docx": "as_word",
}


@dataclass(frozen=True)
class Cell:
    text: str
    number: float | None = None
    number_format: str | None = None  # Excel's, such as "#,##0"
    strong: bool = False

    @property
    def is_dash(self) -> bool:
        return self.number is None and self.text.startswith(DASH)


@dataclass(frozen=True)
class Sheet:
    """All text is plain: each format escapes it."""

    caption: str
    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    footnotes: tuple[str, ...] = ()
    spanner: str = ""  # a heading over every column but the first

    @property
    def flat_header(self) -> tuple[str, ...]:
        """For formats with one header row."""
        first, *others = self.header
        return (first, *(f"{self.spanner} {name}" if self.spanner else name for name in others))

    @property
    def numeric_columns(self) -> list[bool]:
        return [
            any(row[index].number is not None for row in self.rows)
            or all(row[index].is_dash for row in self.rows)
            for index in range(len(self.header))
        ]

    @property
    def right_aligned(self) -> list[bool]:
        return [False, *self.numeric_columns[1:]]


class Exportable:
    """A result that prints, shows in a notebook and saves as one or more tables."""

    def _sheets(self) -> list[Sheet]:
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format that its suffix names: .md, .html, .tex, .csv, .xlsx or .docx."""
        write_whole(path, self._render(suffix_of(path, TABLE_FORMATS, "table")))

    def to_dataframe(self) -> pd.DataFrame:
        """The first table as a pandas DataFrame, with numbers as numbers."""
        from .as_dataframe import dataframe

        return dataframe(self._sheets()[0])

    def __str__(self) -> str:
        from .as_text import text

        return text(self._sheets())

    def _repr_html_(self) -> str:
        return self._html_fragment()

    def _html_fragment(self) -> str:
        """Styled inline, so that it pastes as a real table."""
        from .as_html import fragment

        return fragment(self._sheets())

    def _render(self, suffix: str) -> bytes:
        return written(self._sheets(), checked_suffix(suffix, TABLE_FORMATS, "table"))


def written(blocks: Sequence[Block], suffix: str) -> bytes:
    """A file's content. Only Word, Markdown and HTML take blocks other than sheets."""
    content: bytes = importlib.import_module(f".{_WRITERS[suffix]}", __package__).render(blocks)
    return content
