"""Warnings, and inputs that had no effect. Nothing here needs a search, and all of it works on tables."""

from collections.abc import Iterator

import numpy as np

from .._engine.elementwise import anywhere
from .._engine.model import Population
from .._inputs.assumed import fill, resolved_values
from .._inputs.building import varies_cluster_size, varies_runs
from .._inputs.catalog import INPUTS
from .._inputs.request import Request
from .._wording.numbers import counted, listed, number, percent
from .evaluate import population_of

FEW_CLUSTERS = 20
FEW_DISCORDANT = 10
SKEW_MATTERS_BELOW = 100  # clusters, or independent items


def notes_on(request: Request) -> tuple[str, ...]:
    found = [*_without_effect(request), *cautions(request)]
    if request.pilot is not None:
        found += _pilot_notes(request)
    return tuple(found)


def _changed(request: Request, name: str) -> bool:
    return name in request.given and anywhere(request.given[name] != INPUTS[name].default)


def _without_effect(request: Request) -> Iterator[str]:
    if not request.clustered:
        if request.icc is not None and request.question == "cheapest":
            yield (
                "The ICC had no effect, because no clusters were considered. "
                "Raise max_cluster_size to allow them."
            )
        elif request.icc is not None:
            yield (
                "The ICC had no effect, because there are no clusters. "
                "Give cluster_size or clusters to use it."
            )
        elif request.question == "clusters":
            yield "With no cluster_size above 1, each item is a cluster of its own."
        if _changed(request, "cluster_cv"):
            yield "cluster_cv had no effect, because there are no clusters."
    if request.run_noise is not None and not request.repeats:
        yield f"{request.run_name} had no effect, because each item is run once."
    if request.pilot is None and _changed(request, "assurance"):
        yield "assurance had no effect, because there is no pilot."
    if request.goal == "best":
        if unused := [name for name in ("alpha", "sides", "comparisons") if _changed(request, name)]:
            yield f"{listed(unused)} had no effect on the chance, because a ranking involves no test."
    elif _changed(request, "comparisons") and not anywhere(request.models > 2):
        yield "comparisons had no effect, because two models make one comparison."
    if request.question == "cheapest":
        yield from _not_searched(request)


def _not_searched(request: Request) -> Iterator[str]:
    for fixed, limit in (("runs", "max_runs"), ("cluster_size", "max_cluster_size")):
        if fixed in request.given and _changed(request, limit):
            yield f"{limit} had no effect, because {fixed} is given."
    if not varies_runs(request) and "runs" not in request.given and anywhere(request.max_runs > 1):
        yield (
            "More runs were not considered, because their worth is unknown. "
            f"Give {request.run_name}, or a pilot with runs."
        )
    if (
        not varies_cluster_size(request)
        and "cluster_size" not in request.given
        and anywhere(request.max_cluster_size > 1)
    ):
        yield (
            "Larger clusters were not considered, because their worth is unknown. "
            "Give icc, or a pilot with clusters."
        )


def cautions(request: Request) -> Iterator[str]:
    """Where a figure cannot be taken at face value. docs/accuracy.md has the evidence."""
    yield from _design_cautions(request)
    if request.question == "interval":
        return
    if request.test == "normal" and request.goal != "best" and anywhere(request.clusters < 2 * FEW_CLUSTERS):
        yield "The z test takes the variance as known, which is optimistic for so small a design."
    if request.graded:
        if request.question != "gap" and anywhere(request.gap**2 > 25 * population_of(request).total):
            yield "The gap is over 5 times the SD. Check that the two are in the same units."
        if request.goal != "best" and anywhere(request.clusters < SKEW_MATTERS_BELOW):
            yield (
                "Graded scores are taken as bell-shaped. "
                f"Under {SKEW_MATTERS_BELOW} items or clusters, lopsided ones (mostly ties, with "
                "a few large wins) can move the real power by up to 7 points."
            )
        return
    if request.paired:
        yield from _discordance_cautions(request, population_of(request))
    if request.repeats and anywhere(request.grader_error > 0):
        yield (
            "Runs average grader error away only if the grader errs anew on each run. "
            "If it repeats its mistakes, they buy less than shown."
        )


