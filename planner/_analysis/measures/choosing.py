"""A measure, from its name."""

from collections.abc import Iterable
from typing import Any

from ..._catalog.estimates import MEASURE_NAME
from ..._errors import InputError
from ..._reading import Results, judge_scores_of, prompt_scores_of, systems_with_numbers, votes_of
from ..._wording import measures as say
from .base import Measured
from .labels import classifiers_of
from .passes import passes_of


def measured(results: Results, measure: Any, systems: Iterable[str]) -> Measured:
    """But for the mean, its results hold only these `systems`. None stands for the mean."""
    typed = _checked("mean" if measure is None else measure)
    kind, _, positive = typed.partition(":")
    wanted = set(systems)
    names = [name for name in results.models if name in wanted]
    if kind != "auc" and (numeric := [name for name in systems_with_numbers(results) if name in wanted]):
        raise InputError(say.numbers_need_auc(kind, numeric))
    if kind == "mean":
        return Measured(results)
    if votes_of(results) is not None:
        raise InputError(say.of_votes(kind))
    for option, scores in (("prompt_column", prompt_scores_of), ("judge_column", judge_scores_of)):
        if scores(results) is not None:
            raise InputError(say.not_with(kind, option))
    if kind.startswith("pass"):
        return passes_of(results, names, int(kind[5:]), needs_all=kind[4] == "^")
    return classifiers_of(results, names, kind, positive)


def _checked(measure: Any) -> str:
    if isinstance(measure, str):
        kind, colon, positive = measure.partition(":")
        typed = kind.strip().lower().replace("_", "-") + colon + positive.strip()
        if MEASURE_NAME.fullmatch(typed):
            return typed
    raise InputError(say.unknown_measure(repr(measure)))
