"""A saved plan, asked again."""

import math
import os
from collections.abc import Mapping
from typing import Any

from .._catalog import INPUTS
from .._errors import InputError, Unreachable
from .._study.guide import Guide
from .._wording import files as say
from .overriding import overridden
from .plan import Interval, Plan, ask, study_of
from .plan_format import SavedPlan, read, to_toml


def restore(
    saved: SavedPlan, question: str | None = None, changes: Mapping[str, Any] | None = None
) -> Plan | Interval:
    """The saved plan's answer; or with another question or `changes`, that of the plan so altered."""
    question = question or saved.question
    inputs, dropped = overridden(question, saved.given, changes or {})
    notes = [say.left_out_of_plan(dropped)] if dropped else []
    altered = any(
        inputs.get(name) != saved.given.get(name, INPUTS[name].default) for name in inputs if name != "title"
    )
    if saved.edited or altered or dropped or question != saved.question:
        if still_assumed := [name for name in saved.assumed if name not in inputs]:
            notes.append(say.derived_anew(still_assumed))
        return ask(question, inputs, notes=tuple(notes))
    try:
        fresh = ask(question, inputs)
        if all(
            name in fresh.assumed and math.isclose(getattr(fresh, name), value, rel_tol=1e-9)
            for name, value in saved.assumed.items()
        ):
            return fresh
    except Unreachable:
        pass
    pinned = ask(question, inputs, Guide(pinned=saved.assumed))
    for name, value in saved.assumed.items():
        if name not in pinned.assumed or not math.isclose(
            getattr(pinned, name), value, rel_tol=1e-6, abs_tol=1e-12
        ):
            raise InputError(say.assumed_does_not_fit(name, value))
    return pinned


def load(path: str | os.PathLike[str]) -> Plan | Interval:
    """Open a plan file, and work its answer out again from its inputs."""
    return restore(read(path))


def text_of(answer: Plan | Interval) -> str:
    """What `answer.save` writes."""
    return to_toml(study_of(answer), vars(answer))
