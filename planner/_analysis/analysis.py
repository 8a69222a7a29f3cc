"""What a comparison will test, settled from the keywords and the plan before any score is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from .._engine.model import signal_kept
from .._engine.power import ENUMERATED_TESTS
from .._errors import InputError
from .._inputs.building import check_margin, choose_test, complications_of
from .._inputs.catalog import INPUTS
from .._inputs.checking import check_value
from .._inputs.request import MARGIN_GOALS
from .._planning.answers import Plan
from .._reading import Results
from .._wording.numbers import counted, points
from . import pairing

MAX_SYSTEMS = 100
DECISION_INPUTS = (
    "alpha",
    "sides",
    "target_power",
    "test",
    "models",
    "comparisons",
    "goal",
    "margin",
    "paired",
    "label_error",
    "grader_error",
    "title",
)


@dataclass(frozen=True)
class Analysis:
    systems: tuple[str, ...]  # the baseline first
    pairs: tuple[tuple[str, str], ...]  # baseline, candidate
    test: str
    difference_test: str  # for tiers, which ask about a difference whatever the goal
    goal: str
    margin: float  # as the grader will see it; 0 without one
    alpha: float
    sides: int
    direction: int
    guessed_direction: bool  # the test has a direction, and nobody named the baseline
    target_power: float
    paired: bool
    graded: bool
    clustered: bool
    repeats: bool
    title: str | None
    notes: tuple[str, ...]


def settle(
    results: Results, plan: Plan | None, baseline: Any, candidate: Any, keywords: dict[str, Any]
) -> Analysis:
    if plan is not None and not isinstance(plan, Plan):
        raise InputError(
            f"plan must be a Plan that compares systems, not of type {type(plan).__name__}. "
            "Open a file with load()."
        )
    given = {
        name: check_value(name, value, results.graded)
        for name, value in keywords.items()
        if value is not None
    }
    notes = [] if plan is None else list(_departures(results, plan, given))
    chosen = _decision(plan, given, notes)
    named = pairing.named_pair(results, baseline, candidate)
    if (
        named == (None, None)
        and plan is not None
        and plan.pilot is not None
        and plan.pilot.baseline in results.models
    ):
        named = plan.pilot.baseline, None
    systems = _systems(results, *named)
    pairs = _pairs(chosen, given, systems, named != (None, None), plan is not None, notes)
    repeats = bool((results.scores["runs"][results.scores["model"].isin(systems)] > 1).any())
    test = _test(chosen, plan, given, complications_of(results.graded, results.clustered, repeats), notes)
    margin = _observed_margin(chosen, results.graded, notes)
    return Analysis(
        systems=systems,
        pairs=pairs,
        test=test,
        difference_test="mid-p" if margin and test == "score" else test,
        margin=margin,
        direction=-1 if plan is not None and plan.gap < 0 else 1,
        guessed_direction=_is_directed(chosen) and named == (None, None),
        graded=results.graded,
        clustered=results.clustered,
        repeats=repeats,
        notes=tuple(notes),
        **{name: chosen[name] for name in ("goal", "alpha", "sides", "target_power", "paired", "title")},
    )


def _decision(plan: Plan | None, given: dict[str, Any], notes: list[str]) -> dict[str, Any]:
    """Each decision keyword: as given, else as planned, else its default."""
    planned = {
        name: INPUTS[name].default if plan is None else getattr(plan, name) for name in DECISION_INPUTS
    }
    if "goal" in given and given["goal"] not in MARGIN_GOALS:
        planned["margin"] = None
    chosen = planned | given
    if chosen["goal"] == "best":
        chosen |= {"goal": "difference", "test": given.get("test", "auto")}
        notes.append(
            "The goal 'best' involves no test, so read the ranking; the tiers show which leads are real."
        )
    check_margin(chosen["goal"], chosen["margin"])
    return chosen


def _test(
    chosen: dict[str, Any],
    plan: Plan | None,
    given: dict[str, Any],
    complications: list[str],
    notes: list[str],
) -> str:
    test = chosen["test"]
    if plan is not None and "test" not in given and plan._request.given.get("test", "auto") == "auto":
        # The plan's test was picked for its own design and goal; if these differ, pick again.
        if test in ENUMERATED_TESTS and complications:
            notes.append(
                f"The results have {complications[0]}, which the plan did not, "
                "so the t test replaces its test."
            )
            test = "auto"
        elif (chosen["goal"], chosen["paired"]) != (plan.goal, plan.paired):
            test = "auto"
    return choose_test(test, chosen["goal"], chosen["paired"], complications)


def _systems(results: Results, baseline: str | None, candidate: str | None) -> tuple[str, ...]:
    names = list(results.models)
    if candidate is not None and baseline is None:
        if len(names) != 2:
            raise InputError(
                f"candidate needs a baseline to be compared with. Name one of {pairing.names_of(results)}."
            )
        baseline = next(name for name in names if name != candidate)
    if baseline is not None and candidate is not None:
        return baseline, candidate
    if len(names) > MAX_SYSTEMS:
        raise InputError(
            f"There are {len(names):,} systems, past the limit of {MAX_SYSTEMS}. Choose some with --systems."
        )
    baseline = baseline or pairing.usual_baseline(names)
    return (baseline, *(name for name in names if name != baseline))


def _is_directed(chosen: dict[str, Any]) -> bool:
    return chosen["goal"] == "non-inferiority" or (chosen["sides"], chosen["goal"]) == (1, "difference")


def _pairs(
    chosen: dict[str, Any],
    given: dict[str, Any],
    systems: tuple[str, ...],
    named: bool,
    planned: bool,
    notes: list[str],
) -> tuple[tuple[str, str], ...]:
    """`named` says whether the user chose the baseline, and `planned` whether there is a plan."""
    directed = _is_directed(chosen)
    if directed and len(systems) > 1 and not (named or planned):
        raise InputError(
            "A one-sided or non-inferiority test needs a direction, and must not take it from the data. "
            "Name the baseline (--baseline), or give the plan (--from)."
        )
    against_baseline = directed or chosen["comparisons"] == "vs-baseline"
    if against_baseline and not named:
        notes.append(f"{systems[0]} was taken as the baseline. Name another with --baseline.")
    if directed and len(systems) > 2 and chosen["comparisons"] == "all-pairs":
        if "comparisons" in given:
            raise InputError(
                "comparisons 'all-pairs' is not supported with a one-sided test. Use 'vs-baseline'."
            )
        notes.append("The test has a direction, so each system is compared with the baseline only.")
    if ("models" in given or planned) and chosen["models"] != len(systems):
        notes.append(
            f"Planned for {chosen['models']} systems; "
            f"p-values are adjusted for the {len(systems)} compared here."
        )
    return tuple(pair for pair in combinations(systems, 2) if pair[0] == systems[0] or not against_baseline)


def _observed_margin(chosen: dict[str, Any], graded: bool, notes: list[str]) -> float:
    kept = signal_kept(chosen["label_error"], chosen["grader_error"])
    if kept < 1 and graded:
        raise InputError("label_error and grader_error are not supported with graded scores. Leave them out.")
    if kept < 1 and chosen["margin"] is None:
        notes.append(
            "Label and grader error only shrink a margin, so they changed nothing: "
            "gaps are shown as observed."
        )
    elif kept < 1:
        notes.append(
            f"Imperfect grading shrinks every gap, so the margin of {points(chosen['margin'])} "
            f"was shrunk to {points(chosen['margin'] * kept)} too."
        )
    return float((chosen["margin"] or 0.0) * kept)


def _departures(results: Results, plan: Plan, given: dict[str, Any]) -> Iterator[str]:
    if changed := [
        name
        for name, value in given.items()
        if name != "title" and value not in (getattr(plan, name), "auto")
    ]:
        yield f"This departs from the plan in: {', '.join(changed)}."
    if plan._request.graded != results.graded:
        yield f"The plan is for {'pass/fail' if results.graded else 'graded'} scores, but these are not."
    if plan.clusters < plan.items and not results.clustered:
        yield (
            "The plan has clusters but the results name none, so the intervals may be too narrow. "
            "Use --cluster-column."
        )
    if (most := int(results.scores["model"].value_counts().max())) < plan.items:
        yield (
            f"The plan called for {counted(plan.items, 'item')} and the results have {most:,}, "
            "so power is lower than planned."
        )
