"""A complete study, handed to its estimator."""

from .._catalog import in_group
from .._catalog.declaration import Group
from .._engine import model
from .._engine.elementwise import Real, anywhere
from .._engine.estimators import BaseEstimator, Judged, OneScore, Prompted
from .._engine.intervals import ScoreInterval
from .._engine.model import Population
from .._engine.power import bound
from .._wording.terms import CostPart
from .allocation import covers_strata, mean_price, stratified
from .assumptions import fill
from .batches import power_with_looks
from .judging import correlation_of, judged_of
from .populations import population_of
from .prompting import prompt_values
from .strata import having
from .study import Study, remembered

_PRICED = frozenset({*in_group(Group.COSTS), "strata"})


@remembered
def estimator_of(study: Study) -> BaseEstimator:
    """The study's kind of score, with its strata, its prompts or its judge."""
    if study.scheme == "strata":
        return stratified(study)
    if study.scheme == "prompts":
        values = prompt_values(study)
        kept = model.signal_kept(study.label_error, study.grader_error)
        return Prompted(
            study.estimator, study.prompts, (kept * values["prompt_sd"]) ** 2, values["prompt_noise"]
        )
    if study.scheme == "judge":
        return Judged(study.estimator, judged_of(study), correlation_of(study))
    return study.estimator


def fixed_power_of(study: Study) -> Real:
    """If the whole design is tested once."""
    return estimator_of(study).power(population_of(study), study.design, study.decision)


def power_of(study: Study) -> Real:
    if study.has_bound:
        if not (study.clustered or study.repeats):
            return bound.power(*bound_terms(study))
        return bound.clumped_power(*bound_terms(study), design_effect_of(study), fill(study).icc)
    return power_with_looks(study, fixed_power_of(study))


def suffices(study: Study) -> Real:
    """Whether a search may stop at this design."""
    if study.has_bound and not (study.clustered or study.repeats):
        return bound.lasting_power(*bound_terms(study)) >= study.target_power
    if study.half_width is not None:
        return score_interval(study).half_width <= study.half_width
    return (power_of(study) >= study.target_power) & covers_strata(study)


def bound_terms(study: Study) -> tuple[Real, Real, Real, Real]:
    """What the items are worth, and the true rate, the bound and alpha; mirrored if it is a lower bound."""
    limit: Real = study.above if study.below is None else study.below
    rate = fill(study).accuracy
    worth = study.design.items / design_effect_of(study) if study.clustered or study.repeats else study.items
    return (
        (worth, rate, limit, study.alpha)
        if study.above is None
        else (worth, 1 - rate, 1 - limit, study.alpha)
    )


def cost_parts(study: Study) -> list[CostPart]:
    """Those that have a price."""
    systems, design = 1 if study.of_one_score else study.models, study.design
    sets = study.estimator.item_sets(systems)
    run_on = design.items if (judged := judged_of(study)) is None else judged
    by_stratum = study.strata is not None and having(study, "cost_per_item") > 0
    parts = [
        CostPart(
            "item", sets * design.items, mean_price(study) if by_stratum else study.cost_per_item, by_stratum
        ),
        CostPart("cluster", sets * design.clusters, study.cost_per_cluster),
        CostPart(
            "run", systems * run_on * design.runs * study.prompts * study.runs_per_score, study.cost_per_run
        ),
    ]
    if study.scheme == "prompts":
        parts.append(CostPart("prompt", study.prompts, study.cost_per_prompt))
    if judged is not None:
        parts.append(CostPart("judged item", judged, study.cost_per_judged))
    return [part for part in parts if anywhere(part.price != 0)]


def cost_of(study: Study) -> Real:
    if _PRICED.isdisjoint(study.given):
        return 0.0 * study.design.items
    return sum((part.units * part.price for part in cost_parts(study)), 0.0 * study.design.items)


def score_interval(study: Study) -> ScoreInterval:
    """The interval on one system's score."""
    assert isinstance(study.estimator, OneScore)
    score = fill(study).accuracy if study.mean is None else study.mean
    return study.estimator.interval(
        score, _with_variance(study), study.design, study.method, study.decision.tail
    )


def design_effect_of(study: Study) -> Real:
    return estimator_of(study).design_effect(_with_variance(study), study.design)


def _with_variance(study: Study) -> Population:
    """At 0% and 100% there is no variance to share out, but clusters must still widen the interval."""
    if study.of_one_score and not study.graded:
        accuracy, _, _, _, run = fill(study)
        study = study.but(accuracy=accuracy * (1 - 2e-12) + 1e-12, flip_rate=run)
    return population_of(study)
