"""Logs with a judge beside people. Either's scores may be a scorer's, or a field of the samples."""

from __future__ import annotations

from planner._errors import InputError
from planner._wording.reading import designs as say

from ..layout import find_column
from ..options import Options
from .declaration import Log
from .measures import header_of


def set_judge_aside(logs: list[Log], options: Options) -> None:
    """The judge's scores become a field, and the people's a measure, so each is found in the usual way."""
    judge, people = str(options.judge_column), options.score_column or ""
    for log in logs:
        measures = list(dict.fromkeys(measure for sample in log.samples for measure in sample.scores))
        fields = list(dict.fromkeys(name for sample in log.samples for name in sample.fields))
        judged = next((m for m in measures if judge in (header_of(m), *m)), None)
        labelled = (
            None if any(people in (header_of(m), *m) for m in measures) else find_column(people, fields)
        )
        if measures == [judged] and not people:
            raise InputError(say.judge_for_each([log.file], [judge, *fields]))
        log.sparse = False
        for at, sample in enumerate(log.samples):
            if judged:
                log.samples[at] = sample._replace(
                    fields={**sample.fields, judge: sample.scores.pop(judged, None)}
                )
            if labelled:
                sample.scores["", people] = sample.fields.get(labelled)
