"""Prompt templates or judges: in a column each, or hidden among the runs."""

from __future__ import annotations

from planner._errors import InputError
from planner._wording.reading import designs as say

from .. import names
from ..column import count_groups
from ..layout import Layout, named_columns
from ..options import COLUMNS, Options
from ..table import Table
from .candidates import Candidates
from .evidence import scores_in


def find_named_columns(table: Table, layout: Layout, options: Options) -> None:
    if options.prompt_column == COLUMNS and COLUMNS not in table.columns and options.score_column:
        layout.roles["score"] = named_columns(
            "score_column", options, table.headers, table.files[0], several=True
        )
        layout.across = "prompt"


def find_columns(table: Table, layout: Layout, options: Options) -> None:
    columns = Candidates(table, layout, options)
    if len(found := columns.comparable(list(columns.values))) < 2:
        raise InputError(say.no_prompt_columns(table.files))
    columns.take(found, "prompt")


def warn_of_prompts_as_runs(table: Table, layout: Layout) -> None:
    """A template is shared by many items, and differs among one system's rows for an item."""
    if not layout.is_open("prompt") or layout.across == "prompt":
        return
    if layout.across == "run" or not (
        suspects := list(filter(names.could_name_prompt, [*layout["run"], *layout.spare(table)]))
    ):
        return
    if (item := layout.labels(table, "item")) is None:
        return
    keys = item, layout.systems(table), layout.labels(table, "stratum")
    for header in suspects:
        column = table[header]
        if names.is_metric(header) or (len(scores_in(table, header)) and not names.could_name_system(header)):
            continue  # A judge's scores, not its name.
        is_shared = 1 < len(column.labels) <= count_groups(item, column) / 2
        if is_shared and count_groups(*keys, column) > 1.5 * count_groups(*keys):
            table.notes.append(say.prompts_read_as_runs(header, header in layout["run"]))
            return
