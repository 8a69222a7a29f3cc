"""What a verdict says about strata, prompts and a judge."""

from collections.abc import Iterator, Mapping
from typing import Any

from .._catalog import INPUTS
from .._engine.estimators import Prompted
from .._inputs.checking import check_values
from .._study.allocation import covers_strata, floors_of, next_items, strata_alone, stratified, unit_costs
from .._study.assumptions import fill_strata, spread_of
from .._study.building import build
from .._study.describing import result_of
from .._study.evaluate import cost_of, estimator_of, power_of
from .._study.populations import population_of
from .._study.schemes import takes_pilots_strata
from .._study.strata import own_values, weights_of
from .._study.study import Study
from .._wording import judges, prompts, strata
from .._wording.finding import Finding
from .._wording.strata import Allocation, Allotment
from .._wording.terms import Source
from .solving import ask_again, follow_up

NEXT_ITEMS = 100


def scheme_findings(study: Study, power: float) -> Iterator[Finding]:
    if study.strata is not None:
        yield from _about_strata(study)
    elif study.scheme == "prompts":
        yield from _about_prompts(study, power)
    elif study.judged is not None:
        yield from _about_judge(study)
    elif "judge" in study.considered:
        yield judges.not_worth_it()
    elif study.measures("judge_correlation"):
        yield judges.could_judge()


def allocation_table(study: Study) -> Allocation:
    estimator, design, name = stratified(study), study.design, study.estimator.spread_input
    owns, sizes = own_values(study), estimator.whole_items(design).tolist()
    critical = study.decision.critical_value(
        study.estimator.freedom(design._replace(clusters=estimator.clusters)), study.decision.tail
    )
    widths = critical * estimator.own_variances(design) ** 0.5
    costs = [
        unit_costs(study, items / clusters)[place] * clusters
        for place, (items, clusters) in enumerate(zip(sizes, estimator.clusters, strict=True))
    ]
    alone = strata_alone(study) if study.stratum_gap is not None else []
    shared: Source = "given" if name in study.given else "measured" if study.measures(name) else "assumed"
    rows = tuple(
        Allotment(
            stratum,
            weight,
            items,
            clusters := int(estimator.clusters[place]),
            float(spread_of(study, filled)),
            "given" if name in owns[stratum] else shared,
            float(widths[place]),
            float(costs[place]),
            float(power_of(alone[place].but(items=items, clusters=clusters))) if alone else None,
        )
        for place, ((stratum, weight), items, filled) in enumerate(
            zip(weights_of(study).items(), sizes, fill_strata(study), strict=True)
        )
    )
    return Allocation(rows, name, study.graded, study.stratum_gap, study.target_power, not study.paired)


def where_next(inputs: Mapping[str, Any]) -> Finding:
    """For a pilot with strata, before any gap is named."""
    study = build("power", check_values("power", {**inputs, "items": NEXT_ITEMS, "gap": 0.0, "prompts": 1}))
    return strata.next_items(next_items(study, NEXT_ITEMS), takes_pilots_strata(study))


def _about_strata(study: Study) -> Iterator[Finding]:
    if (gap := study.stratum_gap) is not None:
        if not covers_strata(study):
            needed = floors_of(study).sum() * study.design.items / study.design.clusters
            without = result_of(study, ask_again(study, stratum_gap=None))
            yield strata.strata_not_resolved(gap, study.graded, round(needed), without)
        elif overall := follow_up(study, "items", stratum_gap=None):
            yield strata.strata_set_the_size(gap, study.graded, overall.design.items, cost_of(overall))
    if (
        study.pilot is not None
        and study.pilot.stratum_items
        and study.scheme == "strata"
        and not study.pilot.is_history
    ):
        yield strata.next_items(next_items(study, NEXT_ITEMS), takes_pilots_strata(study))


def _about_prompts(study: Study, power: float) -> Iterator[Finding]:
    estimator, population = estimator_of(study), population_of(study)
    assert isinstance(estimator, Prompted)
    ceiling = float(estimator.ceiling(population.gap, study.decision))
    if power < study.target_power and (enough := follow_up(study, "prompts")):
        yield prompts.more_prompts(enough.prompts, ceiling < study.target_power)
    if study.prompts == 1 and study.test == "t":
        yield prompts.one_prompt()
    elif estimator.variance:
        share = estimator.variance / estimator.count / estimator.standard_error(population, study.design) ** 2
        yield prompts.prompt_share(study.prompts, float(share), ceiling, study.target_power)


def without_judge(study: Study) -> Study | None:
    """The labels that people alone would need."""
    inputs = [name for name, spec in INPUTS.items() if name == "judged" or spec.matters_with == "judge"]
    return follow_up(study, "items", None, test=study.given.get("test"), **dict.fromkeys(inputs))


def _about_judge(study: Study) -> Iterator[Finding]:
    is_least = study.question in ("items", "clusters", "cheapest") and study.budget is None
    enough, alone = study if is_least else follow_up(study, "items"), without_judge(study)
    if enough is not None and alone is not None:
        yield judges.labels_saved(enough.design.items, alone.design.items)
    if study.scheme == "judge":
        yield judges.label_at_random(study.clustered)
