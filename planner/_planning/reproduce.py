"""The Python call and the command that give an answer again."""

from typing import Any

from .._catalog import ACCEPTED, FUNCTION_NAMES, INPUTS, default_is_implied
from .._inputs.typed import spell
from .._study.describing import result_of
from .._study.guide import USUAL
from .._wording.names import FLAGS
from .plan import Answer, study_of
from .solving import attempt


def standalone_inputs(answer: Answer) -> dict[str, Any]:
    """Inputs that need no file: what a pilot or a plan file supplied is written out as numbers."""
    study = study_of(answer)
    supplied = (*getattr(answer, "measured", ()), *study.guide.pinned)
    inputs = dict(study.given) | {name: getattr(answer, name) for name in supplied}
    if "cluster_size" in supplied:
        inputs["cluster_size"] = study.cluster_size
    if "accuracy" in supplied and study.pilot is not None and answer.question == "gap":
        del inputs["accuracy"]  # it was fitted to the answer, and must not bound the search
    left_out = ("pilot", "assurance") if study.pilot is not None else ()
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
    same = (
        again
        and again.design[:3] == study.design[:3]
        and str(result_of(again, again)) == str(result_of(study, study))
    )
    return short if same else exact


def python_call(answer: Answer) -> str:
    inputs = standalone_inputs(answer)
    function = "items_for_precision" if "half_width" in inputs else FUNCTION_NAMES[answer.question]
    return f"planner.{function}({', '.join(f'{name}={value!r}' for name, value in inputs.items())})"


def command(answer: Answer) -> str:
    graded = study_of(answer).graded
    options = (
        FLAGS.option(name, value if INPUTS[name].unit == "flag" else spell(name, value, graded))
        for name, value in standalone_inputs(answer).items()
    )
    return " ".join(["planner", answer.question, *options])
