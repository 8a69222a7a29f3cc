"""The sentences under a verdict's headline. Each function says its piece if it applies."""

from collections.abc import Iterator

from .._engine.exaggeration import exaggeration
from .._engine.power import ENUMERATED_TESTS
from .._inputs.assumed import assumed_names, fill
from .._inputs.building import varies_cluster_size, varies_runs
from .._inputs.request import FAVOURABLE, MARGIN_GOALS, Request
from .._wording.numbers import chance, counted, label, listed, money, number, percent, show
from .buying import plain_mixes
from .evaluate import cost_of, design_effect_of, population_of, power_of, rule_of
from .phrases import (
    answer_phrase,
    design_phrase,
    gap_phrase,
    level_phrase,
    power_phrase,
    subject_phrase,
    test_phrase,
)
from .sensitivity import breaking_point
from .study import ask_again, follow_up


def findings(request: Request, power: float) -> Iterator[str]:
    resolves = power >= request.target_power
    yield from _worth(request)
    if request.question == "power" or not resolves:
        yield from _size_needed(request, resolves)
        if not resolves:
            yield from _more_runs(request)
        yield from _smallest_gap(request)
        yield from _breaking_points(request, resolves)
    yield from _if_run_anyway(request, power)
    yield from _imperfect_grading(request)
    yield from _point_estimate(request)
    if request.question == "cheapest":
        yield from _savings(request)
        yield from _search_limits(request)
    elif cost := cost_of(request):
        yield f"This design costs {money(cost)}."
    yield from _analysis(request)


def _worth(request: Request) -> Iterator[str]:
    causes = ["clusters"] * (request.clusters < request.items) + ["runs"] * (request.runs > 1)
    if causes:
        worth = counted(round(request.items / design_effect_of(request)), "independent item")
        once = " run once" if request.runs > 1 else ""
        yield f"Allowing for {listed(causes)}, the {request.items:,} items are worth about {worth}{once}."


def _size_needed(request: Request, resolves: bool) -> Iterator[str]:
    enough = follow_up(request, "items")
    if enough is None:
        wider = "margin" if request.goal in MARGIN_GOALS else "gap"
        yield f"No eval of up to 10 million items would do: plan for a larger {wider}."
        return
    size = counted(enough.items, "item") + ("" if request.paired else " per system")
    if enough.clusters < enough.items:
        size = f"{enough.clusters:,} clusters of {number(enough.cluster_size)} ({size})"
    cost = f", for {money(cost_of(enough))}" if cost_of(enough) else ""
    if not resolves:
        yield f"To reach {percent(request.target_power)}, you need {size}{cost}."
    elif enough.clusters > request.clusters:
        yield f"Power dips below the target at some larger sizes, and stays above it from {size}."
    else:
        yield (
            f"{size} would do{cost}."
            if enough.clusters < request.clusters
            else "No smaller design of this kind would do."
        )


def _more_runs(request: Request) -> Iterator[str]:
    test = request.test if request.test == "normal" else "t"
    known = request.knows_run_noise
    enough = follow_up(request, "runs", test=test)
    if enough is None:
        lucky = request.guide._replace(run_share=FAVOURABLE.run_share, pinned={})
        if known or follow_up(request, "runs", lucky, test=test) is None:
            yield "More runs cannot get there: they only average away the noise between runs."
        else:
            yield "More runs cannot get there, unless runs are noisier than usual."
    elif enough.runs > request.runs:  # otherwise the gain would be the t test's, not the runs'
        run = fill(enough).run
        value = show(request.run_name, (run / 2) ** 0.5 if request.graded else run, digits=2)
        proviso = "" if known else f", if the {label(request.run_name)} is {value} as usual"
        switch = ", and use the t test" if request.given.get("test") in ENUMERATED_TESTS else ""
        yield f"Or keep these items and run each {enough.runs:,} times{switch}{proviso}."


def _smallest_gap(request: Request) -> Iterator[str]:
    if request.goal in MARGIN_GOALS:
        return
    kind, mirrored = "improvement" if request.gap < 0 else "gap", {}
    # A regression from one accuracy is an improvement from its mirror image, unless wrong labels tilt the
    # scale.
    if request.gap < 0 and request.pilot is None and (request.paired or not request.label_error):
        kind, mirrored = (
            "regression",
            {"accuracy": None if request.accuracy is None else 1 - request.accuracy},
        )
    if found := follow_up(request, "gap", None, **mirrored):
        yield f"The smallest {kind} that this design resolves is {gap_phrase(found)}."
    else:
        yield f"This design resolves no {kind} that these inputs allow."


def _breaking_points(request: Request, resolves: bool) -> Iterator[str]:
    applies = {
        "discordance": request.paired and not request.graded,
        "sd_diff": request.paired and request.graded,
        "sd": request.graded and not request.paired,
        "icc": request.clusters < request.items,
    }
    limits = []
    for name in filter(applies.get, applies):
        if (limit := breaking_point(request, name)) is None or (
            limit.is_ceiling and (request.graded or not resolves)
        ):
            continue
        value = show(name, limit.value)
        up_to = (
            f"up to {value} discordance" if name == "discordance" else f"up to an {label(name)} of {value}"
        )
        limits.append(f"at any {label(name)}" if limit.is_ceiling else up_to)
    if limits:
        yield f"The answer {'stays yes' if resolves else 'would be yes only'} {', or '.join(limits)}."


