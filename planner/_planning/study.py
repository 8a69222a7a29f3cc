"""Solving one request, and asking follow-up questions about the answer."""

import math
from typing import Any

from .._errors import InputError
from .._inputs.building import build
from .._inputs.catalog import ACCEPTED
from .._inputs.feasibility import require_feasible
from .._inputs.request import Guide, Request
from .buying import best_buy
from .solvers import has_unknown, unknown_of, with_unknown

_DESIGN = ("items", "clusters", "cluster_size", "runs")


def solve(request: Request) -> Request | None:
    """The request with its unknown filled in; None if there is no answer."""
    if not has_unknown(request):
        return request
    if request.question == "cheapest":
        return best_buy(request)
    value = unknown_of(request)
    if math.isnan(value):
        return None
    return with_unknown(request, float(value) if request.question == "gap" else int(value))


def inputs_for(request: Request, question: str) -> dict[str, Any]:
    """The inputs that put another question about the same systems, design and test.

    Assumed values stay out, so that they follow whatever that question varies.
    """
    inputs = {name: value for name, value in request.given.items() if name not in _DESIGN}
    inputs.update(gap=request.gap, runs=request.runs, test=request.test)
    if question in ("items", "clusters", "cheapest"):
        inputs["cluster_size"] = request.cluster_size or (request.items and request.items / request.clusters)
    else:
        inputs.update(items=request.items, clusters=request.clusters)
    if request.question == "cheapest" and request.pilot is not None:
        inputs["cluster_cv"] = request.cluster_cv
    return {name: value for name, value in inputs.items() if name in ACCEPTED[question] and value is not None}


def follow_up(request: Request, question: str, guide: Guide | None = None, **changes: Any) -> Request | None:
    """The answer to a related question; None if it has none. A change to None removes that input."""
    return attempt(question, inputs_for(request, question) | changes, guide or request.guide)


def ask_again(request: Request, guide: Guide | None = None, **changes: Any) -> Request | None:
    """The answer to the same question, with other assumptions or inputs."""
    return attempt(request.question, request.given | changes, guide or request.guide)


def attempt(question: str, inputs: dict[str, Any], guide: Guide) -> Request | None:
    try:
        request = build(question, {name: value for name, value in inputs.items() if value is not None}, guide)
        require_feasible(request)
        return solve(request)
    except InputError:
        return None
