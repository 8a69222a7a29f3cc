"""Strata, prompts and a judge. A plan has one of them at most, so the form offers them as one choice."""

from collections.abc import Mapping
from typing import Any

from planner._catalog import GROUPED, INPUTS, ONE_SCORE_AIMS
from planner._catalog.declaration import Group
from planner._inputs.pilot import Pilot

_GROUPS = {"strata": Group.STRATA, "prompts": Group.PROMPTS, "judge": Group.JUDGE}
# Each with its inputs, which are offered only once it is chosen.
SCHEMES = {
    scheme: tuple(
        name for name in GROUPED if group is INPUTS[name].group or INPUTS[name].matters_with == scheme
    )
    for scheme, group in _GROUPS.items()
}
SCHEME_OF = {name: scheme for scheme, names in SCHEMES.items() for name in names}
BOUNDS = tuple(name for name in ONE_SCORE_AIMS if name != "half_width")


def scheme_in(inputs: Mapping[str, Any]) -> str:
    """The one that these inputs ask for; empty if none."""
    has_judged_pilot = getattr(inputs.get("pilot"), "judge_correlation", None) is not None
    asking = {
        "strata": ("strata", "stratum_gap"),
        "judge": ("judged", "judge_correlation", "judge_agreement", *["cost_per_judged"] * has_judged_pilot),
        "prompts": ("prompts", "prompt_sd"),
    }
    changed = {name for name, value in inputs.items() if value != INPUTS[name].default}
    return next((scheme for scheme, names in asking.items() if not changed.isdisjoint(names)), "")


def bound_in(inputs: Mapping[str, Any]) -> str:
    return next((name for name in BOUNDS if name in inputs), "")


def schemes_of(pilot: Pilot | None) -> tuple[str, ...]:
    """What a pilot's files had."""
    if pilot is None:
        return ()
    had = pilot.stratum_items, pilot.prompt_sd is not None, pilot.judge_correlation is not None
    return tuple(scheme for scheme, has in zip(SCHEMES, had, strict=True) if has)
