"""A saved plan, asked again."""

import math
import os
from collections.abc import Mapping
from typing import Any

from .._catalog import INPUTS
from .._errors import InputError, Unreachable
from .._study.building import vary
from .._study.guide import Guide
from .._study.sources import assumed_names
from .._wording import files as say
from .overriding import overridden
from .plan import Interval, Plan, ask, study_of, taken_in, with_looks_taken
from .plan_format import OF_A_BOUND, SavedPlan, read, to_toml


def restore(
    saved: SavedPlan, question: str | None = None, changes: Mapping[str, Any] | None = None
) -> Plan | Interval:
    """The saved plan's answer; or with another question or `changes`, that of the plan so altered."""
    answer = _asked_again(saved, question, changes)
    return with_looks_taken(answer, saved.taken) if isinstance(answer, Plan) else answer


def _asked_again(
    saved: SavedPlan, question: str | None, changes: Mapping[str, Any] | None
) -> Plan | Interval:
    question = question or saved.question
    inputs, dropped = overridden(question, saved.given, changes or {})
    if (question == "interval") != (saved.question == "interval"):
        for name in OF_A_BOUND:  # they mean one thing for a gap, and another for one score
            if name not in (changes or ()) and inputs.pop(name, None) is not None:
                dropped.append(name)
    doubts = (say.may_be_cut_short(),) * saved.ends_early
    notes = [*doubts, say.left_out_of_plan(dropped)] if dropped else [*doubts]
    altered = any(
        inputs.get(name) != saved.given.get(name, INPUTS[name].default) for name in inputs if name != "title"
    )
    if saved.edited or altered or dropped or question != saved.question:
        if still_assumed := [name for name in saved.assumed if name not in inputs]:
            notes.append(say.derived_anew(still_assumed))
        return ask(question, inputs, notes=tuple(notes))
    try:
        fresh = ask(question, inputs)
        if not _unmet(saved, fresh, tolerance=1e-9):
            is_whole = not saved.shows_loss and saved.assumed.keys() >= set(fresh.assumed)
            return fresh if is_whole or not doubts else ask(question, inputs, notes=doubts)
    except Unreachable:
        pass
    pinned = ask(question, inputs, Guide(pinned=saved.assumed), doubts)
    if unmet := _unmet(saved, pinned, tolerance=1e-6):
        raise InputError(say.assumed_does_not_fit(unmet[0], saved.assumed[unmet[0]]))
    return pinned


def _unmet(saved: SavedPlan, answer: Plan | Interval, tolerance: float) -> list[str]:
    """The file's assumed values that the answer does not have. One that its design has no use for is met."""
    spare = set(assumed_names(vary(study_of(answer)))) - set(answer.assumed)
    return [
        name
        for name, value in saved.assumed.items()
        if name not in spare
        and not (
            name in answer.assumed
            and math.isclose(getattr(answer, name), value, rel_tol=tolerance, abs_tol=1e-12)
        )
    ]


def load(path: str | os.PathLike[str]) -> Plan | Interval:
    """Open a plan file, and work its answer out again from its inputs."""
    return restore(read(path))


def text_of(answer: Plan | Interval) -> str:
    """What `answer.save` writes."""
    return to_toml(study_of(answer), vars(answer), taken_in(answer))
