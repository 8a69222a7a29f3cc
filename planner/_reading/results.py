"""Scores as they were read, and the account of how."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from planner._wording.finding import Finding
from planner._wording.names import KEYWORDS, Names
from planner._wording.reading import account as say
from planner._wording.reading import designs, votes

from .column import Column
from .preview import Preview
from .rows.long import Rows, Score
from .rows.matching import matched, numbers_in


@dataclass(frozen=True, eq=False)
class Design:
    """What only some files hold."""

    # The stratum and the difficulty, with a row for each item.
    item_labels: dict[str, Column]
    # The systems whose predictions are numbers, not labels.
    numeric: tuple[str, ...]
    by_prompt: pd.DataFrame | None = None
    judged: pd.DataFrame | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Results:
    """Per-item scores of one or more systems. `print(results)` says how they were read.

    Attributes:
        scores: A row for each system and item that has a score, with the columns `model`, `item` and
            `cluster` (categorical), `runs` (how many were scored), `mean` (over those runs) and
            `sum_squares` (of the runs' deviations from that mean). An item with no cluster is its own.
            With prompts, `mean` is over the prompts. With a judge, these are the people's scores. With
            votes, each vote is an item, in which its two systems score 1 and 0, or 0.5 each.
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
    _design: Design

    def __repr__(self) -> str:
        return f"<Results: {_size(self)}>"

    def __str__(self) -> str:
        return account_of(self, KEYWORDS)


def account_of(results: Results, names: Names, with_notes: bool = True) -> str:
    notes = results._findings if with_notes else ()
    return say.account(results._sources, _size(results), _about(results), _systems(results), notes).text(
        names
    )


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


def item_labels_of(results: Results, role: str) -> pd.Categorical | None:
    """The "stratum" or "difficulty" of each of the items' categories. A difficulty may be NaN."""
    if (column := results._design.item_labels.get(role)) is None:
        return None
    return column.categorical().remove_categories([""] * ("" in column.labels))


def prompt_scores_of(results: Results) -> pd.DataFrame | None:
    """Like `results.scores`, with a row for each system, item and `prompt`."""
    return results._design.by_prompt


def judge_scores_of(results: Results) -> pd.DataFrame | None:
    """Like `results.scores`, with the judge's scores."""
    return results._design.judged


def predictions_of(results: Results) -> pd.DataFrame | None:
    """A row for each prediction: `model`, `item`, `cluster`, `truth`, `prediction` and `number`."""
    if "truth" not in results._rows.labels:
        return None
    rows, scores = results._rows, results.scores
    said, right = matched(rows.labels["prediction"], rows.labels["truth"])
    both = Column(np.append(right.codes, said.codes), said.labels)
    kept = rows.has_score
    right_labels, said_labels = np.split(np.arange(2 * kept.sum()), 2)
    labels, scored = both.take(np.tile(kept, 2)).categorical(), rows.keep(kept)
    clusters = scores.drop_duplicates("item").sort_values("item")["cluster"].array
    return pd.DataFrame(
        {
            "model": scored.model.categorical(),
            "item": scored.item.categorical(),
            "cluster": clusters[scored.item.codes],
            "truth": labels[right_labels],
            "prediction": labels[said_labels],
            "number": numbers_in(rows.labels["prediction"])[kept],
        }
    )


def systems_with_numbers(results: Results) -> tuple[str, ...]:
    """Those whose predictions are numbers, such as probabilities. Their scores are these, not accuracy."""
    return results._design.numeric


def votes_of(results: Results) -> pd.DataFrame | None:
    """A row for each vote: `model_a`, `model_b`, `share` (model_a's) and `cluster` (as a number)."""
    if not results._rows.are_votes:
        return None
    rows = results._rows
    first, second = (np.flatnonzero(rows.labels["side"].equals(side)) for side in "ab")
    clusters = np.empty(len(first), dtype=np.intp)
    clusters[results.scores["item"].cat.codes] = results.scores["cluster"].cat.codes
    models = rows.model.categorical()
    return pd.DataFrame(
        {
            "model_a": models[first],
            "model_b": models[second],
            "share": rows.score[first],
            "cluster": clusters[rows.item.codes[first]],
        }
    )


def _size(results: Results) -> Finding:
    by_prompt, scores = results._design.by_prompt, results.scores
    items = len(scores["item"].cat.categories)
    clusters = len(scores["cluster"].cat.categories) if results.clustered else 0
    if results._rows.are_votes:
        return votes.size_of_votes(len(results.models), items, clusters)
    runs = (scores if by_prompt is None else by_prompt)["runs"]
    return say.size(
        len(results.models), items, int(runs.min()), int(runs.max()), clusters, by_prompt is not None
    )


def _about(results: Results) -> list[Finding]:
    design, kind = results._design, say.kind_of_scores(results.graded, score_of(results).seems_bad)
    found = [] if design.numeric or results._rows.are_votes else [kind]
    for role, column in design.item_labels.items():
        sizes = np.bincount(column.codes).tolist()
        found.append(designs.groups(role, dict(zip(column.labels, sizes, strict=True))))
    if design.by_prompt is not None:
        found.append(designs.prompts(list(design.by_prompt["prompt"].cat.categories)))
    return found


def _systems(results: Results) -> list[Finding]:
    design, found, score = results._design, [], score_of(results)
    bad = score.name if score.seems_bad else ""
    for model, own in results.scores.groupby("model", observed=True):
        name, means = str(model), own["mean"]
        if results._rows.are_votes:
            found.append(votes.record(name, *(int((means == share).sum()) for share in (1, 0.5, 0))))
        elif design.judged is not None:
            judged = design.judged["mean"][design.judged["model"] == name]
            found.append(designs.judged_system(name, len(own), means.mean(), len(judged), judged.mean()))
        elif name in design.numeric:
            found.append(designs.numeric_system(name, len(own), means.mean()))
        else:
            graded = results.graded and not design.numeric
            found.append(say.system(name, len(own), own["runs"].sum(), means.mean(), graded, bad))
    return found
