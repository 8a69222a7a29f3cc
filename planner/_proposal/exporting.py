"""Results that print and save as tables, and the choice of a format."""

from __future__ import annotations

import importlib
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._files import write_whole
from .._wording.names import KEYWORDS, Names
from .blocks import Block
from .sheet import Sheet
from .suffixes import checked_suffix, suffix_of

if TYPE_CHECKING:
    import pandas as pd

# Each suffix with its name and its module, imported on use since Word's and Excel's libraries load slowly.
_FORMATS = {
    ".md": ("Markdown", "markdown"),
    ".html": ("HTML", "html_page"),
    ".tex": ("LaTeX", "latex"),
    ".csv": ("CSV", "csv_file"),
    ".xlsx": ("Excel", "excel"),
    ".docx": ("Word", "word"),
}
TABLE_FORMATS = {suffix: name for suffix, (name, _) in _FORMATS.items()}


class Exportable:
    """A result that prints, shows in a notebook and saves as one or more tables."""

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format that its suffix names: .md, .html, .tex, .csv, .xlsx or .docx."""
        write_whole(path, as_file(self, suffix_of(path, TABLE_FORMATS, "table")))

    def to_dataframe(self) -> pd.DataFrame:
        """The first table as a pandas DataFrame, with numbers as numbers."""
        from .formats.dataframe import dataframe

        return dataframe(self._sheets()[0])

    def __str__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)


def sheets_in(result: Exportable, names: Names = KEYWORDS) -> list[Sheet]:
    return result._sheets(names)


def as_text(result: Exportable, names: Names = KEYWORDS) -> str:
    from .formats.text import text

    return text(sheets_in(result, names))


def as_html(result: Exportable, names: Names = KEYWORDS) -> str:
    """A fragment, styled inline so that it pastes as a real table."""
    from .formats.html_page import fragment

    return fragment(sheets_in(result, names))


def as_file(result: Exportable, suffix: str, names: Names = KEYWORDS) -> bytes:
    return written(sheets_in(result, names), checked_suffix(suffix, TABLE_FORMATS, "table"))


def written(blocks: Sequence[Block], suffix: str) -> bytes:
    """A file's content. Only Word, Markdown and HTML take blocks other than sheets."""
    content: bytes = importlib.import_module(f".formats.{_FORMATS[suffix][1]}", __package__).render(blocks)
    return content
