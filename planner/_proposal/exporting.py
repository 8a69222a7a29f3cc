"""Results that print and save as tables, and the choice of a format."""

from __future__ import annotations

import importlib
import os
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from .._files import write_whole
from .._wording.names import KEYWORDS, Names
from .blocks import Block, Chart, Paragraph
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
REPORT_FORMATS = {suffix: TABLE_FORMATS[suffix] for suffix in (".docx", ".md", ".html")}


class Exportable:
    """A result that prints, shows in a notebook and saves as one or more tables."""

    _saves_charts: ClassVar[bool] = False  # in Word and HTML

    def _sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        raise NotImplementedError

    def _data_sheets(self, names: Names = KEYWORDS) -> list[Sheet]:
        """For spreadsheets, which have room for every row."""
        return self._sheets(names)

    def _lead(self, names: Names = KEYWORDS) -> list[str]:
        """Paragraphs that come before the tables."""
        return []

    def _charts(self) -> list[Chart]:
        return []

    def _report(self, names: Names = KEYWORDS) -> list[Block]:
        """Empty if it makes none."""
        return []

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
        return as_html(self, with_charts=True)


def sheets_in(result: Exportable, names: Names = KEYWORDS) -> list[Sheet]:
    return result._sheets(names)


def as_text(result: Exportable, names: Names = KEYWORDS) -> str:
    from .formats.text import text

    return text(sheets_in(result, names), result._lead(names))


def as_html(result: Exportable, names: Names = KEYWORDS, with_charts: bool = False) -> str:
    """A fragment, styled inline so that it pastes as a real table."""
    from .formats.html_page import fragment

    return fragment(
        [*_opening(result, names), *(result._charts() if with_charts else ()), *sheets_in(result, names)]
    )


def as_file(result: Exportable, suffix: str, names: Names = KEYWORDS) -> bytes:
    suffix = checked_suffix(suffix, TABLE_FORMATS, "table")
    if suffix in REPORT_FORMATS:
        charts = result._charts() if result._saves_charts and suffix != ".md" else []
        return written([*_opening(result, names), *charts, *sheets_in(result, names)], suffix)
    first, *others = sheets_in(result, names) if suffix == ".tex" else result._data_sheets(names)
    return written([replace(first, footnotes=(*result._lead(names), *first.footnotes)), *others], suffix)


def lead_of(result: Exportable, names: Names) -> list[str]:
    return result._lead(names)


def report_blocks(result: object, names: Names) -> list[Block]:
    return result._report(names) if isinstance(result, Exportable) else []


def _opening(result: Exportable, names: Names) -> list[Block]:
    return [
        Paragraph(line) if index else Paragraph("", lead=line)
        for index, line in enumerate(result._lead(names))
    ]


def written(blocks: Sequence[Block], suffix: str) -> bytes:
    """A file's content. Only Word, Markdown and HTML take blocks other than sheets."""
    content: bytes = importlib.import_module(f".formats.{_FORMATS[suffix][1]}", __package__).render(blocks)
    return content
