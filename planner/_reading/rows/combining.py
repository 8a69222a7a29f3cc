"""From the long rows of every file to `Results`."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import account
from planner._wording.reading import options as asked
from planner._wording.reading import tables as say

from ..formats.declaration import Companion
from ..question import Question
from ..reading import Reading
from ..results import Results
from . import identity, systems
from .clusters import item_clusters
from .costs import mean_costs
from .long import Rows, stack
from .summary import is_graded, summarise
from .totals import without_totals

MOST_LEFT_OUT = 10


def combine(parts: list[Rows], reading: Reading) -> Results:
    options, notes = reading.options, reading.notes
    if not parts and reading.passed_over:
        raise min(
            reading.passed_over, key=lambda e: (not isinstance(e, Question), not isinstance(e, Companion))
        )
    several_files = len({file for files, _ in reading.sources for file in files}) > 1
    about_files = _grouped(reading.file_notes)
    notes[:0] = [account.in_files(files, note) if several_files else note for files, note in about_files]
    left_out = [error for error in reading.passed_over if not isinstance(error, Companion)]
    notes += [
        account.file_left_out(getattr(error, "about", error.finding)) for error in left_out[:MOST_LEFT_OUT]
    ]
    notes += [account.more_left_out(len(left_out) - MOST_LEFT_OUT)] if left_out[MOST_LEFT_OUT:] else []
    if all(np.isnan(part.score).all() for part in parts):
        raise InputError(account.no_scores([file for part in parts for file in part.file.labels], notes))
    options.refuse_unused()
    if unused := [word or "blank" for word in options.meanings if f"={word}" not in options.obeyed]:
        notes.append(asked.words_not_found(unused))

    rows = _settled(stack(parts), reading)
    scored = rows.keep(~np.isnan(rows.score))
    if not len(scored.score):
        raise InputError(account.no_scores(list(rows.file.labels), notes))
    if unscored := [model for model in rows.model.labels if model not in set(scored.model.labels)]:
        notes.append(say.systems_without_scores(unscored))
    cluster = item_clusters(scored.item, scored.labels.get("cluster"), notes)
    graded = is_graded(scored)
    scores = summarise(scored, cluster, graded)
    _note_unshared_items(scores, notes)
    if rows.about.lower_is_better:
        notes.append(say.lower_is_better(rows.about.name))
    costs = mean_costs(rows, notes)
    distinct = {repr(note): note for note in notes}.values()
    findings = tuple(sorted(distinct, key=account.is_warning, reverse=True))
    sources = tuple(account.files_read(files, how) for files, how in _grouped(reading.sources))
    texts, models = tuple(map(str, findings)), tuple(scored.model.labels)
    return Results(
        scores,
        models,
        graded,
        cluster is not None,
        texts,
        sources,
        findings,
        tuple(reading.previews),
        rows,
        options.cluster_column is not None,
        costs,
    )


def _settled(rows: Rows, reading: Reading) -> Rows:
    """With each system, item and run under one name."""
    options, notes = reading.options, reading.notes
    rows = identity.pair_by_question(systems.name_after_files(rows, options), notes)
    rows = identity.merge_spellings(systems.separate_namesakes(rows, notes), notes)
    rows = systems.keep_systems(rows, options.systems, notes) if options.systems else rows
    rows = without_totals(rows, options.systems, notes)
    if options.run_separator:
        rows = identity.split_run_numbers(rows, options.run_separator)
    else:
        identity.note_run_numbers(rows.item, notes)
    return identity.without_duplicates(rows, options, notes)


def _grouped(findings: list[tuple[Sequence[str], Finding]]) -> list[tuple[list[str], Finding]]:
    """Each finding once, with all the files that it is about."""
    groups: dict[str, tuple[list[str], Finding]] = {}
    for files, finding in findings:
        groups.setdefault(repr(finding), ([], finding))[0].extend(files)
    return list(groups.values())


def _note_unshared_items(scores: pd.DataFrame, notes: list[Finding]) -> None:
    systems_per_item = np.bincount(scores["item"].cat.codes)
    count = len(scores["model"].cat.categories)
    if count > 1 and systems_per_item.max() == 1:
        notes.append(say.nothing_is_paired())
    elif unshared := int(np.count_nonzero(systems_per_item < count)):
        notes.append(say.some_items_unshared(unshared, len(systems_per_item)))
