"""Scores as they were read, and the account of how."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner._wording.finding import Finding
from planner._wording.names import KEYWORDS, Names
from planner._wording.reading import account as say

from .preview import Preview
from .rows.long import Rows, Score


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Per-item scores of one or more systems. `print(results)` says how they were read.

    Attributes:
        scores: A row for each system and item that has a score, with the columns `model`, `item` and
            `cluster` (categorical), `runs` (how many were scored), `mean` (over those runs) and
            `sum_squares` (of the runs' deviations from that mean). An item with no cluster is its own.
        models: The systems, in the order first seen.
        graded: False if every run scored 0 or 1.
        clustered: True if some items share a cluster.
        notes: What was left out and why, and every guess that was made.
    """

    scores: pd.DataFrame
    models: tuple[str, ...]
    graded: bool
    clustered: bool
    notes: tuple[str, ...]
    _sources: tuple[Finding, ...]
    _findings: tuple[Finding, ...]
    _previews: tuple[Preview, ...]
    _rows: Rows
    _told_of_clusters: bool
    _costs: dict[str, float]

    def __repr__(self) -> str:
        return f"<Results: {_size(self)}>"

    def __str__(self) -> str:
        return account_of(self, KEYWORDS)


def account_of(results: Results, names: Names, with_notes: bool = True) -> str:
    by_system = results.scores.groupby("model", observed=True)
    summary = by_system.agg(items=("runs", "size"), runs=("runs", "sum"), mean=("mean", "mean"))
    systems = list(summary.itertuples(name=None))
    notes = results._findings if with_notes else ()
    return say.account(results._sources, _size(results), results.graded, systems, notes).text(names)


def notes_of(results: Results) -> tuple[Finding, ...]:
    return results._findings


def warnings_of(results: Results) -> list[Finding]:
    """The notes that cast doubt on any answer worked out from these results."""
    return [note for note in results._findings if say.is_warning(note)]


def was_told_of_clusters(results: Results) -> bool:
    """Whether the user named the cluster column, or said that there is none."""
    return results._told_of_clusters


def costs_in(results: Results) -> dict[str, float]:
    """Each system's mean cost per run; empty unless a column was named."""
    return dict(results._costs)


def score_of(results: Results) -> Score:
    return results._rows.about


def missing_of(results: Results) -> dict[str, int]:
    """For each system, how many of its rows have no score. An item that it has no row for is not counted."""
    rows = results._rows
    counts = np.bincount(rows.model.codes[np.isnan(rows.score)], minlength=len(rows.model.labels))
    return dict(zip(rows.model.labels, counts.tolist(), strict=True))


def long_rows_of(results: Results) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each score, NaN where it is missing; and, row for row, the files' other columns as text.

    The first has `file`, `model`, `item` and `score`, and where they apply `run`, `cluster`, `question`,
    `prediction`, `truth` and `attempts` (`score` then counts the passes among them).
    """
    rows = results._rows
    numbers = {"score": rows.score} | ({} if rows.attempts is None else {"attempts": rows.attempts})
    roles = pd.DataFrame({role: column.categorical() for role, column in rows.labels.items()} | numbers)
    tables = [
        pd.DataFrame({name: each.labels[each.codes] for name, each in columns.items()}, range(length))
        for length, columns in rows.others
    ]
    others = pd.concat(tables, ignore_index=True).iloc[rows.place].reset_index(drop=True)
    return roles, others.fillna("")


def _size(results: Results) -> Finding:
    scores = results.scores
    clusters = scores["cluster"].nunique() if results.clustered else 0
    runs = int(scores["runs"].min()), int(scores["runs"].max())
    return say.size(len(results.models), scores["item"].nunique(), *runs, clusters)
