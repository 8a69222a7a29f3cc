"""Open every file of a source, and pass over those in a folder that are not results."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from planner._errors import InputError
from planner._files import protect
from planner._wording.reading import files as say

from ..formats.declaration import Companion, Log
from ..progress import READING_SHARE, Meter
from ..question import NotResults
from ..reading import Reading
from ..table import DATAFRAME, Table, table_of_frame
from .opening import known_or_plain, open_file
from .sources import Source, find_sources, paths_in

Opened = list[Table | Log] | InputError


def gather(source: object, reading: Reading, meter: Meter) -> tuple[list[Table], list[Log]]:
    found: list[Table | Log] = []
    if isinstance(source, pd.DataFrame):
        meter.report(0.0, "Reading the DataFrame")
        reading.named_files.add(DATAFRAME)
        found.append(known_or_plain(table_of_frame(source)))
    else:
        opened = _open_all(find_sources(paths_in(source), reading.notes), reading, meter)
        protect(file.path for file, outcome in opened.items() if isinstance(outcome, list) and outcome)
        for file, outcome in _without_working_files(opened, reading).items():
            if isinstance(outcome, Companion):
                reading.passed_over.append(outcome)
            elif isinstance(outcome, NotResults):
                reading.pass_over([file.name], outcome)
            elif isinstance(outcome, InputError):
                raise outcome
            else:
                found += outcome
    return [each for each in found if isinstance(each, Table)], [e for e in found if isinstance(e, Log)]


def _open_all(files: list[Source], reading: Reading, meter: Meter) -> dict[Source, Opened]:
    sizes = [file.path.stat().st_size for file in files]
    per_byte, done = READING_SHARE / (sum(sizes) or 1), 0.0
    opened: dict[Source, Opened] = {}
    for file, size in zip(files, sizes, strict=True):
        advance = meter.span(done, per_byte * size, f"Reading {file.name}")
        advance(0.0)
        done += per_byte * size
        try:
            opened[file] = found = open_file(file, reading.options, advance)
        except InputError as error:
            if not file.found_in_folder and not isinstance(error, Companion):
                raise
            opened[file] = error.with_traceback(None)
            continue
        if not file.found_in_folder:
            reading.named_files.update([file.name], *(t.files for t in found if isinstance(t, Table)))
    return opened


def _without_working_files(opened: dict[Source, Opened], reading: Reading) -> dict[Source, Opened]:
    """Some tools fill a run's folder with JSON that is not results, such as settings and transcripts."""
    logs = {file: o[0] for file, o in opened.items() if isinstance(o, list) and isinstance(o[0], Log)}
    owned: set[Path] = {log.folder for log in logs.values() if log.folder}
    working = {
        file
        for file in (opened if owned else ())
        if file not in logs and file.found_in_folder and file.path.suffix.startswith(".json")
        if owned.intersection(file.path.parents) and not _is_damaged_log(file, opened[file], logs)
    }
    if working:
        reading.notes.append(say.working_files(sorted({file.path.name for file in working})))
    return {file: outcome for file, outcome in opened.items() if file not in working}


def _is_damaged_log(file: Source, outcome: Opened, logs: dict[Source, Log]) -> bool:
    is_damaged = isinstance(outcome, InputError) and not isinstance(outcome, NotResults)
    return is_damaged and any(file.path.name == log.path.name for log in logs)
