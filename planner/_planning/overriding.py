"""One plan's inputs, carried over to another question or under other values."""

from collections.abc import Mapping
from typing import Any

from .._catalog import ACCEPTED, INPUTS, ONE_SCORE_AIMS
from .._catalog.estimates import Estimates
from .._engine.decision import MARGIN_GOALS

DESIGN = ("clusters", "items", "cluster_size")  # in the order in which they give way


def overridden(
    question: str, base: Mapping[str, Any], changes: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    """`base` under `changes`, and the names in `base` that had to be left out."""
    inputs = {name: value for name, value in base.items() if name in ACCEPTED[question]} | dict(changes)
    if question == "interval":
        if aims := [name for name in ONE_SCORE_AIMS if name in changes]:  # one aim gives way to another
            inputs = {
                name: value for name, value in inputs.items() if name in aims or name not in ONE_SCORE_AIMS
            }
        if ("items" in changes) != ("half_width" in changes):
            inputs.pop("half_width" if "items" in changes else "items", None)
    if "goal" in changes and (changes["goal"] in MARGIN_GOALS) != (base.get("goal") in MARGIN_GOALS):
        # A gap to detect is not a gap to expect, nor the reverse.
        inputs = {
            name: value for name, value in inputs.items() if name in changes or name not in ("gap", "margin")
        }
    room = 1 if question in ("items", "clusters") or "half_width" in inputs else 2
    for name in DESIGN:
        if (
            name not in changes
            and sum(part in inputs for part in DESIGN) > room
            and (room == 1 or changes.keys() & DESIGN)
        ):
            inputs.pop(name, None)
    return inputs, [name for name in base if name not in inputs]


def for_a_pilot(
    question: str, base: Mapping[str, Any], changes: Mapping[str, Any], pilot: Estimates
) -> tuple[dict[str, Any], list[str]]:
    """As `overridden`, but what the pilot measured about the systems gives way to it, in each stratum too."""
    measured = {
        name
        for name, spec in INPUTS.items()
        if spec.role == "world" and (getattr(pilot, name, None) is not None or "no pilot" in spec.only_with)
    }
    kept = {name: value for name, value in base.items() if name not in measured and name != "pilot"}
    lost = measured & base.keys()
    if pilot.strata and isinstance(next(iter(kept.get("strata", {}).values()), None), Mapping):
        lost |= {name for own in kept["strata"].values() for name in own} & measured
        kept["strata"] = {
            stratum: {name: value for name, value in own.items() if name not in measured}
            for stratum, own in kept["strata"].items()
        }
    inputs, dropped = overridden(question, kept, changes)
    return inputs, [name for name in INPUTS if (name in lost and name not in changes) or name in dropped]
