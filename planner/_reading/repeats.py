"""Work out what it means when a table has several rows for one system and item."""

from __future__ import annotations

import numpy as np

from planner._errors import InputError

from . import column_names as names
from .column import Column, group_rows
from .layout import Layout
from .options import NO_COLUMN, Options, flag
from .score_columns import looks_like_scores
from .table import Table


def explain_repeats(table: Table, layout: Layout, options: Options) -> None:
    """Extend the layout with a column that tells repeated rows apart, or ask what that column is."""
    if not layout["item"]:
        return
    keys = [layout.labels(table, role) for role in ("item", "model", "run")]
    groups, count = group_rows(*keys)
    if count == len(table):
        return
    spare = layout.spare(table)
    for header in [*layout["cluster"], *names.matching(spare, names.TASK)]:
        if header in table.cells.columns and _splits(table.column(header), keys, count):
            table.notes.append(
                f"The same ids occur under more than one '{header}', so they count as different items. If "
                f"they are runs of one item, use {flag('run_column', header)}."
            )
            layout.roles["item"] = [header, *layout["item"]]
            explain_repeats(table, layout, options)
            return
    if options.run_column is not None:
        return
    most_repeats = int(np.bincount(groups).max())
    for header in spare:
        column = table.column(header)
        # A setting that was varied has about as many values as an item has rows; a response has far more.
        is_setting = 1 < len(column.labels) <= most_repeats
        if is_setting and group_rows(*keys, column)[1] == len(table) and count <= 0.75 * len(table):
            _place_setting(table, layout, header)
            return


def _splits(column: Column, keys: list[Column | None], count: int) -> bool:
    named = column.where(bool)
    if named.all():
        return group_rows(*keys, column)[1] > count
    kept = [key.take(named) for key in keys if key is not None]
    return bool(named.any()) and group_rows(*kept, column.take(named))[1] > group_rows(*kept)[1]


def _place_setting(table: Table, layout: Layout, header: str) -> None:
    if names.matching([header], ("sample", "sampleid", "generation", "completionid", "try", "round", "runs")):
        layout.roles["run"] = [*layout["run"], header]
    elif not layout["model"] and layout.across != "model" and not looks_like_scores(table, header):
        layout.roles["model"] = [header]
        table.notes.append(
            f"Took '{header}' as the system. If it is not, use {flag('model_column', NO_COLUMN)}."
        )
    else:
        raise InputError(
            f"{table.file} has several rows for the same system and item, which differ in '{header}'. If "
            f"they are runs, use {flag('run_column', '+'.join([*layout['run'], header]))}; if different "
            f"systems, {flag('model_column', '+'.join([*layout['model'], header]))}; if different items, "
            f"{flag('item_column', '+'.join([header, *layout['item']]))}."
        )
