"""One plan's inputs, carried over to another question or under other values."""

from collections.abc import Mapping
from typing import Any

from .._catalog import ACCEPTED, ONE_SCORE_AIMS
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
