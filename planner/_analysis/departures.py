"""Where results, or the keywords given with them, are not what was planned."""

from collections.abc import Iterator, Sequence
from typing import Any

from .._errors import InputError
from .._planning.plan import Plan, study_of
from .._reading import was_told_of_clusters
from .._wording import comparisons as say
from .._wording.finding import Finding
from .designs.base import Design
from .designs.choosing import planned_measure


def planned_runs(plan: Plan) -> int:
    """Of each item, with those that pass@K and pass^K make one score of."""
    return plan.runs * study_of(plan).runs_per_score


def departures(
    design: Design, systems: Sequence[str], plan: Plan, given: dict[str, Any]
) -> Iterator[Finding]:
    results, measure = design.measured.results, design.measured.measure
    changed = [
        name
        for name, value in given.items()
        if name not in ("title", "lower_is_better") and value not in (getattr(plan, name), "auto")
    ]
    changed += ["test"] * bool(design.own_test)
    changed += ["measure"] * (measure != planned_measure(plan))
    if changed:
        yield say.departs(changed)
    if planned_measure(plan) == measure == "mean" and study_of(plan).graded != results.graded:
        yield say.other_scores(results.graded)
    if plan.clusters < plan.items and not results.clustered:
        if not was_told_of_clusters(results):
            raise InputError(say.clusters_not_named())
        yield say.clusters_turned_off()
    if planned_runs(plan) > (runs := int(max(each.max() for each in design.runs(systems)))):
        yield say.fewer_runs(planned_runs(plan), runs)
    if (most := int(results.scores["model"].value_counts().max())) < plan.items:
        yield say.fewer_items(plan.items, most)
    elif results.clustered and (clusters := results.scores["cluster"].nunique()) < plan.clusters:
        yield say.fewer_clusters(plan.clusters, clusters)
    yield from design.departures(plan)
