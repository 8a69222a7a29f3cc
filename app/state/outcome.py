"""A draft, put to the planner."""

import logging
from contextlib import suppress
from typing import Literal, NamedTuple

from planner._catalog import INPUTS, in_group
from planner._catalog.declaration import Group
from planner._errors import InputError, Unreachable
from planner._planning.plan import Interval, Plan, ask, ceiling_of, verdict_of
from planner._study.bounds import BOUNDED, ROUNDING, feasible_range
from planner._study.building import build
from planner._wording import details
from planner._wording.conflicts import costs_missing, smallest_gap_with_margin
from planner._wording.finding import Finding
from planner._wording.names import LABELS
from planner._wording.terms import Stated

from .draft import Draft
from .strata import ASKING

_ONE_SCHEME = (
    "One plan cannot have both batches and {}: they are not supported together. Set batches to 1, or {}."
)
_NEEDS_PAIRS = "A plan with {} needs both systems on the same items. Tick “Paired”, or {}."
_SCHEME_WORDS = {"strata": "strata", "prompts": "several prompts", "judge": "a judge"}
_ASKING = {
    "judge_agreement": "How often the judge's pass or fail is the same as people's. Or give the judge's "
    "correlation, or measure it in a pilot.",
    "prompt_sd": "How far the true gap moves from one prompt to another. It varies too much to guess: "
    "a pilot with several prompts measures it.",
    "strata": ASKING,
}


class Outcome(NamedTuple):
    draft: Draft
    kind: Literal["answered", "incomplete", "invalid", "unreachable"]
    answer: Plan | Interval | None = None
    problem: str = ""  # why there is no answer
    ranges: dict[str, tuple[float, float]] = {}  # noqa: RUF012
    wanted: tuple[str, ...] = ()  # the inputs to ask the user for
    ceiling: Plan | Interval | None = None  # as near as a question that is out of reach comes

    @property
    def centre(self) -> Plan | Interval:
        """What a curve or a table is drawn around."""
        if (centre := self.answer or self.ceiling) is None:
            raise InputError(self.problem)
        return centre

    @property
    def examples(self) -> list[Finding]:
        """The verdict's line on example values, if there are any. This one needs no answer."""
        given, marked = self.draft.given, self.draft.guide.examples
        rows = [Stated(name, given[name], "example", self.draft.graded) for name in given if name in marked]
        return [details.examples(rows)] if rows else []

    @property
    def impossible(self) -> list[str]:
        """The entered values that the other inputs leave no room for."""
        return [
            name
            for name, (low, high) in self.ranges.items()
            if self.kind == "invalid"
            and not low - ROUNDING <= self.draft.given.get(name, low) <= high + ROUNDING
        ]


def outcome_of(draft: Draft) -> Outcome:
    ranges = {} if draft.missing else _feasible_ranges(draft)
    if mistakes := [typo.message for typo in draft.typos.values() if typo.text]:
        return Outcome(draft, "invalid", None, " ".join(mistakes), ranges)
    if refusal := _unsupported(draft):  # no use asking for more
        return Outcome(draft, "invalid", None, refusal)
    if draft.missing:
        asking = "\n".join(_asking(name, draft) for name in draft.missing)
        return Outcome(draft, "incomplete", None, asking, wanted=tuple(draft.missing))
    try:
        return _answered(draft)._replace(ranges=ranges)
    except Exception as error:
        if isinstance(error, InputError) and error.finding.sentence is costs_missing:
            costs = tuple(name for name in in_group(Group.COSTS) if name in error.finding.values["costs"])
            return Outcome(draft, "incomplete", None, explain(error), ranges, costs)
        return Outcome(draft, "invalid", None, explain(error), ranges)


def _unsupported(draft: Draft) -> str:
    if draft.question == "gap" and "margin" in draft.traits:
        return smallest_gap_with_margin(draft.given["goal"]).text(LABELS)
    if not draft.scheme:
        return ""
    way_out = (
        "ask another question" if draft.question == "prompts" else "set “Also plan for” to “Nothing more”"
    )
    if draft.given.get("looks", 1) > 1:
        return _ONE_SCHEME.format(_SCHEME_WORDS[draft.scheme], way_out)
    is_unpaired = draft.scheme != "strata" and "unpaired" in draft.traits
    return _NEEDS_PAIRS.format(_SCHEME_WORDS[draft.scheme], way_out) * is_unpaired


def _answered(draft: Draft) -> Outcome:
    try:
        answer = ask(draft.command, draft.given, draft.guide)
    except Unreachable as error:
        ceiling = ceiling_of(draft.command, draft.given, draft.guide)
        return Outcome(draft, "unreachable", problem=explain(error), ceiling=ceiling)
    verdict_of(answer)  # worked out here, off the event loop
    no_clusters = (
        draft.question == "clusters" and answer.clusters == answer.items and "items" not in draft.given
    )
    return Outcome(draft, "answered", answer, wanted=("cluster_size",) * no_clusters)


def _asking(name: str, draft: Draft) -> str:
    if name in draft.typos:
        return draft.typos[name].message
    return _ASKING.get(name, INPUTS[name].help) + " Give it in the score's own units." * (
        draft.graded and INPUTS[name].unit == "points"
    )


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
    ranges: dict[str, tuple[float, float]] = {}
    if draft.bound:
        return {}
    with suppress(InputError):  # asking the question reports it
        study = build(draft.command, draft.given)
        study = study.but(gap=study.gap or 0.0)
        for name in filter(draft.applicable.__contains__, BOUNDED):
            low, high = feasible_range(study, name)
            ranges[name] = (float(low), float(max(low, high)))
            if not low - ROUNDING <= draft.given.get(name, low) <= high + ROUNDING:
                break  # the later ranges would rest on an impossible value
    return ranges
