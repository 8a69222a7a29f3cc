"""From logs to scored rows, with one choice of scorer, filter and metric for every system."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from planner._errors import InputError
from planner._wording.numbers import counted

from .choices import choose_one, choose_tasks
from .column import Column, cell_text
from .log import Log, Measure, Sample, field_names
from .options import Options, flag, require_name
from .score_values import read_scores
from .scored_rows import ScoredRows
from .wording import WARNING, joined, listing


def log_scores(logs: list[Log], options: Options, notes: list[str]) -> list[ScoredRows]:
    logs = _usable(logs, notes)
    if not logs:
        return []
    for option in ("score_column", "attempts_column", "sheet", "scorer", "filter"):
        if getattr(options, option) and all(option != log.group_option for log in logs):
            notes.append(f"{flag(option)} had no effect on {logs[0].format} output. Try {flag('metric')}.")
    tasks = list(dict.fromkeys(log.task for log in logs))
    kept = choose_tasks(options.task, tasks, "the logs", notes) if options.task else set(tasks)
    logs = [log for log in logs if log.task in kept]
    measures = _choose_measures(logs, options, notes)
    logs = [log for log in logs if log.task in measures]
    _check_fields(logs, options)
    parts = [_rows(log, measures[log.task], options, len(measures) > 1) for log in logs]
    if len(measures) > 1:
        _check_pooling(parts, measures, notes)
    if options.item_column is None:
        _note_changed_items(logs, notes)
    return parts


def _usable(logs: list[Log], notes: list[str]) -> list[Log]:
    usable = []
    for log in logs:
        attempts = [other for other in logs if log.attempt_id and other.attempt_id == log.attempt_id]
        best = max(attempts, key=lambda other: (other.finished, len(other.samples)), default=log)
        if not log.finished and best is not log and (best.finished or len(best.samples) > len(log.samples)):
            notes.append(f"Left out {log.file}, which did not finish and was retried in {best.file}.")
        elif not log.samples:
            notes.append(f"Left out {log.file}, which has no samples.")
        elif not any(sample.scores for sample in log.samples):
            problems = listing(dict.fromkeys(sample.problem for sample in log.samples))
            notes.append(
                f"Left out {log.file}: none of its {counted(len(log.samples), 'sample')} has a score "
                f"({problems})."
            )
        else:
            usable.append(log)
    return usable


def _choose_measures(logs: list[Log], options: Options, notes: list[str]) -> dict[str, Measure]:
    """A measure for each task that has what was asked for, preferring one that most logs share."""
    offered = [(log, dict.fromkeys(m for sample in log.samples for m in sample.scores)) for log in logs]
    popularity = Counter(measure for _, measures in offered for measure in measures)
    ranked = [measure for measure, _ in popularity.most_common()]
    option = logs[0].group_option
    for half, name in enumerate((option, "metric")):
        if (wanted := getattr(options, name)) is not None:
            found = choose_one(name, wanted, list(dict.fromkeys(m[half] for m in ranked)), "the logs", notes)
            # A task that has no filters is not at odds with the one asked for.
            fitting = (found, "none") if name == "filter" else (found,)
            ranked = sorted((m for m in ranked if m[half] in fitting), key=lambda m: m[half] != found)
    chosen: dict[str, Measure] = {}
    passed_over: list[str] = []
    tasks = dict.fromkeys(log.task for log in logs)
    for task in tasks:
        own = [m for m in ranked if any(m in measures for log, measures in offered if log.task == task)]
        if own:
            group = choose_one(option, None, list(dict.fromkeys(g for g, _ in own)), task, passed_over)
            metric = choose_one("metric", None, [m for g, m in own if g == group], task, passed_over)
            chosen[task] = (group, metric)
    notes += dict.fromkeys(passed_over)
    if lacking := [task for task in tasks if task not in chosen]:
        notes.append(f"Left out the tasks that lack the {option} or metric asked for: {listing(lacking)}.")
    return chosen


def _check_fields(logs: list[Log], options: Options) -> None:
    for option in ("model_column", "item_column", "run_column", "cluster_column"):
        for name in field_names(getattr(options, option)):
            if not any(name in sample.fields for log in logs for sample in log.samples):
                known = list(dict.fromkeys(field for log in logs for field in log.field_names))
                require_name(option, name, known, "the samples' metadata, doc or vars fields")


def _rows(log: Log, measure: Measure, options: Options, several_tasks: bool) -> ScoredRows:
    samples = log.samples

    def named(option: str) -> Column | None:
        column = None
        for name in field_names(getattr(options, option)):
            part = Column.of([sample.fields.get(name) for sample in samples])
            column = part if column is None else column.joined(part)
        if column is not None and option in ("model_column", "item_column") and "" in column.labels:
            raise InputError(
                f"Some samples of {log.file} lack the field named by {flag(option)}. Name another."
            )
        return column

    item = named("item_column") or Column.of([sample.item for sample in samples])
    run = Column.of([sample.run for sample in samples])
    cells = Column.of([_cell(sample, measure) for sample in samples])
    used = [
        f"{noun} '{name}'" for noun, name in zip((log.group_option, "metric"), measure, strict=True) if name
    ]
    if options.cluster_column and field_names(options.cluster_column):
        used.append(f"cluster from '{options.cluster_column}'")
    rows = ScoredRows(
        file=log.file,
        description=f"{log.format}; {', '.join(used)}",
        model=named("model_column") or Column.of([sample.model for sample in samples]),
        item=Column.constant(log.task, len(samples)).joined(item) if several_tasks else item,
        score=read_scores(cells, options.score_map, log.file, log.notes, other="metric"),
        # Samples that a field puts under one item are all runs of it, whatever their epochs.
        run=run.joined(Column.of([sample.item for sample in samples])) if options.item_column else run,
        cluster=named("cluster_column"),
        origin=log.origin,
        notes=log.notes,
    )
    extra_run = named("run_column")
    return rows if extra_run is None else replace(rows, run=extra_run.joined(rows.run or run))


def _cell(sample: Sample, measure: Measure) -> str:
    return cell_text(sample.scores.get(measure)) or sample.problem


def _check_pooling(parts: list[ScoredRows], measures: dict[str, Measure], notes: list[str]) -> None:
    scores = np.concatenate([part.score for part in parts])
    is_pass_fail = np.isin(scores[~np.isnan(scores)], (0, 1)).all()
    names = {task: metric or group for task, (group, metric) in measures.items()}
    if len(set(names.values())) > 1 and not is_pass_fail:
        kinds = joined(f"'{name}' for '{task}'" for task, name in names.items())
        raise InputError(
            f"The tasks are scored in different ways ({kinds}), so their scores cannot be pooled. "
            f"Choose with {flag('task')} or {flag('metric')}."
        )
    notes.append(
        f"Pooled {counted(len(measures), 'task')}, with every item weighing the same: {listing(measures)}. "
        f"Choose with {flag('task')}, or make them the clusters with {flag('cluster_column', 'task')}."
    )


def _note_changed_items(logs: list[Log], notes: list[str]) -> None:
    first: dict[tuple[str, str], str] = {}
    changed = dict.fromkeys(
        sample.item
        for log in logs
        for sample in log.samples
        if sample.fingerprint
        and first.setdefault((log.task, sample.item), sample.fingerprint) != sample.fingerprint
    )
    if changed:
        notes.append(
            f"{WARNING}: the question differs between files for the ids {listing(changed)}. If the data "
            f"was shuffled or changed, these are not pairs: name a stable id with {flag('item_column')}.",
        )
