"""A table around one plan: its inputs carried over, and axes that pass through its own values."""

import math
from collections.abc import Iterable
from typing import Any

from .._catalog import INPUTS, bounds_of
from .._errors import InputError
from .._inputs.checking import check_name, check_question
from .._planning.axes import Axis, axis_from, rates_inside
from .._planning.grid import Grid, compute_grid
from .._planning.overriding import DESIGN, overridden
from .._planning.plan import Interval, Plan, study_of
from .._study.bounds import feasible_range
from .._study.describing import bound_of
from .._study.strata import having
from .._wording import tables as say
from .._wording.finding import Finding

_ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)


def grid_around(
    answer: Plan | Interval,
    question: str | None = None,
    rows: Any = None,
    columns: Any = None,
) -> tuple[Grid, tuple[Finding, ...]]:
    """With a note on any of the plan's inputs that it cannot take."""
    question = check_question(question or answer.question)
    down, across = plan_axes(answer, question, rows, columns)
    inputs, notes = carried_over(answer, question, [down, across] if across else [down])
    return compute_grid(question, down, across, inputs, study_of(answer).guide), notes


def carried_over(
    answer: Plan | Interval, question: str, axes: list[Axis]
) -> tuple[dict[str, Any], tuple[Finding, ...]]:
    """The inputs that stay fixed, and a note on any that the table cannot take."""
    base = dict(study_of(answer).given)
    if question != answer.question:
        # What the plan worked out is an input to the other question.
        base = {name: value for name, value in base.items() if name not in DESIGN}
        base |= {"items": answer.items, "gap": study_of(answer).gap}
        base |= {"cluster_size": answer.cluster_size} if answer.clusters < answer.items else {}
        base |= {"runs": answer.runs} if answer.runs > 1 else {}
        base |= {
            name: getattr(answer, name)
            for name in ("prompts", "judged")
            if (getattr(answer, name, 1) or 1) > 1
        }
    varied = {axis.name: axis.values[0] for axis in axes}
    inputs, dropped = overridden(question, base, varied)
    unused = [name for name in dropped if name not in (*DESIGN, "half_width", question)]
    fixed = {name: value for name, value in inputs.items() if name not in varied}
    return fixed, (say.left_out(unused),) if unused else ()


def plan_axes(answer: Plan | Interval, question: str, rows: Any, columns: Any) -> tuple[Axis, Axis | None]:
    if (question == "interval") != (answer.question == "interval"):
        raise InputError(say.cannot_tabulate(answer.question, question))
    if rows is None and columns is None:
        rows, columns = _usual_names(answer, question)
    first, *others = (
        axis_from(question, _named(answer, question, axis), side)
        for axis, side in ((rows, "rows"), (columns, "columns"))
        if axis is not None
    )
    return first, others[0] if others else None


def _named(answer: Plan | Interval, question: str, axis: Any) -> Any:
    if not isinstance(axis, str):
        return axis
    check_name(question, axis)
    return {axis: values_around(answer, axis)}


def _usual_names(answer: Plan | Interval, question: str) -> tuple[str, str]:
    """The size of the effect, by the input that the answer leans on most."""
    study = study_of(answer)
    noise = "assurance" if study.measures(study.estimator.spread_input) else study.estimator.spread_input
    if noise == "discordance" and not own_value(answer, noise):  # at 0% or 100% accuracy it cannot vary
        noise = "alpha"
    if having(study, noise) or having(study, "accuracy"):  # no one value stands for all the strata
        noise = next((name for name in ("budget", "stratum_gap") if name in study.given), "alpha")
    elif study.scheme == "prompts":
        noise = "prompt_sd" if question in ("prompts", "cheapest") else "prompts"
    elif study.scheme == "judge":
        noise = "judge_correlation" if study.knows("judge_correlation") else "judge_agreement"
    if study.has_bound:
        return bound_of(study).side if study.seeks_size else "items", noise
    effect = study.effect_input
    if question == "interval":
        return "items" if study.half_width is None else "half_width", noise
    if question == "gap":
        return "items", noise
    if question == "power" and answer.question != "power":
        return "items", effect
    return effect, noise


def values_around(answer: Plan | Interval, name: str) -> tuple[Any, ...]:
    """A few round values of an input, with the plan's own among them."""
    spec, study = INPUTS[name], study_of(answer)
    own = own_value(answer, name)
    if not spec.numeric:
        return spec.usual or tuple(choice for choice in spec.choices if choice != "auto")
    if name == "accuracy" and study.has_bound:
        others: Iterable[Any] = rates_inside(study.below, study.above).values
    elif name == "above" and own:
        others = (1 - _round_number((1 - own) * factor) for factor in INPUTS["below"].around)
    elif spec.usual and not (spec.around and (own or name in ("gap", "margin") or study.graded)):
        others = spec.usual
    elif name == "gap" and not own and study.margin is not None:
        others = (study.margin * share for share in (-0.5, -0.25, 0.25, 0.5))
    elif own:
        step = answer.cluster_size if name == "items" else 1
        others = (_round_number(own * factor / step) * step for factor in spec.around)
    else:
        raise InputError(say.nothing_to_vary(name))
    bounded_by_others = name in ("accuracy", "discordance")
    low, high = feasible_range(study, name) if bounded_by_others else bounds_of(name, study.graded)
    values = {round(value) if spec.unit == "count" else value for value in others}
    kept = [
        value
        for value in values
        if low - 1e-9 <= value <= high + 1e-9
        and (
            own is None
            or abs(value - own) > 0.05 * (min(own, 1 - own) if study.has_bound and own <= 1 else abs(own))
        )
    ]
    return tuple(sorted(kept if own is None else [*kept, own], key=abs if own and own < 0 else None))


def _round_number(value: float) -> float:
    exponent = math.floor(math.log10(abs(value)))
    nearest = min(_ROUND, key=lambda lead: abs(math.log10(abs(value) / lead) - exponent))
    return math.copysign(float(f"{nearest}e{exponent}"), value)


def own_value(answer: Plan | Interval, name: str) -> Any:
    """As given, if it was: an error bar that was asked for differs a little from the one reached."""
    return study_of(answer).given.get(name, getattr(answer, name, None))
