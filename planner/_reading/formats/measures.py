"""One choice of scorer, filter and metric for each task, the same for every system."""

from __future__ import annotations

from collections import Counter

from planner._wording.reading import account
from planner._wording.reading import options as say

from ..column import Column
from ..options import Options, find_name, require_name
from ..question import Choice, Question
from ..reading import Reading
from .declaration import Log, Measure
from .versions import grouped


def header_of(measure: Measure) -> str:
    return "/".join(filter(None, measure))


def choose_measures(logs: list[Log], reading: Reading) -> dict[str, Measure]:
    """For each task that has what was asked for. Those that most logs share come first."""
    offered = {id(log): dict.fromkeys(m for sample in log.samples for m in sample.scores) for log in logs}
    popular = [m for m, _ in Counter(m for measures in offered.values() for m in measures).most_common()]
    ranked = _asked_for(popular, {log.group_option for log in logs}, reading.options)
    chosen: dict[str, Measure] = {}
    for own in grouped(logs, lambda log: log.task).values():
        first, has = own[0], [offered[id(log)] for log in own if offered[id(log)]]
        measures = [measure for measure in ranked if any(measure in each for each in has)]
        if not measures:
            reading.notes.append(say.task_lacks_measure(first.task))
            continue
        best = next((m for m in measures if all(m in each for each in has)), measures[0])
        if len(ranked) == len(popular) and not all(best in each for each in has):
            raise Question(say.logs_scored_differently(), _choices(own, measures))
        if first.rivals and len(ranked) > 1:
            rivals = [m for m in measures if m[0] == best[0] and first.rivals(m)] or measures
            scores = {tuple(s.scores.get(m) for log in own for s in log.samples): m for m in reversed(rivals)}
            if len(scores) > 1:
                raise Question(
                    say.which_metric([first.file]), _choices(own, [m for m in rivals if m in scores.values()])
                )
            best = rivals[0]
        chosen[first.task] = best
        groups = dict.fromkeys(group for group, _ in measures if group and group != best[0])
        metrics = [metric for group, metric in measures if group == best[0] and metric not in ("", best[1])]
        for option, used, others in (
            (first.group_option, best[0], list(groups)),
            ("metric", best[1], metrics),
        ):
            reading.notes += [say.used_one_of(option, used, others)] if others else []
    return chosen


def _asked_for(measures: list[Measure], group_options: set[str], options: Options) -> list[Measure]:
    for option, half in (*((each, 0) for each in sorted(group_options)), ("metric", 1)):
        if (wanted := getattr(options, option)) is not None:
            found = require_name(option, wanted, list(dict.fromkeys(m[half] for m in measures)))
            options.obeyed.add(option)
            # A task that has no filters is not at odds with the one asked for.
            fitting = (found, "none") if option == "filter" else (found,)
            measures = [m for name in fitting for m in measures if m[half] == name]
    if options.score_column is not None:
        names = {name: None for m in measures for name in (header_of(m), *m)}
        # It may be the field's whole path, as in a plain table.
        wanted = options.score_column
        wanted = find_name(wanted, names) or find_name(wanted.rpartition(".")[2], names) or wanted
        found = require_name("score_column", wanted, list(names))
        exact = [m for m in measures if header_of(m) == found]
        measures = exact or [m for m in measures if found in m]
    return list(dict.fromkeys(measures))


def _choices(logs: list[Log], measures: list[Measure]) -> list[Choice]:
    choices = []
    for measure in measures:
        cells = Column.of([sample.scores.get(measure) for log in logs for sample in log.samples])
        is_plain = measure[1] and sum(other[1] == measure[1] for other in measures) == 1
        options = {"metric": measure[1]} if is_plain else {"score_column": header_of(measure)}
        choices.append(Choice(account.plays([header_of(measure)], "score"), cells.examples(), options))
    return choices
