"""The rows and columns of a table: as given, or the usual ones."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from .._errors import InputError
from .._inputs.catalog import INPUTS
from .._inputs.checking import check_name, check_question, is_graded
from .._inputs.request import MARGIN_GOALS

MAX_CELLS = 100_000


class Axis(NamedTuple):
    name: str
    values: tuple[Any, ...]


def axis_from(question: str, axis: Any, side: str) -> Axis:
    if not isinstance(axis, Mapping) or len(axis) != 1:
        raise InputError(
            f"{side} must name one input with its values, such as {{'gap': [0.02, 0.05, 0.10]}}."
        )
    ((name, values),) = axis.items()
    check_name(question, str(name))
    if INPUTS[name].unit in ("text", "pilot"):
        raise InputError(f"{name} cannot vary across a table. Choose a number or a choice, such as gap.")
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"The values of {name} must be a list, such as [0.02, 0.05]; not {values!r}.")
    listed = tuple(value for value, _ in zip(values, range(MAX_CELLS + 1), strict=False))
    if not listed:
        raise InputError(f"{side} lists no values of {name}. Give at least one.")
    return Axis(name, tuple(value.item() if isinstance(value, np.generic) else value for value in listed))


def default_axes(question: str, inputs: Mapping[str, Any]) -> tuple[Axis, Axis | None]:
    """Sensible rows and columns from the inputs that are not given."""
    check_question(question)
    given = {name for name, value in inputs.items() if value is not None}
    graded = is_graded(inputs)
    spread = inputs.get("sd_diff") or inputs.get("sd") or getattr(inputs.get("pilot"), "sd_diff", None)
    scale = (
        10 ** math.floor(math.log10(spread) + 0.3)
        if isinstance(spread, int | float) and 0 < spread < 1e99
        else 1
    )
    gaps = (
        tuple(round(scale * step, 15) for step in (0.1, 0.2, 0.3, 0.5, 1.0))
        if graded
        else (0.02, 0.03, 0.05, 0.08, 0.10)
    )
    effect = "margin" if inputs.get("goal") in MARGIN_GOALS else "gap"
    sized = "items" in given or {"clusters", "cluster_size"} <= given
    options = []
    if question in ("power", "runs", "gap", "interval") and not sized and "half_width" not in given:
        options.append(Axis("items", (50, 100, 200, 500, 1000, 2000)))
    if question not in ("gap", "interval"):
        options.append(Axis(effect, gaps))
    if question == "clusters" and not sized:
        options.append(Axis("cluster_size", (2, 5, 10)))
    if not graded and "pilot" not in given:
        if question == "interval" or inputs.get("paired") is False:
            options.append(Axis("accuracy", (0.5, 0.7, 0.8, 0.9)))
        else:
            options.append(Axis("discordance", (0.10, 0.20, 0.30)))
    if question not in ("power", "interval"):
        options.append(Axis("target_power", (0.8, 0.9, 0.95)))
    options.append(Axis("alpha", (0.01, 0.05, 0.10)))
    open_axes = [axis for axis in options if axis.name not in given]
    if not open_axes:
        raise InputError(
            "Every usual axis is already a fixed input. Name the rows, such as --rows runs=1,3,5."
        )
    rows, *others = open_axes
    return rows, next((axis for axis in others if axis.name != "alpha"), None)
