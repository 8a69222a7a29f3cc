"""The rows and columns of a table: as given, or the usual ones."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .._catalog import INPUTS, ONE_SCORE_AIMS, SPREADS
from .._engine.decision import MARGIN_GOALS
from .._errors import InputError
from .._inputs.checking import check_name, check_question, check_value, is_graded
from .._wording import tables as say

MAX_CELLS = 100_000


class Axis(NamedTuple):
    name: str
    values: tuple[Any, ...]


def axis_from(question: str, axis: Any, side: str) -> Axis:
    if not isinstance(axis, Mapping) or len(axis) != 1:
        raise InputError(say.not_an_axis(side))
    ((name, values),) = axis.items()
    check_name(question, str(name))
    if not INPUTS[name].varies:
        raise InputError(say.cannot_vary(name))
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise InputError(say.not_a_list(name, repr(values)))
    listed = tuple(value for value, _ in zip(values, range(MAX_CELLS + 1), strict=False))
    if not listed:
        raise InputError(say.no_values(side, name))
    return Axis(name, tuple(value.item() if isinstance(value, np.generic) else value for value in listed))


def _usual(name: str, least: float = 0) -> Axis:
    return Axis(name, tuple(value for value in INPUTS[name].usual if value >= least))


def rates_inside(below: Any, above: Any) -> Axis:
    """True scores from the best possible to half way to the bound."""
    best, bound = (0.0, below) if above is None else (1.0, above)
    room = check_value("below" if above is None else "above", bound) - best
    return Axis("accuracy", tuple(round(best + room * way, 12) for way in (0, 0.1, 0.25, 0.5)))


def default_axes(question: str, inputs: Mapping[str, Any]) -> tuple[Axis, Axis | None]:
    """Sensible rows and columns from the inputs that are not given."""
    check_question(question)
    given = {name for name, value in inputs.items() if value is not None}
    graded = is_graded(inputs)
    spread = next(filter(None, map(inputs.get, SPREADS)), getattr(inputs.get("pilot"), "sd_diff", None))
    scale = (
        10 ** math.floor(math.log10(spread) + 0.3)
        if isinstance(spread, int | float) and 0 < spread < 1e99
        else 1
    )
    gaps = (
        tuple(round(scale * step, 15) for step in (0.1, 0.2, 0.3, 0.5, 1.0))
        if graded
        else INPUTS["gap"].usual
    )
    effect = "margin" if inputs.get("goal") in MARGIN_GOALS else "gap"
    sized = "items" in given or {"clusters", "cluster_size"} <= given
    options = []
    if (
        question in ("power", "runs", "prompts", "gap", "interval")
        and not sized
        and given.isdisjoint(ONE_SCORE_AIMS)
    ):
        options.append(_usual("items"))
    if question not in ("gap", "interval"):
        improves = effect == "gap" and inputs.get("lower_is_better") is True
        options.append(Axis(effect, tuple(-gap for gap in gaps) if improves else gaps))
    if question == "clusters" and not sized:
        options.append(_usual("cluster_size", least=2))
    if question == "prompts" and not graded and "pilot" not in given:
        options.append(_usual("prompt_sd"))
    if not given.isdisjoint(("below", "above")):
        options.append(rates_inside(inputs.get("below"), inputs.get("above")))
    elif not graded and "pilot" not in given:
        if question == "interval" or inputs.get("paired") is False:
            options.append(_usual("accuracy"))
        else:
            options.append(_usual("discordance"))
    if question not in ("power", "interval"):
        options.append(_usual("target_power", least=INPUTS["target_power"].default))
    options.append(_usual("alpha"))
    open_axes = [axis for axis in options if axis.name not in given]
    if not open_axes:
        raise InputError(say.no_usual_axis())
    rows, *others = open_axes
    return rows, next((axis for axis in others if axis.name != "alpha"), None)
