"""What a reading would take from, for a caller that is about to write a file."""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pandas as pd

from planner._errors import InputError

from ..formats import JSON_FORMATS
from . import contents, excel
from .json_text import JSON_START, json_values
from .own_outputs import is_own_json, is_own_text
from .sources import Source, find_sources, paths_in

# No output of ours is larger, so larger files need not be opened.
LARGEST_OUTPUT = 20_000_000
LARGEST_WORKBOOK = 3_000_000


def files_of(source: object) -> list[Path]:
    """Every file that could give scores or metadata. Raises InputError where the source itself is wrong."""
    if isinstance(source, pd.DataFrame):
        return []
    files = [file.path for file in find_sources(paths_in(source), []) if not is_own_output(file.path)]
    beside = {path for file in files for format in JSON_FORMATS for path in format.beside(file)}
    return [*files, *sorted(path for path in beside.difference(files) if path.is_file())]


def is_own_output(path: str | os.PathLike[str]) -> bool:
    """Whether it is a table, comparison or plan that this program saved, and nothing more."""
    file = Source(Path(path).expanduser(), "")
    if not os.path.isfile(file.path) or (size := file.path.stat().st_size) > LARGEST_OUTPUT:
        return False
    with suppress(ValueError, RecursionError, InputError), contents.opening(file) as stream:
        if (start := stream.peek(4)).startswith(contents.ZIP):
            archive = ZipFile(stream)
            if size > LARGEST_WORKBOOK or excel.WORKBOOK not in archive.namelist():
                return False
            grids = excel.read_sheets(stream, archive, "", None, lambda _: None)
            return bool(grids) and not any(grids.values())
        if not start.startswith(contents.GZIP):
            text = contents.open_text(stream, "", [])
            if JSON_START.match(text.head):
                return [*map(is_own_json, islice(json_values(text.stream.read(), ""), 2))] == [True]
            return is_own_text(text.head, text.tail)
    return False
