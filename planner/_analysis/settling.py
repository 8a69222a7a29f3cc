"""What a comparison will test, settled from the keywords and the plan before any score is looked at."""

from collections.abc import Iterator, Set
from dataclasses import replace
from typing import Any

from .._catalog import taken_by
from .._catalog.declaration import Trait
from .._catalog.inputs import Inputs
from .._engine.decision import MARGIN_GOALS, Decision
from .._errors import InputError
from .._inputs.checking import check_value
from .._planning.plan import Interval, Plan, study_of
from .._reading import Results, score_of
from .._study.building import check_applicable
from .._study.choosing import choose_test, complication_of
from .._study.study import decision_of, traits_of
from .._wording import bound_gates, decisions
from .._wording import comparisons as say
from .._wording.finding import Finding
from .._wording.notes import against_baseline_only
from . import pairing
from .analysis import Analysis
from .departures import departures
from .designs.choosing import DESIGN_KEYWORDS, design_of
from .direction import Direction, direction_of

MAX_SYSTEMS = 100


def settle(
    results: Results, plan: Plan | None, baseline: Any, candidate: Any, keywords: dict[str, Any]
) -> Analysis:
    if isinstance(plan, Interval) and study_of(plan).has_bound:
        raise InputError(bound_gates.plan_is_a_bound())
    if plan is not None and not isinstance(plan, Plan):
        raise InputError(say.not_a_plan(type(plan).__name__))
    named = pairing.named_pair(results, baseline, candidate)
    if (
        named == (None, None)
        and plan is not None
        and plan.pilot is not None
        and plan.pilot.baseline in results.models
    ):
        named = plan.pilot.baseline, None
    systems, is_named = _systems(results, *named), named != (None, None)
    design = design_of(results, systems, plan, keywords)
    scored = design.measured.results
    given = {
        name: check_value(name, value, scored.graded and not design.measured.of_classes)
        for name, value in keywords.items()
        if value is not None and name not in DESIGN_KEYWORDS and not (name == "test" and design.own_test)
    }
    notes = [] if plan is None else list(departures(design, systems, plan, given))
    if design.own_test:  # its intervals are the t test's
        given["test"] = "t"
    chosen = _chosen(plan, given, notes)
    direction = _direction(results, plan, given, notes)
    if direction.in_doubt and chosen.margin is not None:
        raise InputError(decisions.which_way(direction.score, "A margin"))

    decision = _among(decision_of(chosen), given, systems, is_named, plan is not None, notes)
    repeats = design.repeats(systems)
    traits = traits_of(
        scored.graded, chosen.paired, chosen.goal, False, scored.clustered, repeats, design.scheme
    )
    estimator = design.measured.estimator(chosen.paired, decision.has_margin)
    if plan is not None and "test" not in given and _outgrown(plan, chosen, traits, notes):
        decision = decision._replace(test="auto")
    decision = decision._replace(test=choose_test(decision, estimator, traits))
    design.check(decision, chosen.paired)
    notes += _imperfect_grading(chosen, decision, scored.graded)
    return Analysis(
        systems=systems,
        decision=decision,
        estimator=estimator,
        design=design,
        direction=direction,
        plan=plan,
        guessed_direction=decision.is_directed and not is_named,
        score_alpha=chosen.alpha,
        target_power=chosen.target_power,
        clustered=scored.clustered,
        repeats=repeats,
        title=chosen.title,
        notes=(*design.measured.notes, *design.notes, *notes),
    )


def _chosen(plan: Plan | None, given: dict[str, Any], notes: list[Finding]) -> Inputs:
    """Each keyword: as given, else as planned, else its default."""
    planned = {} if plan is None else {name: getattr(plan, name) for name in (*taken_by("compare"), "gap")}
    if "goal" in given and given["goal"] not in MARGIN_GOALS:
        planned["margin"] = None
    chosen = Inputs(**planned | given)
    if plan is not None:  # what the plan called an improvement stays one
        chosen = replace(chosen, lower_is_better=plan.lower_is_better)
    if decision_of(chosen).only_ranks:
        chosen = replace(chosen, goal="difference", test=given.get("test", "auto"))
        notes.append(say.ranking_only())
    margin: set[Trait] = {"margin"} if decision_of(chosen).has_margin else set()
    check_applicable({"margin": chosen.margin}, margin, chosen.goal)
    return chosen


def _direction(results: Results, plan: Plan | None, given: dict[str, Any], notes: list[Finding]) -> Direction:
    planned = {} if plan is None else study_of(plan).given
    score = score_of(results)
    direction = direction_of(score, given.get("lower_is_better", planned.get("lower_is_better")))
    if score.lower_is_better not in (None, direction.lower_is_better):
        notes.append(decisions.direction_overruled(score.name, direction.lower_is_better))
    return direction


def direction_to_repeat(results: Results, plan: Plan, recorded: bool) -> bool | None:
    """None if the recorded direction follows anyway, so that an assumed one is still called assumed."""
    unaided = _direction(results, plan, {}, [])
    return recorded if unaided.in_doubt or unaided.lower_is_better != recorded else None


def _outgrown(plan: Plan, chosen: Inputs, traits: Set[Trait], notes: list[Finding]) -> bool:
    """Whether the plan's test was picked for a design or a goal other than the results'."""
    if study_of(plan).changed("test"):
        return False
    if decision_of(chosen).enumerates and (complication := complication_of(traits)):
        notes.append(say.test_replaced(complication))
        return True
    return (chosen.goal, chosen.paired) != (plan.goal, plan.paired)


def _systems(results: Results, baseline: str | None, candidate: str | None) -> tuple[str, ...]:
    names = list(results.models)
    if candidate is not None and baseline is None:
        if len(names) != 2:
            raise InputError(say.candidate_alone(names))
        baseline = next(name for name in names if name != candidate)
    if baseline is not None and candidate is not None:
        return baseline, candidate
    if len(names) > MAX_SYSTEMS:
        raise InputError(say.too_many_systems(len(names), MAX_SYSTEMS))
    baseline = baseline or pairing.usual_baseline(names)
    return (baseline, *(name for name in names if name != baseline))


def _among(
    decision: Decision,
    given: dict[str, Any],
    systems: tuple[str, ...],
    named: bool,
    planned: bool,
    notes: list[Finding],
) -> Decision:
    """The decision for these systems. `named` says whether the user chose the baseline."""
    directed = decision.is_directed
    if directed and len(systems) > 1 and not (named or planned):
        raise InputError(say.needs_direction())
    if decision.with_baseline_only and not named:
        notes.append(say.baseline_guessed(systems[0]))
    if directed and len(systems) > 2 and not decision.against_baseline:
        if "comparisons" in given:
            raise InputError(say.all_pairs_directed())
        notes.append(against_baseline_only())
    if ("models" in given or planned) and decision.systems != len(systems):
        notes.append(say.other_count(decision.systems, len(systems)))
    return decision._replace(systems=len(systems), against_baseline=decision.with_baseline_only)


def _imperfect_grading(chosen: Inputs, decision: Decision, graded: bool) -> Iterator[Finding]:
    if not (chosen.label_error or chosen.grader_error):
        return
    if graded:
        raise InputError(say.errors_with_graded())
    yield (
        say.errors_changed_nothing()
        if chosen.margin is None
        else say.margin_shrunk(chosen.margin, decision.margin)
    )
