"""Warnings, and inputs that had no effect. Nothing here needs a search, and all of it works on tables."""

from collections.abc import Iterator

import numpy as np

from .._catalog import BY_STRATUM, INPUTS, given_weights
from .._catalog.estimates import Estimates
from .._catalog.thresholds import (
    FEW_CLUSTERS,
    FEW_DISCORDANT,
    FEW_EXPECTED_CARRIERS,
    FEW_FAILING_CLUSTERS,
    FEW_IN_STRATUM,
    FEW_LABELS,
    FEW_PROMPTS,
    FEWEST_PROMPTS,
    IMPLAUSIBLE_SDS,
    SKEW_MATTERS_BELOW,
    THIN_SHARE,
)
from .._engine.clumps import LUMPY
from .._engine.elementwise import anywhere, minimum
from .._engine.estimators import PassFail
from .._engine.intervals import FEW_OUTCOMES
from .._study.allocation import stratified
from .._study.assumptions import fill, open_values
from .._study.batches import has_looks
from .._study.building import could_search, searches_cluster_size, searches_prompts, searches_runs
from .._study.evaluate import score_interval
from .._study.forcing import forced_values, overruled_names
from .._study.populations import population_of
from .._study.sources import leans
from .._study.strata import having, in_pilot
from .._study.stratum_studies import strata_of
from .._study.study import Study
from .._wording import judges, looks, prompts, roughness, strata
from .._wording import notes as say
from .._wording.finding import Finding
from .._wording.numbers import is_even

_ALWAYS_MATTER = {
    name for name, spec in INPUTS.items() if not (spec.matters_with or spec.guides or name == "models")
}
_ROUNDED_WEIGHTS = 0.011  # thirds, written as 33%, need no word


def notes_on(study: Study) -> tuple[Finding, ...]:
    found = [*_without_effect(study), *cautions(study)]
    if study.of_one_score and study.cell_count and not (study.graded or study.has_bound):
        bounds = score_interval(study)
        if not np.all(np.vectorize(is_even)(fill(study).accuracy, bounds.low, bounds.high)):
            found.append(say.uneven_interval())
    if study.lower_is_better and study.decision.seeks_difference and anywhere(study.known_gap > 0):
        found.append(say.plans_for_a_rise())
    if has_looks(study):
        found += _look_notes(study)
    if study.strata is not None:
        found += _strata_notes(study)
    if study.pilot is not None:
        found += _pilot_notes(study, study.pilot)
    return tuple(found)


def _without_effect(study: Study) -> Iterator[Finding]:
    if study.question not in ("clusters", "cheapest") and _ALWAYS_MATTER.issuperset(study.given):
        return
    traits = study.traits | study.considered
    idle = {
        name: lacks
        for name in study.given
        if (lacks := INPUTS[name].matters_with) and lacks not in traits and study.changed(name)
    }
    if "assurance" in idle and leans(study):
        del idle["assurance"]
    for name in study.given:
        if (guided := INPUTS[name].guides) and name not in idle and study.knows(guided):
            yield say.nothing_to_guide(name, guided, measured=study.measures(guided))
    if idle.pop("icc", None):
        yield say.icc_without_clusters(searched=study.question == "cheapest")
    elif study.question == "clusters" and "clusters" not in traits:
        yield say.clusters_of_one()
    for trait in ("clusters", "runs", "prompts", "judge", "target", "pilot"):
        yield from (say.no_effect(name, lacks) for name, lacks in idle.items() if lacks == trait)
    if "test" in idle.values():
        yield say.no_effect_on_ranking([name for name in INPUTS if idle.get(name) == "test"])
    elif study.changed("comparisons") and not anywhere(study.models > 2):
        yield say.one_comparison()
    elif anywhere(study.models > 2) and study.decision.is_directed and not study.decision.against_baseline:
        yield say.against_baseline_only()
    if study.question == "cheapest":
        yield from _not_searched(study)


