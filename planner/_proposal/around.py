"""A table around one plan: its inputs carried over, and axes that pass through its own values."""

import math
from collections.abc import Iterable
from typing import Any

from .._errors import InputError
from .._inputs.bounds import feasible_range
from .._inputs.catalog import INPUTS, bounds_of
from .._inputs.checking import check_name
from .._inputs.request import MARGIN_GOALS
from .._planning.answers import Answer
from .._planning.axes import Axis, axis_from
from .._planning.overriding import DESIGN, overridden
from .._wording.numbers import label, listed

_WIDE, _NARROW = (0.5, 0.75, 1.5, 2.0), (0.5, 0.75, 1.25, 1.5)
_ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
# For inputs whose own value may be zero or missing, or that have customary values.
_USUAL: dict[str, tuple[Any, ...]] = {
    "accuracy": (0.5, 0.7, 0.8, 0.9),
    "alpha": (0.01, 0.05, 0.10),
    "assurance": (0.5, 0.8, 0.9, 0.95),
    "cluster_cv": (0.0, 0.5, 1.0),
    "cluster_size": (1.0, 2.0, 5.0, 10.0),
    "flip_rate": (0.02, 0.05, 0.10),
    "grader_error": (0.0, 0.02, 0.05, 0.10),
    "icc": (0.05, 0.1, 0.2, 0.3, 0.5),
    "label_error": (0.0, 0.02, 0.05, 0.10),
    "max_cluster_size": (1, 2, 5, 10),
    "models": (2, 3, 5, 10),
    "paired": (True, False),
    "runs": (1, 2, 3, 5, 10),
    "target_power": (0.7, 0.8, 0.9, 0.95),
}


def carried_over(answer: Answer, question: str, axes: list[Axis]) -> tuple[dict[str, Any], tuple[str, ...]]:
    """The inputs that stay fixed, and a note on any that the table cannot take."""
    base = dict(answer._request.given)
    if question != answer.question:
        # What the plan worked out is an input to the other question.
        base = {name: value for name, value in base.items() if name not in DESIGN}
        base |= {"items": answer.items, "gap": answer._request.gap}
        base |= {"cluster_size": answer.cluster_size} if answer.clusters < answer.items else {}
        base |= {"runs": answer.runs} if answer.runs > 1 else {}
    varied = {axis.name: axis.values[0] for axis in axes}
    inputs, dropped = overridden(question, base, varied)
    unused = [label(name) for name in dropped if name not in (*DESIGN, "half_width", question)]
    fixed = {name: value for name, value in inputs.items() if name not in varied}
    if unused:
        return fixed, (f"Left out from the plan, since this table does not take it: {listed(unused)}.",)
    return fixed, ()


def plan_axes(answer: Answer, question: str, rows: Any, columns: Any) -> tuple[Axis, Axis | None]:
    if (question == "interval") != (answer.question == "interval"):
        raise InputError(
            f"A plan for {answer.question!r} cannot be tabulated as {question!r}: inputs mean different "
            "things for one system's error bar and for a comparison. Make the table from its own inputs."
        )
    if rows is None and columns is None:
        rows, columns = _usual_names(answer, question)
    first, *others = (
        axis_from(question, _named(answer, question, axis), side)
        for axis, side in ((rows, "rows"), (columns, "columns"))
        if axis is not None
    )
    return first, others[0] if others else None


def _named(answer: Answer, question: str, axis: Any) -> Any:
    if not isinstance(axis, str):
        return axis
    check_name(question, axis)
    return {axis: values_around(answer, axis)}


def _usual_names(answer: Answer, question: str) -> tuple[str, str]:
    """The size of the effect, by the input that the answer leans on most."""
    request = answer._request
    if request.pilot is not None and request.measures("sd_diff" if request.graded else "discordance"):
        noise = "assurance"
    elif request.graded:
        noise = "sd_diff" if request.paired else "sd"
    else:
        noise = "discordance" if request.paired else "accuracy"
    if noise == "discordance" and not own_value(answer, noise):  # at 0% or 100% accuracy it cannot vary
        noise = "alpha"
    effect = "margin" if request.goal in MARGIN_GOALS else "gap"
    if question == "interval":
        return "items" if request.half_width is None else "half_width", noise
    if question == "gap":
        return "items", noise
    if question == "power" and answer.question != "power":
        return "items", effect
    return effect, noise


def values_around(answer: Answer, name: str) -> tuple[Any, ...]:
    """A few round values of an input, with the plan's own among them."""
    spec, request = INPUTS[name], answer._request
    own = own_value(answer, name)
    if not spec.numeric:
        return _USUAL.get(name) or tuple(choice for choice in spec.choices if choice != "auto")
    if name in _USUAL:
        others: Iterable[Any] = _USUAL[name]
    elif name == "gap" and not own:
        others = (request.margin * share for share in (-0.5, -0.25, 0.25, 0.5))
    elif own:
        factors = _NARROW if name in ("discordance", "sd_diff", "sd") else _WIDE
        step = answer.cluster_size if name == "items" else 1
        others = (_round_number(own * factor / step) * step for factor in factors)
    else:
        raise InputError(f"The plan has no {label(name)} to vary. List the values of {name} that you want.")
    bounded_by_others = name in ("accuracy", "discordance")
    low, high = feasible_range(request, name) if bounded_by_others else bounds_of(name, request.graded)
    values = {round(value) if spec.unit == "count" else value for value in others}
    kept = [
        value
        for value in values
        if low - 1e-9 <= value <= high + 1e-9 and (own is None or abs(value - own) > 0.05 * abs(own))
    ]
    return tuple(sorted(kept if own is None else [*kept, own], key=abs if own and own < 0 else None))


def _round_number(value: float) -> float:
    exponent = math.floor(math.log10(abs(value)))
    nearest = min(_ROUND, key=lambda lead: abs(math.log10(abs(value) / lead) - exponent))
    return math.copysign(float(f"{nearest}e{exponent}"), value)


def own_value(answer: Answer, name: str) -> Any:
    """As given, if it was: an error bar that was asked for differs a little from the one reached."""
    return answer._request.given.get(name, getattr(answer, name, None))
