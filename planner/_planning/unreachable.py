"""Why no size will do, and what would help instead."""

from .._catalog import INPUTS
from .._catalog.declaration import MAX_ITEMS, MAX_PROMPTS
from .._engine.elementwise import Real
from .._engine.estimators import Prompted
from .._engine.search import smallest_whole
from .._errors import Unreachable
from .._study.assumptions import open_values
from .._study.bounds import gap_limits, gap_range
from .._study.describing import aim_of, bound_of, chance_of, size_of
from .._study.evaluate import cost_of, estimator_of, power_of, score_interval
from .._study.narrowing import settled
from .._study.populations import population_of
from .._study.sources import assumed_names
from .._study.study import Study
from .._wording import bounds, judges, prompts, strata
from .._wording import out_of_reach as say
from .._wording.finding import Finding
from .._wording.terms import Chance, Result
from .buying import mixes
from .scheme_findings import without_judge
from .solvers import ladder_of
from .solving import follow_up

_ENDLESS = 1e12  # items a cluster
_PRACTICAL_CLUSTER_SIZE = 10


def explain_unreachable(study: Study) -> Unreachable:
    best = best_design(study)
    if study.half_width is not None:
        reached, fixed = score_interval(best).half_width, study.clusters is not None
        return Unreachable(
            say.too_narrow(study.half_width, reached, size_of(best), study.graded, fixed), None
        )
    ceiling, values = chance_of(best), open_values(best)
    if study.has_bound:
        why = bounds.bound_out_of_reach(size_of(best), bound_of(best), ceiling, study.clusters is not None)
        return Unreachable(why, ceiling.power)
    assumed = {
        name: values[name] for name in assumed_names(best) if name != "accuracy" or best.discordance is None
    }
    return Unreachable(say.unreachable(*_why_and_remedy(study, best, ceiling), assumed), ceiling.power)


def _why_and_remedy(study: Study, best: Study, ceiling: Chance) -> tuple[Finding, Finding]:
    aim, clusters = aim_of(best), study.clusters
    if study.question == "gap":
        name = min(gap_limits(study), key=lambda limit: limit[2], default=("",))[0]
        bound_by = (name, study.given[name]) if name in study.given else None
        return say.no_gap(size_of(best), aim, ceiling, bound_by), _more_items(best)
    if study.stratum_gap is not None and ceiling.resolves:
        return strata.out_of_reach_alone(size_of(best), study.stratum_gap, study.graded), _more_items(best)
    if study.question == "prompts":
        usual = best.but(prompts=INPUTS["max_prompts"].default)
        return prompts.no_prompts(size_of(best.but(prompts=1)), aim, ceiling), _more_items(usual)
    estimator = estimator_of(best)
    if isinstance(estimator, Prompted):
        top = float(estimator.ceiling(population_of(best).gap, best.decision))
        if top < study.target_power:
            return prompts.too_few_prompts(best.prompts, aim, chance_of(best, top)), _more_prompts(best)
    if (
        study.judged is not None
        and study.items is None
        and best.design.items > study.judged - best.design.clusters
    ):
        alone = without_judge(best)
        return judges.too_few_judged(study.judged, aim, ceiling), judges.judge_more(
            alone.items if alone else None
        )
    if study.question == "runs":
        once = best.but(runs=1)
        return say.no_runs(size_of(once), aim, ceiling), _more_items(once)
    if study.items is not None:
        return say.no_spread(study.items, aim, ceiling), _more_items(best)
    if clusters is None:
        return say.past_the_limit(aim, ceiling), _wider_gap(best)
    if power_of(_endless(study, clusters)) < study.target_power:
        return say.too_few_clusters(clusters, aim, ceiling), _more_clusters(study)
    return say.past_the_limit(aim, ceiling), say.add_clusters(or_widen=False)


def best_design(study: Study) -> Study:
    """The study with its unknown as favourable as it can be."""
    if study.question == "gap":
        return study.but(gap=study.better * float(gap_range(study)[1]))
    if study.question == "cheapest":
        options = mixes(study)
        study = study.but(cluster_size=options.cells(0).cluster_size, runs=int(options.cells(-1).runs))
        study = study.but(prompts=int(options.cells(-1).prompts))
        study = study.but(judged=MAX_ITEMS) if options.judged_per_item is not None else study
    ladder = ladder_of(study)
    return settled(ladder.rung(int(max(ladder.high, ladder.low))))


def _more_items(study: Study) -> Finding:
    enough = follow_up(study, "items", test=study.given.get("test"))
    if enough is None:
        return say.widen_gap(None)
    return say.add_items(size_of(enough), study.question == "runs", cost_of(enough))


def _more_prompts(best: Study) -> Finding:
    def could_do(count: int) -> Real:
        estimator = estimator_of(best.but(prompts=count))
        assert isinstance(estimator, Prompted)
        return estimator.ceiling(population_of(best).gap, best.decision) >= best.target_power

    fewest = smallest_whole(could_do, best.prompts, 2, MAX_PROMPTS)
    if fewest != fewest:
        return say.widen_gap(None)
    practical = follow_up(best, "items", prompts=min(2 * fewest, MAX_PROMPTS))
    return prompts.prompts_at_least(fewest, size_of(practical) if practical else None)


def _endless(study: Study, clusters: int) -> Study:
    return study.but(clusters=clusters, items=clusters * _ENDLESS)


def _more_clusters(study: Study) -> Finding:
    fewest = smallest_whole(
        lambda clusters: power_of(_endless(study, clusters)) >= study.target_power,
        study.clusters,
        2,
        MAX_ITEMS,
    )
    practical = follow_up(study, "items", cluster_size=float(_PRACTICAL_CLUSTER_SIZE))
    if practical is None or fewest != fewest:
        return say.add_clusters(or_widen=True)
    return say.clusters_at_least(
        fewest, _PRACTICAL_CLUSTER_SIZE, practical.design.clusters, cost_of(practical)
    )


def _wider_gap(best: Study) -> Finding:
    if best.margin is not None:
        return say.widen_margin()
    found = follow_up(best, "gap")
    return say.widen_gap(Result("gap", found.gap, found.graded) if found else None)
