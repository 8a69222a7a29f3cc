"""Tell a file's format from its content, and hand it to that format's reader."""

from __future__ import annotations

from .delimited import read_delimited
from .options import Options
from .progress import Advance
from .scored_rows import ScoredRows
from .sources import Source, load_bytes
from .table_scores import table_scores
from .text import as_utf8


def read_file(source: Source, options: Options, advance: Advance) -> list[ScoredRows]:
    notes: list[str] = []
    table = read_delimited(as_utf8(load_bytes(source), source.name, notes), source.name, advance)
    table.notes[:0] = notes
    return [table_scores(table, options)]
