"""What goes under a verdict's headline. Each function yields its finding if it applies."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from .._catalog import INPUTS, in_group
from .._catalog.declaration import Group
from .._catalog.thresholds import RARE_OUTCOME
from .._engine.decision import ENUMERATED_TESTS
from .._study.allocation import allocation_of, covers_strata
from .._study.assumptions import fill, open_values
from .._study.batches import has_looks
from .._study.bounds import discordance_at
from .._study.building import searches_cluster_size, searches_prompts, searches_runs
from .._study.describing import aim_of, chance_of, level_of, result_of, size_of, test_of
from .._study.evaluate import cost_of, cost_parts, design_effect_of, estimator_of, power_of
from .._study.guide import FAVOURABLE
from .._study.populations import population_of
from .._study.sources import assumed_names
from .._study.strata import pilots_items
from .._study.study import Study
from .._wording import answers, judges, looks, strata
from .._wording import details as say
from .._wording.finding import Finding
from .._wording.measures import name_of
from .buying import plain_mixes
from .nearby import chance_at, nearby
from .scheme_findings import scheme_findings, without_judge
from .sensitivity import breaking_point
from .solving import ask_again, follow_up

_WORTH_SAYING = 0.005  # of a cost
_WRONG_SIGN_MATTERS = 0.01  # of significant results


class _Inflated(NamedTuple):
    ratio: float | None  # None if a significant result is all but impossible
    wrong_sign: float


def findings(study: Study, power: float) -> Iterator[Finding]:
    resolves, size = power >= study.target_power and covers_strata(study), size_of(study)
    yield from measure_findings(study)
    if size.has_clusters or size.runs > 1:
        yield say.worth(size, size.items / design_effect_of(study))
    if study.question == "power" or not resolves:
        yield from _size_needed(study, resolves)
        if not resolves and study.runs_per_score == 1:
            yield from _more_runs(study)
        if study.margin is None:
            yield _smallest_gap(study)
        yield from _breaking_points(study, resolves)
    yield from scheme_findings(study, power)
    if found := _exaggeration(study, power):
        yield say.exaggeration(found.ratio)
        yield from [say.wrong_sign(found.wrong_sign)] * (found.wrong_sign >= _WRONG_SIGN_MATTERS)
    yield from _unchanged_system(study, power)
    yield from _imperfect_grading(study)
    yield from _point_estimate(study)
    yield from _set_today(study)
    yield from _rare_failures(study)
    yield from _if_given_are_off(study)
    if cost := cost_of(study):
        yield say.cost(cost, cost_parts(study), has_looks(study))
    if study.question == "cheapest":
        yield from _savings(study)
        yield from _less_would_do(study, resolves)
        yield from _search_limits(study)
    yield from _analysis(study)


def asides(study: Study, power: float) -> Iterator[Finding]:
    """What is true, but changes no decision."""
    yield answers.meaning(aim_of(study), chance_of(study, power))
    found = _exaggeration(study, power)
    if found and found.ratio and study.sides == 2 and found.wrong_sign < _WRONG_SIGN_MATTERS:
        yield say.wrong_sign(found.wrong_sign)
    if study.test == "mid-p" and not has_looks(study) and (exact := follow_up(study, "items", test="exact")):
        yield say.stricter_test(size_of(exact))


def measure_findings(study: Study) -> Iterator[Finding]:
    if (pilot := study.pilot) is not None and pilot.measure != "mean":
        positives = pilot.positive_share * study.design.items or None
        yield say.of_measure(
            name_of(pilot.measure),
            study.runs_per_score,
            positives,
            pilot.measure == "macro-f1",
            study.margin is not None and study.graded,
        )


def _size_needed(study: Study, resolves: bool) -> Iterator[Finding]:
    if (enough := follow_up(study, "items")) is not None:
        yield _against_enough(study, enough, resolves)
    elif study.judged is not None:
        alone = without_judge(study)
        yield judges.judge_more(alone.items if alone else None)
    elif study.scheme != "prompts":  # whose ceiling is said in its place
        yield say.no_size_would_do(study.effect_input)


def _against_enough(study: Study, enough: Study, resolves: bool) -> Finding:
    size, clusters = size_of(enough), study.design.clusters
    if not resolves:
        return say.size_needed(size, cost_of(enough), study.target_power)
    if size.clusters > clusters:
        return say.power_dips(size)
    return say.size_would_do(size, cost_of(enough)) if size.clusters < clusters else say.nothing_smaller()


def _more_runs(study: Study) -> Iterator[Finding]:
    test, name = study.test if study.test == "normal" else "t", study.estimator.run_input
    enough = follow_up(study, "runs", test=test)
    if enough is None:
        lucky = replace(study.guide, leaning={name: FAVOURABLE.leaning[name]}, pinned={})
        yield say.runs_cannot_help(
            not study.knows(name) and follow_up(study, "runs", lucky, test=test) is not None
        )
    elif enough.runs > study.runs:  # otherwise the gain would be the t test's, not the runs'
        assumed = {} if study.knows(name) else {name: open_values(enough)[name]}
        needs_t_test = study.given.get("test") in ENUMERATED_TESTS
        yield say.more_runs(enough.runs, assumed, needs_t_test, cost_of(enough), study.scheme == "strata")


def _smallest_gap(study: Study) -> Finding:
    direction, mirrored = "gap", dict[str, bool]()
    # A regression is an improvement in the opposite sense, unless wrong labels tilt the scale.
    if study.decision.direction < 0 and not study.paired and study.label_error:
        direction = "improvement"
    elif study.decision.direction < 0:
        direction, mirrored = "regression", {"lower_is_better": not study.lower_is_better}
    found = follow_up(study, "gap", None, **mirrored)
    return say.smallest_gap(abs(found.known_gap) if found else None, study.graded, direction)


def _breaking_points(study: Study, resolves: bool) -> Iterator[Finding]:
    # Accuracy is left out: power does not fall steadily as it rises.
    names = [study.estimator.spread_input] * (study.estimator.spread_input != "accuracy")
    if study.strata is not None:  # no one value stands for them all
        return
    limits = []
    for name in names + ["icc"] * size_of(study).has_clusters:
        limit = breaking_point(study, name)
        if limit is not None and not (limit.value is None and (study.graded or not resolves)):
            limits.append(limit)
    if limits:
        yield say.breaking_points(resolves, limits)


def _exaggeration(study: Study, power: float) -> _Inflated | None:
    """Of a significant result from a weak design. With few prompts it depends on how alike they look."""
    if power >= 0.5 or not study.decision.seeks_difference or has_looks(study) or study.scheme == "prompts":
        return None
    found = estimator_of(study).exaggeration(population_of(study), study.design, study.decision)
    return (
        _Inflated(None, 0.0)
        if found is None
        else _Inflated(found.ratio, found.wrong_sign * (study.sides == 2))
    )


def _unchanged_system(study: Study, power: float) -> Iterator[Finding]:
    if study.goal == "non-inferiority" and (
        equal := follow_up(study, "power", gap=0.0) if study.gap else study
    ):
        yield say.unchanged_fails(1 - (power if equal is study else float(power_of(equal))))


def _imperfect_grading(study: Study) -> Iterator[Finding]:
    errors = {name: rate for name in in_group(Group.GRADING) if (rate := getattr(study, name))}
    if errors and (perfect := follow_up(study, "items", None, **dict.fromkeys(errors))):
        actual = follow_up(study, "items")
        yield say.imperfect_grading(errors, perfect.design.items, actual.items if actual else None)


def _point_estimate(study: Study) -> Iterator[Finding]:
    if study.pilot is None:
        return
    if study.pilot.is_history:
        typical = result_of(study, ask_again(study, replace(study.guide, cautious=False)))
        yield say.history_caution(study.assurance, bool(assumed_names(study)), typical)
        return
    if (
        study.measures("discordance")
        and study.strata is None
        and fill(study).discordance <= abs(study.known_gap) + 1e-9
    ):
        yield say.pilot_too_alike()
        return
    on_estimates = result_of(study, ask_again(study, replace(study.guide, cautious=False)))
    yield say.pilot_caution(
        study.assurance, bool(assumed_names(study)), result_of(study, study), on_estimates
    )
    if study.pilot.runs > study.runs_per_score and "runs" not in {
        *study.traits,
        *study.considered,
        *study.given,
    }:
        yield say.pilot_has_runs()


def _set_today(study: Study) -> Iterator[Finding]:
    if (pilot := study.pilot) is None or not pilot.is_history:
        return
    if "models" not in study.given:
        yield say.for_one_pair(pilot.systems)
    if study.question in ("gap", "runs"):
        return
    enough = study if study.question != "power" else follow_up(study, "items")
    if study.scheme == "strata":  # its items are not shared out as a plan's would be
        if enough is not None and pilot.stratum_items:
            has = pilots_items(study)
            more = {
                name: items - has[name] for name, items in allocation_of(enough).items() if items > has[name]
            }
            yield strata.to_add(sum(has.values()), more)
        return
    has_now: dict[str, Any] = {
        "items": pilot.items,
        "clusters": pilot.clusters,
        "test": study.given.get("test"),
    }
    beside = {}
    if study.scheme == "prompts":
        has_now["prompts"], beside = pilot.prompts, {"prompt": study.prompts - pilot.prompts}
    elif study.judged is not None:
        has_now["judged"] = max(pilot.judged_items, pilot.items)
        beside = {"judged item": study.judged - has_now["judged"]}
    today = follow_up(study, "gap" if study.margin is None else "power", None, **has_now)
    to_add = None if enough is None else max(enough.design.items - pilot.items, 0)
    reached = None if today is None else result_of(today, today)
    yield say.set_today(
        pilot.items, study.runs, reached, to_add, {unit: more for unit, more in beside.items() if more > 0}
    )


def _rare_failures(study: Study) -> Iterator[Finding]:
    """The usual range comes from benchmarks on which failures are common, and hard items are hard for all."""
    if study.accuracy is None or study.strata is not None or "discordance" not in assumed_names(study):
        return
    if 0 < min(study.accuracy, 1 - study.accuracy) <= RARE_OUTCOME:
        apart = discordance_at(1.0, study.accuracy, study.known_gap)
        yield say.if_failures_are_random(apart, result_of(study, ask_again(study, discordance=apart)))


def _if_given_are_off(study: Study) -> Iterator[Finding]:
    """A typed ICC or flip rate is seldom more than a guess, and `cheapest` bets on whatever is typed."""
    shifts = [shift for shift in nearby(study) if shift.name in study.given]
    if any(shift.name != study.estimator.spread_input or study.question == "cheapest" for shift in shifts):
        worse, better = (
            {shift.name: getattr(shift, side) for shift in shifts} for side in ("worse", "better")
        )
        yield say.if_given_are_off(worse, chance_at(study, worse), chance_at(study, better), study.graded)


def _savings(study: Study) -> Iterator[Finding]:
    for size, runs in plain_mixes(study):
        plain = ask_again(study, cluster_size=size, runs=runs)
        if plain is None or size_of(plain) == size_of(study):
            continue
        if study.budget is not None:
            yield say.same_budget(size_of(plain), chance_of(plain))
        elif (saved := cost_of(plain) - cost_of(study)) >= _WORTH_SAYING * cost_of(plain):
            yield say.savings(saved, size_of(plain), cost_of(plain))


def _less_would_do(study: Study, resolves: bool) -> Iterator[Finding]:
    enough = ask_again(study, budget=None) if study.budget is not None and resolves else None
    if enough is not None and cost_of(enough) <= (1 - _WORTH_SAYING) * cost_of(study):
        half_width = estimator_of(study).half_width(population_of(study), study.design, study.decision)
        yield say.less_would_do(
            size_of(enough), cost_of(enough), study.target_power, half_width, study.graded
        )


def _search_limits(study: Study) -> Iterator[Finding]:
    searched = ["runs"] * searches_runs(study) + ["cluster_size"] * searches_cluster_size(study)
    searched += ["prompts"] * searches_prompts(study)
    bounds = {INPUTS[name].searched_up_to: name for name in searched} | {"min_clusters": "clusters"}
    limits = {limit: getattr(study, limit) for limit in bounds}
    if reached := {limit: value for limit, value in limits.items() if getattr(study, bounds[limit]) == value}:
        yield say.on_search_limit(reached)


def _analysis(study: Study) -> Iterator[Finding]:
    if study.decision.only_ranks:
        yield say.ranking_is_no_test()
        return
    if has_looks(study):
        yield looks.analysis(test_of(study), level_of(study))
        return
    yield say.analysis(test_of(study), level_of(study))
    if study.margin is not None:
        yield say.only_margin_test()
