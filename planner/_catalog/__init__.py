"""Every input, declared once, and the lists that follow from the declarations."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from .declaration import MAX_SCORE, Group, Input
from .inputs import Inputs

INPUTS: dict[str, Input] = {each.name: each.metadata["input"] for each in fields(Inputs)}
# As forms and documents list them: by group, with each group's leading inputs first.
GROUPED = sorted(INPUTS, key=lambda name: (INPUTS[name].group.value, not INPUTS[name].leads))

FUNCTION_NAMES = {
    "power": "power",
    "items": "items_needed",
    "runs": "runs_needed",
    "clusters": "clusters_needed",
    "prompts": "prompts_needed",
    "gap": "detectable_gap",
    "cheapest": "cheapest",
    "interval": "interval",
}


def taken_by(*questions: str) -> dict[str, Input]:
    return {name: spec for name, spec in INPUTS.items() if not spec.questions.isdisjoint(questions)}


def in_group(*groups: Group) -> tuple[str, ...]:
    return tuple(name for name in GROUPED if INPUTS[name].group in groups)


# As a command, "interval" solves for `items` or `half_width`, whichever is missing.
ACCEPTED = {question: taken_by(question) for question in FUNCTION_NAMES} | {
    "interval": taken_by("interval", "precision")
}
ASSUMABLE = tuple(name for name in GROUPED if INPUTS[name].if_missing == "assumed")
ONE_SCORE_AIMS = tuple(name for name, spec in taken_by("precision").items() if spec.role == "aim")
BY_STRATUM = tuple(name for name, spec in INPUTS.items() if spec.by_stratum)
# Those that make scores graded.
SPREADS = tuple(name for name, spec in INPUTS.items() if spec.sets_scale)


def bounds_of(name: str, graded: bool) -> tuple[float, float]:
    """With graded scores, points are in the score's own units and lose their bound of 1."""
    spec = INPUTS[name]
    if spec.unit == "points" and graded:
        return -MAX_SCORE if spec.low < 0 else spec.low, MAX_SCORE
    return spec.low, spec.high


def is_share(name: str, graded: bool) -> bool:
    """Whether it is held as a fraction and shown times 100."""
    return INPUTS[name].unit == "percent" or (INPUTS[name].unit == "points" and not graded)


def default_is_implied(question: str, name: str, has_pilot: bool) -> bool:
    """Whether leaving it out means its default. Otherwise it is then searched, or measured."""
    spec = INPUTS[name]
    # A limit on a search over what a pilot measures overrules the pilot, even at its default.
    overrules_pilot = any(
        each.measurable and name in (key, each.searched_up_to) for key, each in INPUTS.items()
    )
    return not ((spec.searched_up_to and question == "cheapest") or (overrules_pilot and has_pilot))


def given_weights(strata: Mapping[str, Any]) -> dict[str, float]:
    """Not rescaled. A stratum is its weight, or a mapping that holds it."""
    return {name: entry["weight"] if isinstance(entry, Mapping) else entry for name, entry in strata.items()}