def _strata_notes(study: Study) -> Iterator[Finding]:
    assert study.strata is not None
    given = given_weights(study.strata).values()
    if max(given) < 1 and abs(sum(given) - 1) > _ROUNDED_WEIGHTS:
        yield strata.weights_rescaled(sum(given))
    for name in BY_STRATUM:
        if study.changed(name) and having(study, name) == len(given):
            yield strata.all_have_their_own(name)
    if any(anywhere(part.gap != study.gap) for part in strata_of(study)):
        yield strata.gap_falls_unevenly()
    named = {in_pilot(study, name) for name in study.strata}
    if study.pilot and (others := [name for name in study.pilot.stratum_items if name not in named]):
        yield strata.pilot_strata_left_out(others)


def _look_notes(study: Study) -> Iterator[Finding]:
    if study.cell_count:
        yield looks.sizes_are_the_most()
    if study.graded:
        yield looks.graded_may_be_lopsided()
    if study.test == "t" and anywhere(
        (study.looks > 1) & (study.design.clusters < FEW_CLUSTERS * study.looks)
    ):
        yield looks.small_batches(FEW_CLUSTERS, study.clustered)


def _not_searched(study: Study) -> Iterator[Finding]:
    for name, spec in INPUTS.items():
        if name in study.given and study.changed(spec.searched_up_to):
            yield say.held_fixed(name)
    held = [name for name, spec in INPUTS.items() if spec.searched_up_to and name in study.given]
    if held and not (
        searches_runs(study)
        or searches_cluster_size(study)
        or searches_prompts(study)
        or study.judged_per_item
    ):
        yield say.nothing_searched(held)
    if "judged" in study.given:
        yield judges.judged_held_fixed(study.given["judged"])
    if could_search(study, "runs") and not searches_runs(study) and study.runs_per_score == 1:
        yield say.runs_not_searched(study.estimator.run_input)
    if could_search(study, "cluster_size") and not searches_cluster_size(study):
        yield say.clusters_not_searched()


def cautions(study: Study) -> Iterator[Finding]:
    """Where a figure cannot be taken at face value. docs/accuracy.md has the evidence."""
    yield from _design_cautions(study)
    if study.of_one_score:
        yield from _score_cautions(study)
        return
    clusters, tested = study.design.clusters, "test" in study.traits
    yield from _scheme_cautions(study)
    if study.test == "normal" and tested and anywhere(clusters < 2 * FEW_CLUSTERS):
        yield say.z_test_optimistic()
    if study.graded:
        if study.question != "gap" and anywhere(
            study.known_gap**2 > IMPLAUSIBLE_SDS**2 * population_of(study).total
        ):
            yield say.check_units(IMPLAUSIBLE_SDS)
        # Equivalence can fail on either side, so heavy tails cost it more.
        enough = SKEW_MATTERS_BELOW * (2 if study.goal == "equivalence" else 1)
        if tested and anywhere(clusters < enough):
            yield say.taken_as_bell_shaped(enough)
        return
    warned = list(_discordance_cautions(study)) if study.paired else []
    yield from warned
    if not any(each.sentence is say.few_discordant for each in warned) and _rests_on_few(study):
        yield roughness.few_carriers(study.paired, study.clustered)
    if study.repeats and anywhere(study.grader_error > 0):
        yield say.grader_may_repeat_mistakes()


def _scheme_cautions(study: Study) -> Iterator[Finding]:
    if study.test != "t":
        return
    if study.scheme == "prompts" and anywhere((study.prompts > 1) & (study.prompts < FEWEST_PROMPTS)):
        yield prompts.two_prompts_are_rough()
    if study.scheme == "judge" and anywhere(study.design.clusters < FEW_LABELS):
        yield judges.few_labels(FEW_LABELS, study.clustered)
    few = FEW_IN_STRATUM * (3 if study.margin is not None and not study.graded else 1)
    if study.scheme == "strata" and anywhere(stratified(study).thin_share(study.design, few) > THIN_SHARE):
        yield strata.thin_strata(few, study.graded)


