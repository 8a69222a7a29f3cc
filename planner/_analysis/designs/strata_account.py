"""What a comparison says about its strata."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..._catalog.thresholds import FEW_CLUSTERS
from ..._engine.decision import Decision, significant
from ..._engine.elementwise import Real
from ..._engine.significance import FEW_CARRIERS, Means
from ..._planning.plan import study_of
from ..._study.strata import weights_of
from ..._wording import compared_strata as say
from ..._wording.decisions import Gap
from ..._wording.finding import Finding
from ..._wording.numbers import percent
from .. import pairing
from ..analysis import Analysis
from ..gaps import gap_interval, means_interval
from ..judging import Judged, Seen, either_way, judge_family
from ..missing import surviving
from ..resolution import Resolution
from ..rows import PairResult
from ..scoring import system_result
from . import strata_sheets
from .account import Account, Breakdown, Outcome, as_lead, lead_of, same_pair, turned_to
from .between_strata import contrast, p_of_one_gap
from .rows import BetweenStrata, Contrast, StratumResult
from .strata_sheets import GapByStratum
from .weights import are_heavy

_MOST_PICTURED = 20


class Stratum(NamedTuple):
    name: str
    weight: float
    judged: Judged
    analysis: Analysis
    resolution: Resolution | None

    @property
    def items(self) -> int:
        return max(system.item.size for system in self.judged.ranked)

    @property
    def clusters(self) -> int:
        return min(map(pairing.cluster_count, self.judged.ranked))


def account_of_strata(
    strata: list[Stratum],
    as_fails: list[Stratum],
    source: str,
    fresh: str | None,
    outcome: Outcome,
    analysis: Analysis,
) -> Account:
    filled = {stratum.name: stratum.judged for stratum in as_fails}
    rows = tuple(_result(stratum, filled.get(stratum.name)) for stratum in strata)
    if len(strata) == 1:
        return Account(notes=(say.one_stratum(strata[0].name),), results={"strata": rows})
    weights, focus = {stratum.name: stratum.weight for stratum in strata}, outcome.focus
    between, summary, breakdown = None, [say.weighted_by(source, weights)], None
    losses, gaps = _losses(strata, outcome.chosen), []
    if focus is not None:
        between = _between(strata, focus, fresh, analysis)
        summary += _about_the_gap(rows, between, fresh, outcome, focus, analysis)
        gaps = _gaps_to_show(rows, strata, turned_to(outcome.first_in(focus), focus), outcome.chosen, losses)
        worst = {outcome.chosen, losses[0].rival} if losses else {focus.baseline, focus.candidate}
        shown = next((each for each in gaps if set(each.systems) == worst), None)
        if shown and 1 < len(shown.pairs) <= _MOST_PICTURED:
            breakdown = Breakdown(shown.pairs, say.BY_STRATUM)
    order = [system.name for system in outcome.judged.ranked]
    return Account(
        warnings=tuple(_warnings(rows, losses, _losses(as_fails, outcome.chosen), outcome.chosen)),
        summary=tuple(summary),
        notes=tuple(_notes(strata, outcome, fresh, between, analysis)),
        sheets=strata_sheets.brief(rows, order, focus, gaps, strata[0].analysis),
        long_sheets=partial(strata_sheets.whole, rows, strata[0].analysis),
        breakdown=breakdown,
        methods=say.methods(source, weights, strata[0].analysis.test),
        planned_and_run=tuple(_planned_and_run(strata, analysis)),
        results={"strata": rows, "between_strata": between},
    )


def _result(stratum: Stratum, as_fails: Judged | None) -> StratumResult:
    judged, tiers = stratum.judged, stratum.judged.tiers()
    runs = {system.name: system.runs.sum() for system in (as_fails or judged).ranked}
    models = tuple(
        system_result(
            each, tiers[each.name], stratum.analysis, max(float(1 - each.runs.sum() / runs[each.name]), 0.0)
        )
        for each in judged.ranked
    )
    return StratumResult(
        stratum.name, stratum.weight, models, surviving(judged, as_fails), stratum.resolution
    )


def _losses(strata: list[Stratum], chosen: str | None) -> list[say.Loss]:
    """Where the chosen system is clearly behind, each against the best there that beats it; worst first."""
    losses = []
    for stratum in strata:
        judged, analysis = stratum.judged, stratum.analysis
        rival = next((each.name for each in judged.ranked if (each.name, chosen) in judged.ahead), None)
        if rival is not None and chosen is not None:
            observed = judged.seen.get((rival, chosen)) or judged.seen[chosen, rival].mirrored()
            low, high = gap_interval(observed.sample, either_way(analysis.decision))
            gap = Gap(float(observed.sample.gap), low, high, analysis.graded)
            losses.append(say.Loss(stratum.name, rival, gap))
    return sorted(losses, key=lambda loss: loss.gap.gain)


def _warnings(
    rows: Sequence[StratumResult], losses: list[say.Loss], as_fails: list[say.Loss], chosen: str | None
) -> Iterator[Finding]:
    if chosen is None:
        return
    if losses:
        yield say.loses(chosen, losses)
    shares = {row.name: each.missing for row in rows for each in row.models if each.name == chosen}
    known = {loss.stratum for loss in losses}
    hidden = [(loss, shares.get(loss.stratum, 1.0)) for loss in as_fails if loss.stratum not in known]
    if hidden := [(loss, share) for loss, share in hidden if share]:
        yield say.missing_hides_loss(chosen, hidden)


def _gaps_to_show(
    rows: Sequence[StratumResult],
    strata: list[Stratum],
    focus: PairResult,
    chosen: str | None,
    losses: list[say.Loss],
) -> list[GapByStratum]:
    """That of the pair which bears most on the choice, and those that the warning names."""
    analysis, tested = strata[0].analysis, {row.name: row.pairs for row in rows}
    shown = [_gap_of(focus.candidate, focus.baseline, tested, analysis)]
    for rival in dict.fromkeys(loss.rival for loss in losses[: say.MOST_LOSSES]):
        if chosen is not None and {chosen, rival} != {focus.baseline, focus.candidate}:
            shown.append(
                _gap_of(chosen, rival, tested, analysis)
                or _gap_of(rival, chosen, tested, analysis)
                or _gap_of(chosen, rival, *_every_pair(strata))
            )
    return list(filter(None, shown))


def _gap_of(
    first: str, second: str, pairs: dict[str, tuple[PairResult, ...]], analysis: Analysis
) -> GapByStratum | None:
    """None if it was not tested that way round, or not at all."""
    ways = [(first, second), *[(second, first)] * (not analysis.decision.is_directed)]
    held = {
        name: turned_to(first, pair)
        for name, own in pairs.items()
        for pair in own
        if (pair.candidate, pair.baseline) in ways
    }
    return GapByStratum((first, second), held, sum(map(len, pairs.values())), analysis) if held else None


def _every_pair(strata: list[Stratum]) -> tuple[dict[str, tuple[PairResult, ...]], Analysis]:
    """As the tiers test them, where the planned test is of fewer."""
    analysis = strata[0].analysis
    analysis = replace(analysis, decision=either_way(analysis.decision)._replace(against_baseline=False))
    family = judge_family([Seen(each.judged.ranked, each.judged.seen, {}) for each in strata], analysis)
    return {each.name: judged.pairs for each, judged in zip(strata, family, strict=True)}, analysis


def _between(
    strata: list[Stratum], focus: PairResult, fresh: str | None, analysis: Analysis
) -> BetweenStrata | None:
    pair, alpha = (focus.baseline, focus.candidate), analysis.score_alpha
    parts = {
        stratum.name: seen.means.mirrored() if analysis.direction.lower_is_better else seen.means
        for stratum in strata
        if (seen := stratum.judged.seen.get(pair))
    }
    if len(parts) < 2:
        return None
    p_value, found = float(p_of_one_gap(list(parts.values()))), None
    if fresh in parts or len(parts) == 2:
        against = fresh if fresh is not None and fresh in parts else list(parts)[1]
        others = [name for name in parts if name != against]
        others = [name for name in others if name.casefold() == "public"] or others
        difference = contrast([parts[name] for name in others], parts[against])
        low, high = means_interval(difference, Decision(alpha=alpha))
        found = Contrast(tuple(others), against, float(difference.gap), float(low), float(high))
    return BetweenStrata(*pair, p_value, bool(significant(p_value, alpha)), found)


def _about_the_gap(
    rows: Sequence[StratumResult],
    between: BetweenStrata | None,
    fresh: str | None,
    outcome: Outcome,
    focus: PairResult,
    analysis: Analysis,
) -> Iterator[Finding]:
    first, second = outcome.sides(focus)
    observed, is_candidates = outcome.judged.seen[focus.baseline, focus.candidate], first == focus.candidate
    if (bare := observed.bare) is not None and abs(bare.gap - observed.means.gap) > observed.means.error:
        yield say.counted_alike(
            first, second, float(bare.gap) * (1 if is_candidates else -1), analysis.graded
        )
    if between is None:
        return
    found = between.contrast
    if found is None or len(rows) > 2:
        gains = {
            row.name: lead_of(first, pair, analysis).gain
            for row in rows
            if (pair := same_pair(row.pairs, focus))
        }
        yield say.gap_by_stratum(first, second, gains, between.p_value, between.differs, analysis.graded)
    if found is not None:
        gap = as_lead(found.difference, found.low, found.high, is_candidates, analysis)
        yield say.contrasted(first, second, found.strata, found.against, gap, found.against == fresh)


def heavy_and_thin(means: Means, weights: Sequence[float], clusters: Sequence[int]) -> list[Real]:
    """For each stratum, whether it counts for much, on too little to show its variance."""
    is_sparse = False
    if (spread := means.spread) is not None:
        is_sparse = np.minimum(spread.carriers, spread.one_run_squares / spread.item_weight**2) < FEW_CARRIERS
    return [
        heavy & (is_sparse | (count < FEW_CLUSTERS))
        for heavy, count in zip(are_heavy(weights, clusters), clusters, strict=True)
    ]


def _notes(
    strata: list[Stratum],
    outcome: Outcome,
    fresh: str | None,
    between: BetweenStrata | None,
    analysis: Analysis,
) -> Iterator[Finding]:
    if lone := [stratum.name for stratum in strata if stratum.clusters < 2]:
        yield say.lone_strata(lone, analysis.clustered)
    if small := [stratum.name for stratum in strata if 2 <= stratum.clusters < FEW_CLUSTERS]:
        yield say.small_strata(small, FEW_CLUSTERS, analysis.clustered)
    if left_out := [stratum.name for stratum in strata if not stratum.weight]:
        yield say.weightless(left_out)
    if (focus := outcome.focus) is None:
        return
    means, counting = (
        outcome.judged.seen[focus.baseline, focus.candidate].means,
        [s for s in strata if s.weight],
    )
    flags = heavy_and_thin(means, [each.weight for each in counting], [each.clusters for each in counting])
    for stratum, is_thin in zip(counting, flags, strict=True):
        if is_thin:
            yield say.rests_on_little(stratum.name, stratum.weight, stratum.items)
    if fresh is not None and not (between and between.contrast and between.contrast.against == fresh):
        yield say.fresh_not_checked(fresh)


def _planned_and_run(strata: list[Stratum], analysis: Analysis) -> Iterator[tuple[str, str, str]]:
    if (plan := analysis.plan) is None:
        return
    if not plan.strata:
        yield "Strata", "None", f"{len(strata):,}"
        return
    weights = weights_of(study_of(plan))
    planned = {
        name.casefold(): f"{count:,}, weight {percent(weights[name])}"
        for name, count in (plan.allocation or {}).items()
    }
    for each in strata:
        run = f"{each.items:,}, weight {percent(each.weight)}"
        yield f"Items in {each.name}", planned.get(each.name.casefold(), "None"), run
