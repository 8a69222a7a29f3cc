"""The public questions."""

import inspect
import textwrap
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, Unpack, cast

from .._errors import InputError
from .._inputs import catalog
from .._inputs.building import build
from .._inputs.checking import UnknownInput, check_values
from .._inputs.feasibility import require_feasible
from .._inputs.request import USUAL, Guide
from .answers import Interval, Plan, answer_to
from .study import solve
from .unreachable import explain_unreachable

F = TypeVar("F", bound=Callable[..., Any])


def ask(
    question: str, inputs: Mapping[str, Any], guide: Guide = USUAL, notes: tuple[str, ...] = ()
) -> Plan | Interval:
    """Any question, by its command's name. Every face comes through here."""
    request = build(question, check_values(question, inputs), guide)
    require_feasible(request)
    solved = solve(request)
    if solved is None:
        raise explain_unreachable(request)
    return answer_to(solved, notes)


def _documented(function: F) -> F:
    """Show the declared inputs in `help()` and `inspect.signature`."""
    names = list(catalog.declared(function.__annotations__["inputs"].__args__[0]))
    parameters = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=catalog.INPUTS[name].default)
        for name in names
    ]
    lines = [
        textwrap.fill(f"{name}: {catalog.INPUTS[name].help}", 96, subsequent_indent="    ") for name in names
    ]
    summary = inspect.cleandoc(function.__doc__ or "")
    function.__doc__ = "\n".join(
        [summary, "", "Inputs are keyword-only, and shares are fractions (0.10).", "", *lines]
    )
    vars(function)["__signature__"] = inspect.Signature(
        parameters, return_annotation=function.__annotations__["return"]
    )
    return function


@_documented
def power(**inputs: Unpack[catalog.PowerInputs]) -> Plan:
    """Can this design resolve this gap? Needs `items` and `gap`.

    >>> power(items=200, gap=0.10, accuracy=0.75, discordance=0.20).resolves
    True
    """
    return cast(Plan, ask("power", inputs))


@_documented
def items_needed(**inputs: Unpack[catalog.ItemsInputs]) -> Plan:
    """How many items does it take to resolve `gap`?

    The answer is whole clusters of `cluster_size`; or, given `clusters`, as many whole items in each as it
    takes. It is the smallest size from which power stays at or above the target.

    >>> items_needed(gap=0.10, discordance=0.20).items
    152
    """
    return cast(Plan, ask("items", inputs))


@_documented
def runs_needed(**inputs: Unpack[catalog.RunsInputs]) -> Plan:
    """How many runs per item does it take for `items` to resolve `gap`?"""
    return cast(Plan, ask("runs", inputs))


@_documented
def clusters_needed(**inputs: Unpack[catalog.ClustersInputs]) -> Plan:
    """How many clusters of `cluster_size` resolve `gap`? Given `items`, over how many must they spread?"""
    return cast(Plan, ask("clusters", inputs))


@_documented
def detectable_gap(**inputs: Unpack[catalog.GapInputs]) -> Plan:
    """What is the smallest improvement that `items` resolve?"""
    return cast(Plan, ask("gap", inputs))


@_documented
def cheapest(**inputs: Unpack[catalog.CheapestInputs]) -> Plan:
    """Which mix of clusters, items per cluster and runs resolves `gap` for least? With `budget`, which has
    most power?

    Runs vary only if run noise is given or measured, and cluster size only if `icc` is. Giving `runs` or
    `cluster_size` holds it fixed.
    """
    return cast(Plan, ask("cheapest", inputs))


@_documented
def interval(**inputs: Unpack[catalog.IntervalInputs]) -> Interval:
    """How wide is the error bar on one system's score? Needs `items`; here `icc` is that of the scores."""
    if cast(Mapping[str, Any], inputs).get("half_width") is not None:
        raise UnknownInput(
            "half_width is what interval works out. To reach a given one, use items_for_precision."
        )
    return cast(Interval, ask("interval", inputs))


@_documented
def items_for_precision(**inputs: Unpack[catalog.PrecisionInputs]) -> Interval:
    """How many items does it take for an error bar of ±`half_width` on one system's score?"""
    if inputs.get("half_width") is None:
        raise InputError(
            "half_width is missing. Give the error bar that you want, such as 0.03 for ±3 points."
        )
    return cast(Interval, ask("interval", inputs))