def _if_run_anyway(request: Request, power: float) -> Iterator[str]:
    if power >= 0.5 or request.goal != "difference":
        return
    found = exaggeration(population_of(request), request.design, rule_of(request), request.sides)
    if found is None:
        yield "If you run it anyway, a significant result is all but impossible."
        return
    wrong = (
        f"{percent(found.wrong_sign, 2)} of the time"
        if found.wrong_sign >= 0.001
        else "under 0.1% of the time"
    )
    sign = f", and point the wrong way {wrong}" if request.sides == 2 else ""
    yield (
        "If you run it anyway, a significant result would overstate "
        f"the gap about {found.ratio:,.1f}-fold{sign}."
    )


def _imperfect_grading(request: Request) -> Iterator[str]:
    errors = [name for name in ("label_error", "grader_error") if getattr(request, name)]
    if not errors:
        return
    actual, perfect = (
        follow_up(request, "items"),
        follow_up(request, "items", label_error=None, grader_error=None),
    )
    if perfect is not None:
        causes = listed(f"{percent(getattr(request, name))} {label(name)}" for name in errors)
        better = "A better grader is" if request.grader_error else "Better labels are"
        yield (
            f"Imperfect grading ({causes}) raises the need from "
            f"{perfect.items:,} items to {answer_phrase(actual)}. "
            f"{better} often cheaper than more items."
        )


def _point_estimate(request: Request) -> Iterator[str]:
    if request.pilot is None:
        return
    if request.measures("discordance") and fill(request).discordance <= abs(request.gap) + 1e-9:
        yield (
            "This is the best case, in which every disagreement goes one way: "
            "the pilot's systems are too alike to "
            "stand for a pair with this gap. Give discordance for a safer plan."
        )
        return
    point = answer_phrase(ask_again(request, request.guide._replace(cautious=False)))
    proviso = ", if the assumed values are right" if assumed_names(request) else ""
    too = " too" if point == answer_phrase(request) else ", which is too hopeful about half the time"
    yield (
        "This allows for the pilot's own noise, so that the plan holds with "
        f"a chance of {percent(request.assurance)}{proviso}. "
        f"On the pilot's point estimates the answer is {point}{too}."
    )
    if request.pilot.runs > 1 and not request.repeats and "runs" not in request.given:
        yield (
            "The pilot has several runs per item, and this plan has one. "
            "Give runs to see what more would save."
        )


def _savings(request: Request) -> Iterator[str]:
    for size, runs in plain_mixes(request):
        plain = ask_again(request, cluster_size=size, runs=runs, test=request.test)
        if plain is None or (plain.items, plain.clusters, plain.runs) == (
            request.items,
            request.clusters,
            request.runs,
        ):
            continue
        other = subject_phrase(plain) + (" with one run" if runs == 1 else "")
        if request.budget is not None:
            yield f"For the same budget, {other} would give {power_phrase(plain, power_of(plain))}."
        elif (saved := cost_of(plain) - cost_of(request)) >= 0.005 * cost_of(plain):
            yield (
                f"That saves {money(saved)} ({saved / cost_of(plain):.0%}) "
                f"against {other} at {money(cost_of(plain))}."
            )


def _search_limits(request: Request) -> Iterator[str]:
    limits = {
        "max_runs": varies_runs(request) and request.runs == request.max_runs,
        "max_cluster_size": varies_cluster_size(request) and request.cluster_size == request.max_cluster_size,
        "min_clusters": request.clusters == request.min_clusters,
    }
    if reached := [f"{name} {number(getattr(request, name))}" for name, sits in limits.items() if sits]:
        yield f"The optimum sits on a search limit ({listed(reached)}), so a wider search may do better."


def _analysis(request: Request) -> Iterator[str]:
    if request.goal == "best":
        yield (
            "Topping the table takes fewer items than a significant lead, "
            "and does not show that the lead is real."
        )
        return
    text = f"Analyse with {test_phrase(request)}, {level_phrase(request)}."
    if request.test == "mid-p" and (exact := follow_up(request, "items", test="exact")):
        text += f" The exact McNemar test is stricter, and needs {design_phrase(exact)}."
    yield text
    if request.goal in MARGIN_GOALS:
        yield (
            "Only this test against the margin can show it: "
            "a difference that is not significant shows nothing."
        )


def meaning(request: Request, power: float) -> str:
    """What the power means, for someone with no statistics."""
    often = chance(power, request.target_power).replace("%", " in 100")
    often = often if often[0].isalpha() else f"about {often}"
    if request.goal == "best":
        return f"Of evals like this, {often} will rank it first."
    if request.goal in MARGIN_GOALS:
        truth = f"the true gap is {gap_phrase(request)}" if request.gap else "the systems are truly equal"
        return f"If {truth}, {often} evals like this will show it."
    return f"If the gap is real, {often} evals like this will find it."
