"""The planned analysis, run on real results."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from statsmodels.stats.multitest import multipletests

from .._engine.decision import Decision, significant
from .._engine.significance import Means
from .._errors import InputError
from .._planning.notes import FEW_CLUSTERS
from .._planning.plan import Plan
from .._reading import Results, notes_of
from .._study.batches import at_bound
from .._wording import comparisons as say
from .._wording import looks
from .._wording.finding import Finding
from . import pairing
from .comparison import Comparison
from .gaps import Observed, gap_interval, observe, score_interval
from .looks import next_batch, verdict_at
from .pairing import System
from .resolution import resolution_of
from .rows import PairResult, SystemResult
from .settling import Analysis, settle

_Pair = tuple[str, str]
_MOST_NOTES = 6


def compare(
    results: Results,
    plan: Plan | None = None,
    baseline: str | None = None,
    *,
    candidate: str | None = None,
    alpha: float | None = None,
    sides: int | None = None,
    target_power: float | None = None,
    test: str | None = None,
    models: int | None = None,
    comparisons: str | None = None,
    goal: str | None = None,
    margin: float | None = None,
    paired: bool | None = None,
    label_error: float | None = None,
    grader_error: float | None = None,
    title: str | None = None,
) -> Comparison:
    """Score each system and test each gap, allowing for clusters, runs and the number of comparisons (Holm).

    The decision keywords mean what they do in planning. They come from `plan` unless given here. A one-sided
    test takes its direction from the plan or from `baseline`. `candidate` limits the comparison to one pair.
    """
    keywords = dict(locals())
    for name in ("results", "plan", "baseline", "candidate"):
        del keywords[name]
    if isinstance(plan, Plan) and plan.looks > 1:
        analysis = _at_look(results, plan, baseline, candidate, keywords)
    else:
        analysis = settle(pairing.require_results(results), plan, baseline, candidate, keywords)
    systems = {name: pairing.system_of(results, name) for name in analysis.systems}
    ranked = sorted(systems.values(), key=lambda system: -system.mean.mean())

    decision = analysis.decision
    wanted = dict.fromkeys(decision.pairs(analysis.systems))
    seen: dict[_Pair, Observed] = {}
    omissions = []
    for pair in combinations(analysis.systems, 2):
        observed, note = observe(systems[pair[0]], systems[pair[1]], analysis)
        omissions += [note] if note and pair in wanted else []
        if observed is not None:
            seen[pair] = observed
    tested = {pair: seen[pair] for pair in wanted if pair in seen}
    if wanted and not tested:
        raise InputError(say.nothing_comparable(omissions[0]))
    if len(omissions) > _MOST_NOTES:
        omissions[_MOST_NOTES:] = [say.more_unshared(len(omissions) - _MOST_NOTES)]

    pairs = tuple(_pair_results(tested, decision))
    ahead = _significant_leads(seen, pairs, decision)
    tiers = _tiers([system.name for system in ranked], ahead)
    notes = (
        *notes_of(results),
        *dict.fromkeys([*analysis.notes, *omissions]),
        *_cautions(tested, ranked, analysis),
    )
    return Comparison(
        models=tuple(_system_result(system, tiers[system.name], analysis) for system in ranked),
        pairs=pairs,
        differing_neighbours=tuple(
            pair for pair in zip(tiers, list(tiers)[1:], strict=False) if pair in ahead
        ),
        resolution=resolution_of(results, ranked, list(tested.values()), analysis) if tested else None,
        notes=tuple(map(str, notes)),
        _analysis=replace(analysis, notes=notes),
    )


def _at_look(
    results: Results, plan: Plan, baseline: str | None, candidate: str | None, keywords: dict[str, Any]
) -> Analysis:
    """Under a plan with batches, the test is that of the look that these results are."""
    if changed := [
        name
        for name, value in keywords.items()
        if name != "title" and value not in (None, getattr(plan, name))
    ]:
        raise InputError(looks.keywords_with_looks(changed))
    look = next_batch(results, plan, baseline, candidate=candidate)
    analysis = settle(results, plan, look.baseline, look.candidate, {"title": keywords["title"]})
    recorded = len(plan.looks_taken) == look.number
    notes = [note for note in verdict_at(look).notes if note not in (*notes_of(results), looks.nothing_new())]
    notes.insert(0, looks.tested_at_look(look.number, plan.alpha, recorded, look.action == "continue"))
    return replace(analysis, decision=at_bound(analysis.decision, look.success_z), notes=tuple(notes))


def _holm(p_values: list[float]) -> list[float]:
    return multipletests(p_values, method="holm")[1].tolist() if len(p_values) > 1 else p_values


def _pair_results(tested: dict[_Pair, Observed], decision: Decision) -> Iterator[PairResult]:
    p_values = [float(decision.p_value(observed.sample)) for observed in tested.values()]
    for (names, observed), raw, adjusted in zip(tested.items(), p_values, _holm(p_values), strict=True):
        low, high = gap_interval(observed.sample, decision)
        shown = bool(significant(adjusted, decision.alpha))
        yield PairResult(
            *names, float(observed.sample.gap), low, high, raw, adjusted, decision.test, observed.items, shown
        )


def _significant_leads(
    seen: dict[_Pair, Observed], pairs: tuple[PairResult, ...], decision: Decision
) -> set[_Pair]:
    """Each (higher, lower) that differs. Tiers test every pair, both ways, whatever the goal."""
    either_way = decision.about_a_difference()._replace(sides=2)
    adjusted = _holm([float(either_way.p_value(each.sample)) for each in seen.values()])
    differing = {pair for pair, p in zip(seen, adjusted, strict=True) if significant(p, decision.alpha)}
    if decision.seeks_difference:  # a lead that the planned test shows is one, even where it looked one way
        differing |= {(pair.baseline, pair.candidate) for pair in pairs if pair.significant}
    return {pair[::-1] if seen[pair].sample.gap > 0 else pair for pair in differing}


def _tiers(ranked: list[str], ahead: set[_Pair]) -> dict[str, int]:
    tiers, leader, tier = {}, ranked[0], 1
    for name in ranked:
        if (leader, name) in ahead:
            leader, tier = name, tier + 1
        tiers[name] = tier
    return tiers


def _system_result(system: System, tier: int, analysis: Analysis) -> SystemResult:
    low, high = score_interval(system, analysis.graded, analysis.score_alpha / 2)
    runs = float(system.runs.mean())
    return SystemResult(
        system.name,
        system.item.size,
        int(runs) if runs.is_integer() else runs,
        float(system.mean.mean()),
        low,
        high,
        tier,
    )


def _cautions(tested: dict[_Pair, Observed], ranked: list[System], analysis: Analysis) -> Iterator[Finding]:
    if len(ranked) == 1:
        yield say.one_system()
    if analysis.clustered:
        (sizes,) = pairing.cluster_sums(min(ranked, key=pairing.cluster_count).cluster)
        if sizes.size < FEW_CLUSTERS:
            yield say.few_clusters(sizes.size)
        elif sizes.std() > 0 and sizes.sum() ** 2 / (sizes**2).sum() <= FEW_CLUSTERS:
            yield say.few_large_clusters()
    rank = {system.name: place for place, system in enumerate(ranked)}
    crossed, flat = [], []
    for (first, second), each in tested.items():
        if each.sample.gap * (rank[first] - rank[second]) < -1e-9:
            crossed.append((first, second))
        if (
            isinstance(each.sample, Means)
            and each.sample.error_against(analysis.decision.margin, analysis.decision.test) == 0
        ):
            flat.append((first, second))
    if crossed:
        yield say.order_contradicted(crossed)
    if flat:
        yield say.constant_gap(flat)
