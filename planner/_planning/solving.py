"""Solving one study, and asking follow-up questions about the answer."""

import math
from collections.abc import Mapping
from typing import Any

from .._catalog import ACCEPTED, INPUTS
from .._errors import InputError
from .._study.building import build
from .._study.feasibility import require_feasible
from .._study.guide import Guide
from .._study.judging import judged_of
from .._study.narrowing import settled
from .._study.study import Study
from .buying import best_buy
from .solvers import has_unknown, unknown_of, with_unknown


def solve(study: Study) -> Study | None:
    """The study with its unknown filled in; None if there is no answer."""
    if not has_unknown(study):
        return study
    if study.question == "cheapest":
        return best_buy(study)
    value = unknown_of(study)
    if math.isnan(value):
        return None
    return settled(with_unknown(study, float(value) if study.question == "gap" else int(value)))


def inputs_for(study: Study, question: str) -> dict[str, Any]:
    """The inputs that put another question about the same systems, design and test.

    Assumed values stay out, so that they follow whatever that question varies.
    """
    items, clusters, runs, _ = study.design
    inputs = {name: value for name, value in study.given.items() if INPUTS[name].role != "size"}
    inputs.update(gap=study.gap, runs=runs, test=study.test, judged=judged_of(study))
    if study.scheme == "prompts" or "prompts" in study.given or study.measures("prompt_sd"):
        inputs["prompts"] = study.prompts
    if inputs["judged"] is None:  # `cheapest` may have done without the judge
        inputs = {name: value for name, value in inputs.items() if INPUTS[name].matters_with != "judge"}
    if question in ("items", "clusters", "cheapest"):
        inputs["cluster_size"] = study.cluster_size or (items and items / clusters)
    else:
        inputs.update(items=items, clusters=clusters)
    return {name: value for name, value in inputs.items() if name in ACCEPTED[question] and value is not None}


def follow_up(study: Study, question: str, guide: Guide | None = None, **changes: Any) -> Study | None:
    """The answer to a related question; None if it has none. A change to None removes that input."""
    return attempt(question, inputs_for(study, question) | changes, guide or study.guide)


def ask_again(study: Study, guide: Guide | None = None, **changes: Any) -> Study | None:
    """The answer to the same question, with other assumptions or inputs."""
    return attempt(study.question, {**study.given, **changes}, guide or study.guide)


def attempt(question: str, inputs: Mapping[str, Any], guide: Guide) -> Study | None:
    try:
        study = build(question, {name: value for name, value in inputs.items() if value is not None}, guide)
        require_feasible(study)
        return solve(study)
    except InputError:
        return None