def _design_cautions(request: Request) -> Iterator[str]:
    has_clusters, cv = request.clusters < request.items, request.cluster_cv
    if anywhere(has_clusters & (request.clusters < FEW_CLUSTERS)):
        lead = (
            f"Only {request.clusters} clusters" if request.size is None else "Some designs have few clusters"
        )
        yield (
            f"{lead}: under about {FEW_CLUSTERS}, error bars are unreliable and the real figures can be "
            "over 10 points off. More, smaller clusters are safer."
        )
    elif anywhere(has_clusters & (cv > 0) & (request.clusters / (1 + cv**2) <= FEW_CLUSTERS)):
        yield (
            f"Clusters this unequal count for {FEW_CLUSTERS} equal ones or fewer, "
            "and then false alarms are more "
            "common than alpha says. Add clusters, or cap the large ones."
        )
    elif request.question == "interval":
        return
    elif anywhere(has_clusters & (cv >= 0.5)):
        yield (
            "With clusters this unequal the plan errs on the safe side: "
            "the real power can be 6 points higher."
        )
    elif request.test == "t" and anywhere(request.items < FEW_CLUSTERS):
        yield f"With under {FEW_CLUSTERS} items, the t test's real power can be over 10 points off."


def _discordance_cautions(request: Request, population: Population) -> Iterator[str]:
    discordance, approximate = population.discordance, request.test in ("t", "normal")
    expected = request.items * discordance
    lopsided = (abs(population.gap) > 0.55 * discordance) & (request.clusters < SKEW_MATTERS_BELOW)
    if anywhere(expected < FEW_DISCORDANT):
        if request.size is not None:
            lead = f"Some designs expect under {FEW_DISCORDANT} discordant items"
        elif expected < 1:
            lead = "Hardly any discordant items can be expected"
        else:
            lead = f"Only about {counted(round(expected), 'discordant item')} can be expected"
        yield f"{lead}, so a few labels decide the result{' and the power is only rough' * approximate}."
    elif approximate and request.goal == "difference" and anywhere(lopsided):
        where = "this design is small and" if request.size is None else "in some small designs"
        yield f"The real power can be up to 7 points higher: {where} most disagreements go one way."
    if request.test == "mid-p" and anywhere((discordance > 0.5) & (request.items < 30)):
        yield (
            "With few items and discordance above 50%, "
            "mid-p can raise false alarms more often than alpha says; "
            "the exact test never does."
        )


def _pilot_notes(request: Request) -> Iterator[str]:
    pilot, values = request.pilot, resolved_values(request, fill(request))
    if request.measures("discordance") and anywhere(pilot.discordance < abs(request.gap) - 1e-9):
        raised = f"to {percent(values['discordance'])}" if request.size is None else "where needed"
        yield (
            f"The pilot's discordance, {percent(pilot.discordance)}, "
            "is too low for this gap: systems that far apart "
            f"disagree at least that often. It was raised {raised}."
        )
    elif request.measures("discordance") and anywhere(values["discordance"] < pilot.discordance - 1e-9):
        yield f"The pilot's discordance, {percent(pilot.discordance)}, was lowered to fit the other inputs."
    if request.measures("accuracy") and anywhere(np.abs(values["accuracy"] - pilot.accuracy) > 1e-9):
        yield (
            f"The pilot's accuracy, {percent(pilot.accuracy)}, "
            "leaves too little room for this gap and discordance, "
            "so the plan lists the nearest that does. Accuracy does not change a paired plan's power."
        )
    if request.clustered and request.measures("icc") and pilot.icc < 0:
        yield (
            f"The pilot's ICC, {number(pilot.icc, 2)}, is negative, which is noise: "
            "the plan uses no less than 0."
        )
    if request.pilot.clusters < pilot.items and not request.clustered:
        yield "The pilot has clusters, but this plan is for independent items."