def _design_cautions(study: Study) -> Iterator[Finding]:
    items, clusters, _, cv = study.design
    has_clusters = clusters < items
    if anywhere(has_clusters & (clusters < FEW_CLUSTERS)):
        yield say.few_clusters(None if study.cell_count else clusters, FEW_CLUSTERS)
    elif anywhere(has_clusters & (cv > 0) & (clusters / (1 + cv**2) <= FEW_CLUSTERS)):
        yield say.few_effective_clusters(FEW_CLUSTERS)
    elif study.of_one_score:
        return
    elif anywhere(has_clusters & (cv >= 0.5)):
        yield say.unequal_clusters()
    elif study.test == "t" and anywhere(items < FEW_CLUSTERS):
        yield say.few_items(FEW_CLUSTERS)


def _score_cautions(study: Study) -> Iterator[Finding]:
    if study.graded or study.method == "exact":
        return
    accuracy, (items, clusters, runs, _) = fill(study).accuracy, study.design
    rare, plain = minimum(accuracy, 1 - accuracy), (clusters == items) & (runs == 1)
    if anywhere(plain & (rare > 0) & (rare * items < FEW_OUTCOMES)):
        yield roughness.few_failures()
    elif anywhere(np.logical_not(plain) & (rare * clusters < FEW_FAILING_CLUSTERS)):
        yield roughness.clumps_unknown()


def _rests_on_few(study: Study) -> bool:
    """Whether too few clusters will carry the variance for a smooth formula to hold."""
    estimator = study.estimator
    if study.decision.enumerates or not isinstance(estimator, PassFail):
        return False
    carriers, clusters = estimator.carriers(population_of(study), study.design)
    return anywhere((carriers < FEW_EXPECTED_CARRIERS) & (carriers < LUMPY * clusters))


def _discordance_cautions(study: Study) -> Iterator[Finding]:
    population, design, decision = population_of(study), study.design, study.decision
    discordance, approximate = population.discordance, not decision.enumerates
    expected = design.items * discordance
    lopsided = (abs(population.gap) > 0.55 * discordance) & (design.clusters < SKEW_MATTERS_BELOW)
    if anywhere(expected < FEW_DISCORDANT):
        yield say.few_discordant(None if study.cell_count else expected, FEW_DISCORDANT, approximate)
    elif approximate and decision.seeks_difference and anywhere(lopsided):
        yield say.lopsided(in_table=bool(study.cell_count))
    if study.test == "mid-p" and anywhere((discordance > 0.5) & (design.items < 30)):
        yield say.mid_p_too_eager()


def _pilot_notes(study: Study, pilot: Estimates) -> Iterator[Finding]:
    forced = {each.name: each for each in forced_values(study)}
    if study.scheme == "prompts" and study.measures("prompt_sd") and pilot.prompts < FEW_PROMPTS:
        yield prompts.sd_is_rough(pilot.prompts)
    if study.measures("discordance") and not (
        pilot.is_history or study.strata or "discordance" in overruled_names(study)
    ):
        estimate, value = study.estimate("discordance"), open_values(study)["discordance"]
        if anywhere(estimate < abs(study.known_gap) - 1e-9):
            forced.pop("discordance", None)
            yield say.pilot_discordance_raised(estimate, None if study.cell_count else value)
    for name, value, raised, causes in forced.values():
        yield say.pilot_value_forced(
            name, study.estimate(name), None if study.cell_count else value, raised, causes
        )
    if study.clustered and study.measures("icc") and study.estimate("icc") < 0:
        yield say.pilot_icc_negative(study.estimate("icc"))
    if pilot.clusters < pilot.items and not study.clustered:
        yield say.pilot_clusters_unused()
