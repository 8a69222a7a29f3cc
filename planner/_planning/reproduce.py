"""The Python call and the command that give an answer again."""

from collections.abc import Iterator, Mapping
from typing import Any

from .._catalog import ACCEPTED, BY_STRATUM, FUNCTION_NAMES, INPUTS, default_is_implied
from .._inputs.typed import spell
from .._study.allocation import allocation_of
from .._study.assumptions import only_weighed, strata_written_out
from .._study.describing import result_of
from .._study.forcing import overruled_names
from .._study.guide import USUAL
from .._study.sources import measured_names
from .._study.study import Study
from .._wording.names import FLAGS
from .plan import Answer, study_of
from .solving import attempt


def standalone(answer: Answer) -> tuple[str, dict[str, Any]]:
    """A question and inputs that need no file: what a pilot or a plan file supplied is written out.

    A pilot's cautious values suit just the chosen design, and at them a search may choose another. Then
    that design is held fixed.
    """
    study = study_of(answer)
    from_pilot = {*measured_names(study), *overruled_names(study)} - only_weighed(study).keys()
    supplied = [name for name in (*from_pilot, *study.guide.pinned) if getattr(answer, name) is not None]
    inputs = dict(study.given) | {name: getattr(answer, name) for name in supplied}
    if "cluster_size" in supplied:
        inputs["cluster_size"] = study.cluster_size
    if study.strata is not None and study.pilot is not None:
        for name in BY_STRATUM:
            if INPUTS[name].measurable:
                inputs.pop(name, None)
        inputs["strata"] = strata_written_out(study)
    if "accuracy" in from_pilot and study.question == "gap":
        inputs.pop("accuracy", None)  # it was fitted to the answer, and must not bound the search
    if study.pilot is not None:
        if study.runs_per_score > 1 and study.cost_per_run:
            inputs["cost_per_run"] = study.cost_per_run * study.runs_per_score
        spent = ["pilot"] + ["assurance"] * (not set(answer.assumed) - {"accuracy", *supplied})
        inputs = {name: value for name, value in inputs.items() if name not in spent}
    if not supplied:
        return study.question, _needed(study.question, inputs)
    for question, changes in _ever_more_fixed(study):
        exact = _needed(question, inputs | changes)
        short = exact | {name: _shortened(exact[name]) for name in (*supplied, "strata") if name in exact}
        for each in (short, exact):
            if _agrees(attempt(question, each, USUAL), study):
                return question, each
    return study.question, _needed(study.question, inputs)


def _shortened(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _shortened(each) for name, each in value.items()}
    return float(f"{value:.5g}") if isinstance(value, float) else value


def _ever_more_fixed(study: Study) -> Iterator[tuple[str, dict[str, Any]]]:
    yield study.question, {}
    items, clusters, runs, _ = study.design
    if study.question == "cheapest":
        mix = {"runs": runs, "cluster_size": study.cluster_size if study.clustered else None}
        mix |= {"prompts": study.prompts} if study.scheme == "prompts" else {}
        yield "cheapest", mix | dict.fromkeys(INPUTS[name].searched_up_to for name in mix)
    if not study.of_one_score:
        design = {"items": items, "clusters": clusters if study.clustered else None, "cluster_size": None}
        yield (
            "power",
            design | {"runs": runs, "gap": study.gap, "prompts": study.prompts, "judged": study.judged},
        )


def _needed(question: str, inputs: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: inputs[name]
        for name, spec in ACCEPTED[question].items()
        if inputs.get(name) is not None
        and (inputs[name] != spec.default or not default_is_implied(question, name, has_pilot=False))
    }


def _agrees(again: Study | None, study: Study) -> bool:
    if again is None or again.design[:3] != study.design[:3] or allocation_of(again) != allocation_of(study):
        return False
    return str(result_of(again, again)) == str(result_of(again, study))


def python_call(answer: Answer) -> str:
    question, inputs = standalone(answer)
    function = "items_for_precision" if study_of(answer).seeks_size else FUNCTION_NAMES[question]
    return f"planner.{function}({', '.join(f'{name}={value!r}' for name, value in inputs.items())})"


def command(answer: Answer) -> str:
    (question, inputs), graded = standalone(answer), study_of(answer).graded
    options = (
        FLAGS.option(name, value if INPUTS[name].unit == "flag" else spell(name, value, graded))
        for name, value in inputs.items()
    )
    return " ".join(["planner", question, *options])
