"""From the scored rows of every file to one row for each system and item."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from planner._errors import InputError
from planner._wording.numbers import counted

from .clusters import item_clusters
from .column import Codes, Column, Floats, group_rows, one_row_each
from .identity import merge_spellings, run_number_warning, split_run_numbers, without_duplicates
from .options import Options, flag
from .results import Results
from .scored_rows import ScoredRows, stack
from .systems import keep_systems, separate_namesakes, short_names
from .wording import WARNING, joined, listing


def combine(parts: list[ScoredRows], options: Options, notes: list[str]) -> Results:
    """`notes` holds what is already known about the files as a whole."""
    scored = [part.keep(~np.isnan(part.score)) for part in _named_after_files(parts)]
    scored = [without_duplicates(part) for part in scored if len(part.score)]
    file_notes = _grouped((note, part.file) for part in parts for note in part.notes)
    notes[:0] = [
        f"{joined(files, 3)}: {note}" if len(parts) > 1 else note for note, files in file_notes.items()
    ]
    if not scored:
        where = f"in {joined(dict.fromkeys(part.file for part in parts), 3)}" if parts else "to read"
        raise InputError(
            " ".join([f"There are no scores {where}.", *notes, "Use results that have been scored."])
        )
    with_scores = {model for part in scored for model in part.model.labels}
    named = dict.fromkeys(model for part in _named_after_files(parts) for model in part.model.labels)
    if unscored := [model for model in named if model not in with_scores]:
        notes.append(f"Left out the systems that have no scores: {listing(unscored)}.")

    rows = merge_spellings(stack(separate_namesakes(scored, notes)), notes)
    if options.systems:
        rows = keep_systems(rows, options.systems, notes)
    if options.run_separator:
        rows = split_run_numbers(rows, options.run_separator)
    elif warning := run_number_warning(rows.item):
        notes.append(warning)
    cluster = item_clusters(rows.item, rows.cluster, notes)
    graded = _is_graded(rows)
    scores = _summarise(rows, cluster, graded)
    _note_unshared_items(scores, notes)
    notes.sort(key=lambda note: not note.startswith(WARNING))
    described = _grouped((part.description, part.file) for part in parts)
    sources = tuple(f"Read {joined(files, 3)} as {description}." for description, files in described.items())
    return Results(scores, tuple(rows.model.labels), graded, cluster is not None, tuple(notes), sources)


def _named_after_files(parts: list[ScoredRows]) -> list[ScoredRows]:
    """A reader that finds no name for the system gives the file's, which is shortened here."""
    nameless = [part.file for part in parts if list(part.model.labels) == [part.file]]
    short = short_names(nameless)
    return [replace(p, model=p.model.renamed([short[p.file]])) if p.file in short else p for p in parts]


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    files = defaultdict(list)
    for text, file in dict.fromkeys(pairs):
        files[text].append(file)
    return files


def _is_graded(rows: ScoredRows) -> bool:
    single_runs = rows.score if rows.attempts is None else rows.score[rows.attempts == 1]
    return bool(((single_runs != 0) & (single_runs != 1)).any())


def _summarise(rows: ScoredRows, cluster: Column | None, graded: bool) -> pd.DataFrame:
    groups, count = group_rows(rows.model, rows.item)
    first = one_row_each(groups, count)
    attempts = np.ones(len(groups)) if rows.attempts is None else rows.attempts
    runs = _sums(groups, attempts)
    if graded:
        mean, sum_squares = _graded_moments(rows.score, attempts, groups, first, runs)
    else:
        passes = _sums(groups, rows.score)
        mean = passes / runs
        sum_squares = passes * (1 - mean)
    item_codes = rows.item.codes[first]
    items = _categorical(item_codes, rows.item)
    return pd.DataFrame(
        {
            "model": _categorical(rows.model.codes[first], rows.model),
            "item": items,
            "cluster": items.copy() if cluster is None else _categorical(cluster.codes[item_codes], cluster),
            "runs": runs.astype(np.int64),
            "mean": mean,
            "sum_squares": sum_squares,
        },
        copy=False,
    )


def _graded_moments(
    totals: Floats, attempts: Floats, groups: Codes, first: Codes, runs: Floats
) -> tuple[Floats, Floats]:
    row_mean = totals / attempts
    # Measured from each item's first score, so that equal runs have exactly no spread.
    offsets = row_mean - row_mean[first][groups]
    shift = _sums(groups, offsets * attempts) / runs
    within_counts = np.where(attempts > 1, totals * (1 - row_mean), 0.0)
    return row_mean[first] + shift, _sums(groups, attempts * (offsets - shift[groups]) ** 2 + within_counts)


def _sums(groups: Codes, values: Floats) -> Floats:
    return np.asarray(np.bincount(groups, values), dtype=float)


def _categorical(codes: Codes, column: Column) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, categories=pd.Index(column.labels))


def _note_unshared_items(scores: pd.DataFrame, notes: list[str]) -> None:
    systems_per_item = np.bincount(scores["item"].cat.codes)
    systems = len(scores["model"].cat.categories)
    if systems > 1 and systems_per_item.max() == 1:
        notes.append(
            "No item has a score from more than one system, so nothing can be paired. If the systems ran the "
            f"same items, name the column that they share with {flag('item_column')}."
        )
    elif unshared := int(np.count_nonzero(systems_per_item < systems)):
        notes.append(
            f"Not every system has a score for {unshared:,} of the {counted(len(systems_per_item), 'item')}. "
            "Each pair of systems is compared on the items that both have."
        )
