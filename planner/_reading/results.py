"""Scores as they were read, and the account of how."""

from __future__ import annotations

from dataclasses import dataclass, field

import pandas as pd

from planner._wording.numbers import counted

from .wording import joined

MOST_SYSTEMS_SHOWN = 40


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
    _sources: tuple[str, ...] = field(default=())

    def __repr__(self) -> str:
        return f"<Results: {self._size()}>"

    def __str__(self) -> str:
        by_system = self.scores.groupby("model", observed=True)
        summary = by_system.agg(items=("runs", "size"), runs=("runs", "sum"), mean=("mean", "mean"))
        systems = [
            f"  {name}: {counted(items, 'item')}, {counted(runs, 'scored run')}, "
            + (f"mean {mean:.4g}" if self.graded else f"{mean:.1%} pass")
            for name, items, runs, mean in summary.head(MOST_SYSTEMS_SHOWN).itertuples()
        ]
        if len(summary) > MOST_SYSTEMS_SHOWN:
            systems.append(f"  and {len(summary) - MOST_SYSTEMS_SHOWN:,} more")
        kind = "graded" if self.graded else "pass/fail"
        notes = [f"Note: {note}" for note in self.notes]
        return "\n".join([*self._sources, f"Found {self._size()}. Scores are {kind}.", *systems, *notes])

    def _size(self) -> str:
        fewest, most = int(self.scores["runs"].min()), int(self.scores["runs"].max())
        runs = counted(most, "run") if fewest == most else f"{fewest:,} to {most:,} runs"
        clusters = counted(self.scores["cluster"].nunique(), "cluster") if self.clustered else "no clusters"
        items = counted(self.scores["item"].nunique(), "item")
        return joined([counted(len(self.models), "system"), items, f"{runs} per item", clusters])
