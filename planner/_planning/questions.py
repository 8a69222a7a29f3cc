"""The public questions."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from .._catalog import ONE_SCORE_AIMS, taken_by
from .._catalog.inputs import Inputs
from .._errors import InputError
from .._inputs.checking import UnknownInput
from .._wording import bounds, conflicts
from .plan import Interval, Plan, ask

Keywords = ParamSpec("Keywords")
A = TypeVar("A")


def _takes(
    keywords: Callable[Keywords, object], question: str
) -> Callable[[Callable[..., A]], Callable[Keywords, A]]:
    """Shows the declared inputs to editors, `help()` and `inspect.signature`."""

    def document(function: Callable[..., A]) -> Callable[Keywords, A]:
        taken = taken_by(question)
        parameters = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=spec.default)
            for name, spec in taken.items()
        ]
        lines = [
            textwrap.fill(f"{name}: {spec.help}", 96, subsequent_indent="    ")
            for name, spec in taken.items()
        ]
        summary = inspect.cleandoc(function.__doc__ or "")
        function.__doc__ = "\n".join(
            [summary, "", "Inputs are keyword-only, and shares are fractions (0.10).", "", *lines]
        )
        vars(function)["__signature__"] = inspect.Signature(
            parameters, return_annotation=function.__annotations__["return"]
        )
        return function

    return document


@_takes(Inputs, "power")
def power(**inputs: Any) -> Plan:
    """Can this design resolve this gap? Needs `items` and `gap`.

    >>> power(items=200, gap=0.10, accuracy=0.75, discordance=0.20).resolves
    True
    """
    return cast(Plan, ask("power", inputs))


@_takes(Inputs, "items")
def items_needed(**inputs: Any) -> Plan:
    """How many items does it take to resolve `gap`?

    The answer is whole clusters of `cluster_size`; or, given `clusters`, as many whole items in each as it
    takes. It is the smallest size from which power stays at or above the target.

    >>> items_needed(gap=0.10, discordance=0.20).items
    152
    """
    return cast(Plan, ask("items", inputs))


@_takes(Inputs, "runs")
def runs_needed(**inputs: Any) -> Plan:
    """How many runs per item does it take for `items` to resolve `gap`?"""
    return cast(Plan, ask("runs", inputs))


@_takes(Inputs, "clusters")
def clusters_needed(**inputs: Any) -> Plan:
    """How many clusters of `cluster_size` resolve `gap`? Given `items`, over how many must they spread?"""
    return cast(Plan, ask("clusters", inputs))


@_takes(Inputs, "prompts")
def prompts_needed(**inputs: Any) -> Plan:
    """How many prompt templates does it take for `items` to resolve `gap`, whichever prompts are used?

    Needs `prompt_sd`, or a pilot that was run under several prompts.
    """
    return cast(Plan, ask("prompts", inputs))


@_takes(Inputs, "gap")
def detectable_gap(**inputs: Any) -> Plan:
    """What is the smallest improvement that `items` resolve?"""
    return cast(Plan, ask("gap", inputs))


@_takes(Inputs, "cheapest")
def cheapest(**inputs: Any) -> Plan:
    """Which mix of clusters, items per cluster and runs resolves `gap` for least? With `budget`, which has
    most power?

    Runs vary only if run noise is given or measured, and cluster size only if `icc` is. Giving `runs` or
    `cluster_size` holds it fixed. With `prompt_sd` it chooses the prompts too, and with a judge, `judged`.
    """
    return cast(Plan, ask("cheapest", inputs))


@_takes(Inputs, "interval")
def interval(**inputs: Any) -> Interval:
    """How wide is the error bar on one system's score? Needs `items`; here `icc` is that of the scores."""
    if inputs.get("half_width") is not None:
        raise UnknownInput(conflicts.half_width_is_worked_out())
    return cast(Interval, ask("interval", inputs))


@_takes(Inputs, "precision")
def items_for_precision(**inputs: Any) -> Interval:
    """How many items does it take for an error bar of ±`half_width` on one system's score?

    Or, to show that a score which is truly `accuracy` is `below` (or `above`) a bound?

    >>> items_for_precision(below=0.01, accuracy=0).items
    299
    """
    if all(inputs.get(name) is None for name in ONE_SCORE_AIMS):
        raise InputError(conflicts.half_width_missing())
    if inputs.get("half_width") is None and inputs.get("items") is not None:
        raise UnknownInput(bounds.items_are_worked_out())
    return cast(Interval, ask("interval", inputs))
