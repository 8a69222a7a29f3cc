"""Decide which rows are about the same system, item and run."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from dataclasses import replace

import numpy as np

from planner._errors import InputError
from planner._wording.numbers import counted

from .column import Column, group_rows, one_row_each
from .options import NO_COLUMN, flag
from .scored_rows import ScoredRows
from .wording import WARNING, listing

# Enough ids to see a pattern in.
SAMPLE_IDS = 2000


def merge_spellings(rows: ScoredRows, notes: list[str]) -> ScoredRows:
    """'GPT-4' and 'gpt-4' are one system, unless both have a score for the same run of an item."""
    rows = replace(rows, model=_merged(rows.model, [rows.item, rows.run], "system", notes))
    every_item_matches = group_rows(rows.model, rows.item)[1] == len(rows.model.labels) * len(
        rows.item.labels
    )
    if not every_item_matches:
        rows = replace(rows, item=_merged(rows.item, [rows.model, rows.run], "item", notes))
    if rows.cluster is not None:
        rows = replace(rows, cluster=_merged(rows.cluster, None, "cluster", notes))
    return rows


def _folded(label: str) -> str:
    """The same for labels that differ only in case, kind of space, Unicode form or a final point."""
    if not label.isascii():
        label = " ".join(unicodedata.normalize("NFKC", label).split())
    return label.casefold().removesuffix(".0").removesuffix(".")


def _merged(column: Column, context: list[Column | None] | None, noun: str, notes: list[str]) -> Column:
    folded = list(map(_folded, column.labels))
    if len(set(folded)) == len(folded):
        return column
    first: dict[str, str] = {}
    merged = column.renamed(
        [first.setdefault(key, label) for key, label in zip(folded, column.labels, strict=True)]
    )
    if context is not None and group_rows(merged, *context)[1] < group_rows(column, *context)[1]:
        return column
    pairs = [
        (label, first[key]) for key, label in zip(folded, column.labels, strict=True) if label != first[key]
    ]
    notes.append(
        f"Matched {counted(len(pairs), noun + ' name')} to another spelling, such as '{pairs[0][0]}' to "
        f"'{pairs[0][1]}'."
    )
    return merged


def split_run_numbers(rows: ScoredRows, separator: str) -> ScoredRows:
    suffix = re.compile(rf"(?<=.){re.escape(separator)}\d+$")
    items = [suffix.sub("", label) for label in rows.item.labels]
    if items == list(rows.item.labels):
        raise InputError(
            f"{flag('run_separator')} is '{separator}', but no id ends in that and a number. "
            f"The ids begin {listing(items[:3])}."
        )
    run = rows.item if rows.run is None else rows.item.joined(rows.run)
    return replace(rows, item=rows.item.renamed(items), run=run)


def run_number_warning(item: Column) -> str | None:
    """Ids such as 7, 7.1 and 7.2 are how pandas numbers repeats, but may be parts of a question."""
    ids = set(item.labels[:SAMPLE_IDS])
    matches = [
        match for label in item.labels[:SAMPLE_IDS] if (match := re.fullmatch(r"(.+)([.#_-])\d+", label))
    ]
    numbered = [match for match in matches if match[1] in ids]
    stems = Counter(match[1] for match in numbered)
    if len(stems) < 2 or len(numbered) + len(stems) < 0.9 * len(ids):
        return None
    stem, separator = numbered[0][1], numbered[0][2]
    example = [stem, *(match[0] for match in numbered if match[1] == stem)]
    return (
        f"{WARNING}: ids such as {listing(example, 4)} were read as different items, but look like runs "
        "of one item. If they are, every interval is too narrow and every plan too small: use "
        f"{flag('run_separator', separator)}."
    )


def without_duplicates(rows: ScoredRows) -> ScoredRows:
    """The same run twice is one result if the scores agree, and cannot be settled here if they do not."""
    if rows.run is None:
        repeats = len(rows.score) - group_rows(rows.model, rows.item)[1]
        if repeats:
            rows.notes.append(
                f"No column numbers the runs, so {counted(repeats, 'repeated row')} for the same system and "
                f"item counted as further runs. If they are different items, use {flag('item_column')}."
            )
        return rows
    groups, count = group_rows(rows.model, rows.item, rows.run)
    if count == len(groups):
        return rows
    first = one_row_each(groups, count)[groups]
    copies = (first != np.arange(len(groups))) & ~rows.run.equals("")
    if (conflicts := copies & (rows.score != rows.score[first])).any():
        row = conflicts.argmax()
        raise InputError(
            f"{rows.file} has different scores for run '{rows.run.at(row)}' of '{rows.model.at(row)}' on "
            f"item '{rows.item.at(row)}'. Delete the wrong row, name what tells the items apart with "
            f"{flag('item_column')}, or count every row as a run with {flag('run_column', NO_COLUMN)}."
        )
    if copies.any():
        rows.notes.append(
            f"Left out {counted(int(copies.sum()), 'duplicate')} of the same system, item and run."
        )
    return rows.keep(~copies)
