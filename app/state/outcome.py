"""A draft, put to the planner."""

import logging
from contextlib import suppress
from typing import NamedTuple

from planner._errors import InputError, Unreachable
from planner._planning.plan import Interval, Plan, ask
from planner._study.bounds import BOUNDED, ROUNDING, feasible_range
from planner._study.building import build
from planner._study.guide import Guide
from planner._wording.names import LABELS

from .draft import Draft


class Outcome(NamedTuple):
    draft: Draft
    answer: Plan | Interval | None
    problem: str  # why there is no answer
    unreachable: bool  # the inputs are fine, and the answer is that no size will do
    ranges: dict[str, tuple[float, float]]

    @property
    def impossible(self) -> list[str]:
        """The entered values that the other inputs leave no room for."""
        return [
            name
            for name, (low, high) in self.ranges.items()
            if self.answer is None
            and not low - ROUNDING <= self.draft.inputs.get(name, low) <= high + ROUNDING
        ]


def outcome_of(draft: Draft) -> Outcome:
    ranges = _feasible_ranges(draft)
    if draft.typos:
        return Outcome(draft, None, " ".join(typo.message for typo in draft.typos.values()), False, ranges)
    try:
        answer = ask(draft.command, draft.inputs, Guide(pinned=draft.pinned))
        str(answer)  # works the verdict out here, off the event loop
    except (InputError, Unreachable) as error:
        return Outcome(draft, None, explain(error), isinstance(error, Unreachable), ranges)
    except Exception as error:
        return Outcome(draft, None, explain(error), False, ranges)
    return Outcome(draft, answer, "", False, ranges)


def explain(error: Exception) -> str:
    """What to show for an error. A fault of our own is logged, and must not leave an old answer on show."""
    if isinstance(error, InputError | Unreachable):
        return error.finding.text(LABELS)
    logging.getLogger(__name__).error("Unexpected error", exc_info=error)
    return (
        "The planner failed on this, through no fault of yours. "
        "Please report it with this page's link and the details printed in the terminal."
    )


def _feasible_ranges(draft: Draft) -> dict[str, tuple[float, float]]:
    ranges = {}
    with suppress(InputError):  # asking the question reports it
        study = build(draft.command, dict(draft.inputs))
        study = study.but(gap=study.gap or 0.0)
        for name in filter(draft.applicable().__contains__, BOUNDED):
            low, high = feasible_range(study, name)
            ranges[name] = (float(low), float(max(low, high)))
            if not low - ROUNDING <= draft.inputs.get(name, low) <= high + ROUNDING:
                break  # the later ranges would rest on an impossible value
    return ranges
