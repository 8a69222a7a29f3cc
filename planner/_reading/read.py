"""The way in: `read_results`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence

import pandas as pd

from planner._errors import InputError

from .combine import combine
from .formats import Companion, read_file, read_table
from .log import Log
from .log_scores import log_scores
from .not_results import NotResults
from .options import Options, checked_options
from .progress import Meter, Progress
from .results import Results
from .scored_rows import ScoredRows
from .sources import find_sources
from .table import table_of_frame

# The share of the progress bar that goes to reading the files. The rest is for matching their rows.
READING_SHARE = 0.9


def read_results(
    source: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | pd.DataFrame,
    *,
    model_column: str | None = None,
    item_column: str | None = None,
    score_column: str | None = None,
    run_column: str | None = None,
    cluster_column: str | None = None,
    attempts_column: str | None = None,
    scorer: str | None = None,
    metric: str | None = None,
    filter: str | None = None,
    task: str | Sequence[str] | None = None,
    sheet: str | None = None,
    systems: str | Sequence[str] | None = None,
    run_separator: str | None = None,
    score_map: str | Sequence[str] | None = None,
    progress: Progress | None = None,
) -> Results:
    """Read per-item scores from result files. Print the answer to see how they were read.

    Reads tables (CSV, TSV, Excel, JSON, JSON Lines; long, wide, counts, or a file for each system) and the
    output of Inspect AI, lm-evaluation-harness and promptfoo. The options are needed only where a note or
    an error asks for one. A missing score is left out and reported, never counted as a fail.

    Args:
        source: A path, several paths, a folder or a DataFrame. It is never changed.
        model_column: The column that names the system. Join several with "+"; "file" is the file's name.
        item_column: The column, or log field, that names the item. "none" matches items by row order.
        score_column: The column of scores, or of passes in a table of counts.
        run_column: The column that numbers the runs. "file" makes each file a run.
        cluster_column: The column, or a log's metadata, doc or vars field, that groups items; or "none".
        attempts_column: In a table of counts, the column of runs that the passes are out of.
        scorer: Which scorer of an Inspect log to use. By default, the first.
        metric: Which metric to use. By default, the first; for promptfoo, whether the test passed.
        filter: Which lm-evaluation-harness filter to use. By default, the first.
        task: Which tasks to keep; "*" matches any text. By default, all of them.
        sheet: Which sheet of a workbook to read.
        systems: Which systems to keep, or which columns of a wide table are systems.
        run_separator: What parts an id from its run number: "." reads 7, 7.1 and 7.2 as one item.
        score_map: What words in the scores mean, such as ["good=1", "timeout=0", "unsure=missing"].
        progress: Called with the fraction done and a few words on what is being done.

    Raises:
        InputError: A file cannot be read or is ambiguous. The message gives the cause and the fix.
    """
    given = dict(locals())
    options = checked_options(
        {name: value for name, value in given.items() if name not in ("source", "progress")}
    )
    meter = Meter(progress)
    notes: list[str] = []
    if isinstance(source, pd.DataFrame):
        meter.report(0.0, "Reading the DataFrame")
        contents = [read_table(table_of_frame(source), options)]
    else:
        contents = _read_files(source, options, meter, notes)
    meter.report(READING_SHARE, "Matching systems, items and runs")
    parts = [content for content in contents if isinstance(content, ScoredRows)]
    parts += log_scores([content for content in contents if isinstance(content, Log)], options, notes)
    results = combine(parts, options, notes)
    meter.report(1.0, "Done")
    return results


def _read_files(source: object, options: Options, meter: Meter, notes: list[str]) -> list[ScoredRows | Log]:
    files = find_sources(source, notes)
    total = sum(file.size for file in files) or 1
    contents: list[ScoredRows | Log] = []
    passed_over, done = [], 0.0
    for file in files:
        share = READING_SHARE * file.size / total
        advance = meter.span(done, share, f"Reading {file.name}")
        advance(0.0)
        try:
            contents += read_file(file, options, advance)
        except NotResults as error:
            if not file.found_in_folder and not isinstance(error, Companion):
                raise InputError(str(error)) from None
            passed_over.append(error)
        done += share
    if not contents:
        raise InputError(str(passed_over[0]))
    notes += [f"Left out a file: {error}" for error in passed_over if not isinstance(error, Companion)]
    return contents
