"""The way in: `read_results`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence

import pandas as pd

from planner._errors import InputError
from planner._wording.reading import files as say

from .files.gathering import gather
from .formats.logs import log_rows
from .options import READ_OPTIONS, checked_options
from .plain.tables import table_rows
from .progress import READING_SHARE, Meter, Progress
from .reading import Reading
from .results import Results
from .rows.combining import combine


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
    score_map: str | Sequence[str] | Mapping[str, float | str | None] | None = None,
    truth_column: str | None = None,
    cost_column: str | None = None,
    stratum_column: str | None = None,
    prompt_column: str | None = None,
    difficulty_column: str | None = None,
    judge_column: str | None = None,
    progress: Progress | None = None,
) -> Results:
    """Read per-item scores from result files. Print the answer to see how they were read.

    Reads tables (CSV, TSV, Excel, Parquet, JSON, JSON Lines; long, wide, counts, or a file for each system),
    votes between pairs of systems, and the output of common evaluation tools. The options are needed only
    where a note or an error asks for one. A missing score is left out and reported, never counted as a fail.

    Args:
        source: A path, several paths, a folder or a DataFrame. It is never changed.
        model_column: The column that names the system. Join several with "+"; "file" is the file's name.
        item_column: The column, or log field, that names the item. "none" matches items by row order.
        score_column: The column of scores, or of passes in a table of counts.
        run_column: The column that numbers the runs. "file" makes each file a run.
        cluster_column: The column, or a log's metadata, doc or vars field, that groups items; or "none".
        attempts_column: In a table of counts, the column of runs that the passes are out of.
        scorer: Which scorer of an Inspect log to use. By default, the first.
        metric: Which metric to use. By default, the one that the tool reports first.
        filter: Which lm-evaluation-harness filter, or HELM split, to use. By default, the first.
        task: Which tasks to keep; "*" matches any text. By default, all of them.
        sheet: Which sheet of a workbook to read.
        systems: Which systems to keep, or which columns of a wide table are systems.
        run_separator: What parts an id from its run number: "." reads 7, 7.1 and 7.2 as one item.
        score_map: What words in the scores mean: ["good=1", "-1=missing"] or {"good": 1, "-1": "missing"}.
        truth_column: The column of right answers. A system's prediction scores 1 if it is the same.
            Predictions that are probabilities are kept as numbers, for AUC.
        cost_column: The column, or log field, that holds what each run cost.
        stratum_column: The column, or log field, that holds each item's stratum; or "task", or "file".
        prompt_column: The column, or log field, that names each score's prompt template or judge.
            With "columns", each column of scores is one.
        difficulty_column: The column, or log field, that says how hard each item was meant to be.
        judge_column: The column of a judge's scores; in a wide table, a pattern such as "*_judge".
            `score_column` is then the people's, blank where they gave none.
        progress: Called with the fraction done and a few words on what is being done.

    Raises:
        InputError: A file cannot be read, or can be read in several ways. The message gives the fix.
    """
    given = locals()
    reading = Reading(checked_options({name: given[name] for name in READ_OPTIONS}))
    meter = Meter(progress)
    try:
        tables, logs = gather(source, reading, meter)
        meter.report(READING_SHARE, "Matching systems, items and runs")
        results = combine([*table_rows(tables, reading), *log_rows(logs, reading)], reading)
    except InputError as error:
        vars(error)["_previews"] = tuple(reading.previews)
        raise
    except MemoryError:
        raise InputError(say.out_of_memory()) from None
    meter.report(1.0, "Done")
    return results
