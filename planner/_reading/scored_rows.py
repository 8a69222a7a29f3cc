"""What every reader hands over: one row for each score found in a file."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from .column import Column, Floats, Mask


@dataclass(frozen=True, eq=False)
class ScoredRows:
    """`score` is NaN where it is missing. With `attempts`, it is the number of passes among them."""

    file: str
    description: str
    model: Column
    item: Column
    score: Floats
    run: Column | None = None
    cluster: Column | None = None
    attempts: Floats | None = None
    # Shared by the files of one evaluation. Empty means the file itself.
    origin: str = ""
    notes: list[str] = field(default_factory=list)

    def keep(self, rows: Mask) -> ScoredRows:
        if rows.all():
            return self
        return replace(
            self,
            model=self.model.take(rows),
            item=self.item.take(rows),
            score=self.score[rows],
            run=None if self.run is None else self.run.take(rows),
            cluster=None if self.cluster is None else self.cluster.take(rows),
            attempts=None if self.attempts is None else self.attempts[rows],
        )


def stack(parts: list[ScoredRows]) -> ScoredRows:
    if len(parts) == 1:
        return parts[0]

    def labels(columns: list[Column | None]) -> Column | None:
        if all(column is None for column in columns):
            return None
        pairs = zip(columns, parts, strict=True)
        return Column.stacked([Column.constant("", len(p.score)) if c is None else c for c, p in pairs])

    attempts = None
    if any(part.attempts is not None for part in parts):
        attempts = np.concatenate(
            [np.ones(len(p.score)) if p.attempts is None else p.attempts for p in parts]
        )
    return ScoredRows(
        file="the files",
        description="",
        model=Column.stacked([part.model for part in parts]),
        item=Column.stacked([part.item for part in parts]),
        score=np.concatenate([part.score for part in parts]),
        run=labels([part.run for part in parts]),
        cluster=labels([part.cluster for part in parts]),
        attempts=attempts,
    )
