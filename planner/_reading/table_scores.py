"""From a table, long, wide or of counts, to its scored rows."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from planner._errors import InputError
from planner._wording.numbers import counted

from . import column_names as names
from .choices import choose_one, choose_tasks
from .column import Column, Floats
from .extra_rows import without_extra_rows, without_footer
from .layout import Layout, find_layout
from .not_results import NotResults
from .options import Options, flag
from .repeats import explain_repeats
from .score_columns import SAMPLE_ROWS
from .score_values import interpret, read_scores
from .scored_rows import ScoredRows
from .table import Table
from .wording import listing

SHAPES = {
    "": "a row for each score",
    "model": "a column for each system",
    "run": "a column for each run",
    "item": "a column for each item",
}


def table_scores(table: Table, options: Options) -> ScoredRows:
    table = _with_rows(without_footer(table))
    layout = find_layout(table, options)
    table = _with_rows(without_extra_rows(table, layout["model"] + layout["item"], layout["score"]))
    table = _chosen_rows(table, layout, options)
    _fill_merged_cells(table, layout)
    table = _with_rows(_without_nameless_rows(table, layout))
    explain_repeats(table, layout, options)
    _note_unused_columns(table, layout)

    headers = layout["score"]
    labels = {role: layout.labels(table, role) for role in ("model", "item", "run", "cluster")}
    model = labels["model"] or Column.constant(table.system or table.file, len(table))
    item = labels["item"] or _row_order(table, model, layout)
    labels |= {"model": model, "item": item}
    if layout.across:
        labels = {role: column and column.tiled(len(headers)) for role, column in labels.items()}
        titles = Column.of(headers)
        labels[layout.across] = Column(np.repeat(titles.codes, len(table)), titles.labels)
    cells = Column.stacked([table.column(header) for header in headers])
    place = table.file if layout.across else f"the column '{headers[0]}' of {table.file}"
    rows = ScoredRows(
        file=table.file,
        description=_describe(table, layout),
        model=labels["model"] or model,
        item=labels["item"] or item,
        score=read_scores(cells, options.score_map, place, table.notes),
        run=labels["run"],
        cluster=labels["cluster"],
        notes=table.notes,
    )
    return _as_counts(rows, table, layout) if layout["attempts"] else rows


def _with_rows(table: Table) -> Table:
    if not len(table) or not table.headers:
        raise NotResults(f"{table.file} has no rows of results. It needs a header, then a row for each item.")
    return table


def _chosen_rows(table: Table, layout: Layout, options: Options) -> Table:
    """A table may hold several tasks, or a row for each metric, as a log does."""
    if options.task:
        found = names.matching(table.headers, names.TASK)
        if not found:
            raise InputError(f"{table.file} has no column of tasks, so leave out {flag('task')}.")
        tasks = table.column(found[0])
        kept = choose_tasks(options.task, list(tasks.labels), table.file, table.notes)
        table = table.keep(tasks.where(kept.__contains__))
    for option, known in (("scorer", names.SCORER), ("filter", names.FILTER), ("metric", names.METRIC)):
        wanted = getattr(options, option)
        if found := names.matching(layout.spare(table), known):
            column = table.column(found[0])
            layout.roles[option] = found[:1]
            chosen = choose_one(option, wanted, list(column.labels), table.file, table.notes)
            table = table.keep(column.equals(chosen))
        elif wanted is not None:
            table.notes.append(
                f"{flag(option)} had no effect: a table's scores go by {flag('score_column')}."
            )
    return table


def _fill_merged_cells(table: Table, layout: Layout) -> None:
    """A name written once above its block of rows, as merged cells and pivot tables leave it."""
    for header in layout["model"] + layout["item"]:
        if header not in table.cells.columns or not (blank := table.column(header).equals("")).any():
            continue
        column = table.column(header)
        if not blank[0] and blank.mean() >= 0.5 and np.count_nonzero(~blank) == len(column.labels) - 1:
            table.replace_column(
                header, column.take(np.maximum.accumulate(np.where(blank, 0, np.arange(len(table)))))
            )
            table.notes.append(f"Filled the blank cells of '{header}' from the name above them.")


def _without_nameless_rows(table: Table, layout: Layout) -> Table:
    for role, noun in (("item", "item"), ("model", "system")):
        column = layout.labels(table, role)
        if column is not None and (blank := column.equals("")).any():
            table.notes.append(
                f"Left out {counted(int(blank.sum()), 'row')} with no {noun}, the first at row "
                f"{table.row_number(int(blank.argmax()))}."
            )
            table = table.keep(~blank)
    return table


def _row_order(table: Table, model: Column, layout: Layout) -> Column:
    if layout.across != "item":
        table.notes.append(
            f"No column names the items, so they go by row order. To name one, use {flag('item_column')}."
        )
    run = layout.labels(table, "run")
    block = pd.Series((model if run is None else model.joined(run)).codes)
    return Column.of(block.groupby(block).cumcount() + 1)


def _note_unused_columns(table: Table, layout: Layout) -> None:
    spare = layout.spare(table)
    # A blank column matters only where it might have been a system.
    unused = [h for h in spare if layout.across or not Column.of(table.cells[h].head(SAMPLE_ROWS)).is_blank]
    if unused and layout.across == "model":
        table.notes.append(
            f"Left out columns that were not taken for systems: {listing(unused, 12)}. Name the systems with "
            f"{flag('systems')}, or a column that groups the items with {flag('cluster_column')}."
        )
    elif unused:
        table.notes.append(f"Columns not used: {listing(unused, 12)}.")


def _describe(table: Table, layout: Layout) -> str:
    shape = "passes out of runs" if layout["attempts"] else SHAPES[layout.across]
    nouns = {"model": "system", "item": "item", "run": "run", "cluster": "cluster"}
    if not layout.across:
        nouns |= {"score": "passes", "attempts": "runs"} if layout["attempts"] else {"score": "score"}
    used = ", ".join(f"{noun} from {listing(layout[role])}" for role, noun in nouns.items() if layout[role])
    return f"{table.format}, {shape}" + (f"; {used}" if used else "")


def _as_counts(rows: ScoredRows, table: Table, layout: Layout) -> ScoredRows:
    passes_header, attempts_header = layout["score"][0], layout["attempts"][0]
    if layout.across or attempts_header not in table.cells.columns:
        raise InputError(
            f"{flag('attempts_column')} needs a column of runs beside one {flag('score_column')}."
        )
    column = table.column(attempts_header)
    attempts: Floats = interpret(column).values[column.codes]
    passes = rows.score
    scored = ~np.isnan(passes)
    if (passes[scored] % 1 != 0).any() and (passes[scored] <= 1).all():
        whole = np.round(passes * attempts)
        # Rates are often rounded to two places.
        passes = np.where(np.abs(whole - passes * attempts) <= 0.0051 * attempts, whole, passes)
        table.notes.append(f"Read '{passes_header}' as the share of '{attempts_header}' that passed.")
    sound = (passes >= 0) & (passes <= attempts) & (passes % 1 == 0) & (attempts % 1 == 0) & (attempts < 1e12)
    if (wrong := scored & ~sound).any():
        row = int(wrong.argmax())
        raise InputError(
            f"Row {table.row_number(row)} of {table.file} has '{table.column(passes_header).at(row)}' "
            f"passes out of '{column.at(row)}' runs. Both must be whole numbers, with no more passes than "
            f"runs. Correct the row, or name other columns with {flag('score_column')} and "
            f"{flag('attempts_column')}."
        )
    if (never_run := scored & (attempts == 0)).any():
        table.notes.append(f"Left out {counted(int(never_run.sum()), 'row')} with no runs.")
    return replace(rows, score=np.where(never_run, np.nan, passes), attempts=attempts)
