"""The planned analysis, run on real results."""

from collections.abc import Iterator
from itertools import combinations

from statsmodels.stats.multitest import multipletests

from .._engine.critical import significant
from .._engine.significance import Means, p_value
from .._errors import InputError
from .._planning.answers import Plan
from .._planning.notes import FEW_CLUSTERS
from .._reading import Results
from .._wording.numbers import listed
from . import pairing
from .analysis import Analysis, settle
from .comparison import Comparison, PairResult, SystemResult
from .gaps import Observed, gap_interval, observe, score_interval
from .pairing import System
from .resolution import resolution_of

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
    analysis = settle(pairing.require_results(results), plan, baseline, candidate, keywords)
    systems = {name: pairing.system_of(results, name) for name in analysis.systems}
    ranked = sorted(systems.values(), key=lambda system: -system.mean.mean())

    seen: dict[_Pair, Observed] = {}
    omissions = []
    for pair in combinations(analysis.systems, 2):
        observed, note = observe(systems[pair[0]], systems[pair[1]], analysis)
        omissions += [note] if note and pair in analysis.pairs else []
        if observed is not None:
            seen[pair] = observed
    tested = {pair: seen[pair] for pair in analysis.pairs if pair in seen}
    if analysis.pairs and not tested:
        raise InputError(
            f"{omissions[0]} Check that the item ids match, or name their column with --item-column; "
            "if each system had its own items, use --no-paired (paired=False in Python)."
        )
    if len(omissions) > _MOST_NOTES:
        omissions[_MOST_NOTES:] = [
            (
                f"Items were left out of {len(omissions) - _MOST_NOTES:,} more pairs; "
                "each pair's count is in its row."
            )
        ]

    pairs = tuple(_pair_results(tested, analysis))
    ahead = _significant_leads(seen, pairs, analysis)
    tiers = _tiers([system.name for system in ranked], ahead)
    return Comparison(
        models=tuple(_system_result(system, tiers[system.name], analysis) for system in ranked),
        pairs=pairs,
        differing_neighbours=tuple(
            pair for pair in zip(tiers, list(tiers)[1:], strict=False) if pair in ahead
        ),
        resolution=resolution_of(results, ranked, list(tested.values()), analysis) if tested else None,
        notes=(*results.notes, *analysis.notes, *omissions, *_cautions(tested, ranked, analysis)),
        _analysis=analysis,
    )


def _holm(p_values: list[float]) -> list[float]:
    return multipletests(p_values, method="holm")[1].tolist() if len(p_values) > 1 else p_values


def _pair_results(tested: dict[_Pair, Observed], analysis: Analysis) -> Iterator[PairResult]:
    rule = analysis.test, analysis.goal, analysis.margin, analysis.sides, analysis.direction
    p_values = [float(p_value(observed.sample, *rule)) for observed in tested.values()]
    for (names, observed), raw, adjusted in zip(tested.items(), p_values, _holm(p_values), strict=True):
        low, high = gap_interval(
            observed.sample, analysis.test, analysis.alpha / analysis.sides, analysis.margin
        )
        shown = bool(significant(adjusted, analysis.alpha))
        yield PairResult(
            *names, float(observed.sample.gap), low, high, raw, adjusted, analysis.test, observed.items, shown
        )


def _significant_leads(
    seen: dict[_Pair, Observed], pairs: tuple[PairResult, ...], analysis: Analysis
) -> set[_Pair]:
    """Each (higher, lower) that differs. Tiers test every pair for a difference, whatever the goal."""
    if analysis.goal == "difference" and len(pairs) == len(seen):
        adjusted = [pair.adjusted_p_value for pair in pairs]
    else:
        adjusted = _holm(
            [
                float(p_value(each.sample, analysis.difference_test, "difference", 0, 2, 1))
                for each in seen.values()
            ]
        )
    return {
        (second, first) if observed.sample.gap > 0 else (first, second)
        for ((first, second), observed), p in zip(seen.items(), adjusted, strict=True)
        if significant(p, analysis.alpha)
    }


def _tiers(ranked: list[str], ahead: set[_Pair]) -> dict[str, int]:
    tiers, leader, tier = {}, ranked[0], 1
    for name in ranked:
        if (leader, name) in ahead:
            leader, tier = name, tier + 1
        tiers[name] = tier
    return tiers


def _system_result(system: System, tier: int, analysis: Analysis) -> SystemResult:
    low, high = score_interval(system, analysis.graded, analysis.alpha / 2)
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


def _cautions(tested: dict[_Pair, Observed], ranked: list[System], analysis: Analysis) -> Iterator[str]:
    if len(ranked) == 1:
        yield "There is only one system, so there is nothing to compare it with."
    if analysis.clustered:
        (sizes,) = pairing.cluster_sums(min(ranked, key=pairing.cluster_count).cluster)
        if sizes.size < FEW_CLUSTERS:
            yield f"With only {sizes.size} clusters, the intervals and p-values are rough."
        elif sizes.std() > 0 and sizes.sum() ** 2 / (sizes**2).sum() <= FEW_CLUSTERS:
            yield "A few large clusters hold most items, so false alarms are more common than alpha says."
    rank = {system.name: place for place, system in enumerate(ranked)}
    crossed, flat = [], []
    for (first, second), each in tested.items():
        if each.sample.gap * (rank[first] - rank[second]) < -1e-9:
            crossed.append(f"{second} against {first}")
        if isinstance(each.sample, Means) and each.sample.error_against(analysis.margin, analysis.test) == 0:
            flat.append(f"{second} against {first}")
    if crossed:
        yield (
            f"For {_some(crossed)}, the gap on shared items contradicts "
            "the order of the scores, which are on "
            "different items. Trust the gap, not the order or the tiers."
        )
    if flat:
        yield (
            f"The gap is the same throughout for {_some(flat)}, so its variance cannot be estimated: "
            "the p-value is that of a sign test, and the interval is not a t interval."
        )


def _some(pairs: list[str]) -> str:
    return listed(pairs[:3] + ["others"] * (len(pairs) > 3))
