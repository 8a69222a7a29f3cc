"""Tell which column of a table plays which part."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from planner._errors import InputError

from . import column_names as names
from .column import Column
from .not_results import NotResults
from .options import FILE_COLUMN, NO_COLUMN, Options, find_name, flag, require_name
from .score_columns import filled_scores, looks_like_scores, system_columns
from .score_values import interpret
from .table import Table, unnamed
from .wording import listing

ROLE_OPTIONS = {
    "model": "model_column",
    "item": "item_column",
    "run": "run_column",
    "cluster": "cluster_column",
    "score": "score_column",
    "attempts": "attempts_column",
}
RUN_HEADER = re.compile(r"(run|epoch|trial|attempt|seed|repeat|rep|sample|score)\d+")


@dataclass
class Layout:
    """The headers that play each part. With several `score` columns, `across` says what they stand for."""

    roles: dict[str, list[str]] = field(default_factory=dict)
    across: str = ""

    def __getitem__(self, role: str) -> list[str]:
        return self.roles.get(role, [])

    def is_open(self, role: str) -> bool:
        return role not in self.roles

    def spare(self, table: Table) -> list[str]:
        used = {header for headers in self.roles.values() for header in headers}
        return [header for header in table.headers if header not in used]

    def labels(self, table: Table, role: str) -> Column | None:
        joined = None
        for header in self[role]:
            is_real = header in table.cells.columns
            column = table.column(header) if is_real else Column.constant(table.file, len(table))
            joined = column if joined is None else joined.joined(column)
        return joined


def find_layout(table: Table, options: Options) -> Layout:
    layout = Layout()
    for role, option in ROLE_OPTIONS.items():
        if (wanted := getattr(options, option)) is not None:
            layout.roles[role] = _named_columns(table, option, wanted)
    for role, known in (
        ("model", names.MODEL),
        ("item", names.ITEM),
        ("run", names.RUN),
        ("cluster", names.CLUSTER),
    ):
        _find_by_name(table, layout, role, known)
    if layout["run"] == [FILE_COLUMN]:
        layout.roles["run"] += names.matching(layout.spare(table), names.RUN)[:1]
    if not layout["score"]:
        _find_scores(table, layout, options)
    if not layout.across and layout.is_open("attempts"):
        _find_attempts(table, layout, options)
    if layout.is_open("item") and layout.across != "item":
        _guess_item(table, layout)
    return layout


def _named_columns(table: Table, option: str, wanted: str) -> list[str]:
    def find(name: str) -> str | None:
        alike = names.matching(table.headers, (names.plain(name),)) if names.plain(name) else []
        return find_name(name, table.headers) or next(iter(alike), None)

    if whole := find_name(wanted, table.headers):
        return [whole]
    place = f"the columns of {table.file}"
    if option == "score_column":
        return [find(wanted) or require_name(option, wanted, table.headers, place)]
    if wanted.casefold() == NO_COLUMN:
        return []
    parts = [part.strip() for part in wanted.split("+")]
    return [
        find(p) or (p if p == FILE_COLUMN else require_name(option, p, table.headers, place)) for p in parts
    ]


def _find_by_name(table: Table, layout: Layout, role: str, known: Sequence[str]) -> None:
    if not layout.is_open(role):
        return
    found = names.matching(layout.spare(table), known)
    if role == "item" and len(found) > 1:
        found.sort(key=lambda header: _is_poor_item(table, layout, header, found))
    for header in found:
        column = table.column(header)
        if column.is_blank or (role == "model" and _is_system_itself(table, header)):
            continue
        layout.roles[role] = [header]
        if role == "cluster" and not names.plain(header).startswith("cluster"):
            table.notes.append(
                f"Took '{header}' as the cluster. If it is not, use {flag('cluster_column', NO_COLUMN)}."
            )
        return


def _is_poor_item(table: Table, layout: Layout, header: str, rivals: list[str]) -> bool:
    """A row number cannot pair the systems, and a 'task' that holds many questions is not one item."""
    distinct = len(table.column(header).labels)
    model = layout.labels(table, "model")
    if model is not None and len(model.labels) > 1 and distinct == len(table):
        return True
    is_broad = distinct == 1 or names.plain(header) in ("task", "test")
    return is_broad and any(len(table.column(rival).labels) > distinct for rival in rivals)


def _is_system_itself(table: Table, header: str) -> bool:
    """In the wide table item,baseline,candidate the column 'candidate' holds scores, not names."""
    return looks_like_scores(table, header) and not names.matching(table.headers, names.SCORE)


def _find_scores(table: Table, layout: Layout, options: Options) -> None:
    spare = layout.spare(table)
    if not layout["model"] and options.systems and all(find_name(name, spare) for name in options.systems):
        layout.roles["score"] = [require_name("systems", name, spare, table.file) for name in options.systems]
        layout.across = "model"
        return
    titled = names.matching(spare, names.SCORE)
    named = [header for header in titled if looks_like_scores(table, header, options.score_map)]
    if named and not layout["model"] and names.plain(named[0]) in names.VAGUE_SCORE:
        others = system_columns(table, [header for header in spare if header not in named], options.score_map)
        named = [] if len(others) > 1 else named
    # 'Score (A)' beside 'Score (B)' is a wide table.
    twins = [header for header in named if names.plain(header) == names.plain(named[0])]
    if named and (layout["model"] or len(twins) == 1) and not _is_summary(table, layout, named[0]):
        layout.roles["score"] = named[:1]
        if named[1:]:
            table.notes.append(
                f"Took '{named[0]}' as the score, not {listing(named[1:])}. Choose with "
                f"{flag('score_column')}."
            )
        return
    if titled and not named and (layout["model"] or names.plain(titled[0]) == "score"):
        layout.roles["score"] = titled[:1]  # Reading it will say which of its words are not known.
        return
    if not layout["item"] and layout.is_open("item") and not layout["model"]:
        _guess_item(table, layout)
    _find_untitled_scores(table, layout, options)


def _is_summary(table: Table, layout: Layout, header: str) -> bool:
    """Whether a column such as 'accuracy' only averages or adds up the others of a wide table."""
    others = [h for h in layout.spare(table) if h != header and looks_like_scores(table, h)]
    if len(others) < 2 or (layout["model"] and layout["item"]):
        return False
    own, rest = filled_scores(table, header), sum(filled_scores(table, other) for other in others)
    return len(np.unique(own)) > 2 and any(
        np.allclose(own * n, rest, atol=0.006 * n) for n in (1, len(others))
    )


def _find_untitled_scores(table: Table, layout: Layout, options: Options) -> None:
    spare = layout.spare(table)
    spare = [
        h for h in spare if h not in names.matching(spare, names.SCORE) or not _is_summary(table, layout, h)
    ]
    found = system_columns(table, spare, options.score_map)
    if not found:
        raise NotResults(
            f"{table.file} has no column of scores among {listing(table.headers, 12)}. Scores are numbers or "
            f"words such as pass and fail. Name the column with {flag('score_column')}, and explain other "
            f"words with {flag('score_map')}."
        )
    layout.roles["score"] = found
    if len(found) == 1:
        table.notes.append(f"Took '{found[0]}' as the score. If it is not, use {flag('score_column')}.")
    elif all(RUN_HEADER.fullmatch(names.plain(header)) for header in found) and layout["model"]:
        layout.across = "run"
    elif sum(names.words(header)[-1:] in (["runs"], ["attempts"], ["trials"]) for header in found) > 1:
        raise InputError(
            f"{table.file} seems to have columns of passes and runs for each system: {listing(found)}. Save "
            f"it with the columns model, item, passes and runs, or name the scores with {flag('systems')}."
        )
    elif not layout["model"]:
        layout.across = "model"
    elif not layout["item"]:
        layout.across = "item"
    else:
        raise InputError(
            f"{table.file} has several columns that could be the score: {listing(found)}. "
            f"Name one with {flag('score_column')}."
        )


def _find_attempts(table: Table, layout: Layout, options: Options) -> None:
    header = layout["score"][0]
    is_count = names.plain(header) in names.PASSES
    # 'correct' is a count only if it goes past 1: beside 0 and 1, 'attempts' may well be retries.
    could_be_count = names.plain(header) in ("correct", "passed", "pass", "success", "solved")
    values = filled_scores(table, header) if is_count or could_be_count else np.zeros(0)
    exceeds_one = values.max(initial=0) > 1 and bool((values % 1 == 0).all())
    found = names.matching(layout.spare(table), names.ATTEMPTS)
    if found and (is_count or (could_be_count and exceeds_one)):
        layout.roles["attempts"] = found[:1]
    elif is_count and exceeds_one and options.score_column is None:
        raise InputError(
            f"'{header}' in {table.file} counts passes, but no column says out of how many runs. Name it "
            f"with {flag('attempts_column')}, or read the counts as graded scores with "
            f"{flag('score_column', header)}."
        )
    elif found:
        table.notes.append(
            f"Each row counts as one run. If '{header}' sums up several, use "
            f"{flag('attempts_column', found[0])}."
        )


def _guess_item(table: Table, layout: Layout) -> None:
    """With no familiar name to go by, take a column whose name ends in 'id', or one that reads like ids."""
    spare = [header for header in layout.spare(table) if not table.column(header).is_blank]
    model = layout.labels(table, "model")
    # An exported row index is distinct on every row, so in a long table it cannot pair the systems.
    if model is not None and len(model.labels) > 1:
        spare = [header for header in spare if len(table.column(header).labels) < len(table)]
    by_name = [header for header in spare if names.words(header)[-1:] in (["id"], ["no"], ["name"])]
    candidates = by_name or [header for header in spare if _reads_like_ids(table, header)]
    if candidates:
        best = max(candidates, key=lambda header: len(table.column(header).labels))
        layout.roles["item"] = [best]
        table.notes.append(f"Took '{best}' as the item. If it is not, use {flag('item_column')}.")
    elif model is not None and len(model.labels) > 1:
        # One row for each system is a summary, which a folder may well hold beside the results.
        error = NotResults if len(model.labels) == len(table) else InputError
        raise error(
            f"{table.file} has no column that names the item, among {listing(table.headers, 12)}. Name it "
            f"with {flag('item_column')}, or use {flag('item_column', NO_COLUMN)} if every system's rows "
            "list the same items in the same order. Totals for each system are not enough: a score for "
            "each item is needed."
        )


def _reads_like_ids(table: Table, header: str) -> bool:
    column = table.column(header)
    if not looks_like_scores(table, header):
        return len(column.labels) > min(len(table) / 2, 10) or header == table.headers[0]
    values = interpret(column).values
    values = values[~np.isnan(values)]
    counts_up = len(values) > 2 and bool((np.diff(values) == 1).all())
    all_different = len(column.labels) == len(table) > 2 and bool((values % 1 == 0).all())
    is_edge = header in (table.headers[0], table.headers[-1])
    return header == unnamed(0) or (counts_up and (all_different or len(values) > 10) and is_edge)
