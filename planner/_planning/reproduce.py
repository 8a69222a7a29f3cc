"""The Python call and the command that give an answer again."""

import shlex
from typing import Any

from .._inputs.catalog import ACCEPTED, FUNCTION_NAMES, default_is_implied
from .._inputs.request import USUAL
from .._inputs.typed import flag_of, spell
from .answers import Answer
from .phrases import answer_phrase, design_phrase
from .study import attempt


def standalone_inputs(answer: Answer) -> dict[str, Any]:
    """Inputs that need no file: what a pilot or a plan file supplied is written out as numbers."""
    request = answer._request
    supplied = (*getattr(answer, "measured", ()), *request.guide.pinned)
    inputs = request.given | {name: getattr(answer, name) for name in supplied}
    if "cluster_size" in supplied:
        inputs["cluster_size"] = request.cluster_size
    if "accuracy" in supplied and request.pilot is not None and answer.question == "gap":
        del inputs["accuracy"]  # it was fitted to the answer, and must not bound the search
    left_out = ("pilot", "assurance") if request.pilot is not None else ()
    accepted = ACCEPTED[answer.question]
    keep = [name for name in accepted if name in inputs and name not in left_out]
    keep = [
        name
        for name in keep
        if inputs[name] != accepted[name].default
        or not default_is_implied(answer.question, name, has_pilot=False)
    ]
    exact = {name: inputs[name] for name in keep}
    if not supplied:
        return exact
    short = exact | {name: float(f"{exact[name]:.5g}") for name in supplied if name in exact}
    again = attempt(answer.question, short, USUAL)
    same = again and (answer_phrase(again), design_phrase(again)) == (
        answer_phrase(request),
        design_phrase(request),
    )
    return short if same else exact


def python_call(answer: Answer) -> str:
    inputs = standalone_inputs(answer)
    function = "items_for_precision" if "half_width" in inputs else FUNCTION_NAMES[answer.question]
    return f"planner.{function}({', '.join(f'{name}={value!r}' for name, value in inputs.items())})"


def command(answer: Answer) -> str:
    words = ["planner", answer.question]
    for name, value in standalone_inputs(answer).items():
        if name == "paired":
            words.append("--no-paired")
        else:
            words += [flag_of(name), spell(name, value, answer._request.graded)]
    return shlex.join(words)
