"""The planned analysis, run on real results."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from .._errors import InputError
from .._planning.plan import Plan
from .._reading import Results, notes_of
from .._study.batches import at_bound
from .._wording import decisions, looks
from .._wording.verdict import verdict_at
from . import pairing
from .cautions import cautions
from .comparison import Comparison, Context
from .costs import costs_of
from .deciding import Choice, decide
from .gaps import score_interval
from .judging import Judged, judge
from .looks import Look, next_batch
from .missing import Missing, missing_in
from .pairing import System
from .resolution import resolution_of
from .rows import PairResult, Recommendation, SystemResult
from .settling import Analysis, direction_to_repeat, settle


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
    lower_is_better: bool | None = None,
    costs: Mapping[str, float] | None = None,
    all_pairs: bool = False,
) -> Comparison:
    """Say which system to choose, allowing for clusters, runs and the number of comparisons (Holm).

    The decision keywords mean what they do in planning. They come from `plan` unless given here. A one-sided
    test takes its direction from the plan or from `baseline`. `candidate` limits the comparison to one pair.
    `costs` maps each system to its cost per run. `all_pairs` shows every pair, not just those that matter.
    """
    keywords = dict(locals())
    for name in ("results", "plan", "baseline", "candidate", "costs", "all_pairs"):
        del keywords[name]
    analysis, look = analysis_for(results, plan, baseline, candidate, keywords)
    systems, prices = (
        pairing.systems_of(results, analysis.systems),
        costs_of(results, analysis.systems, costs),
    )
    judged, missing = judge(systems, analysis), missing_in(results, systems, analysis)
    choice, pairs = _choice(judged, missing, prices, analysis, look), surviving(judged, missing)
    tiers, tested = judged.tiers(), judged.tested
    notes = (
        *notes_of(results),
        *dict.fromkeys([*analysis.notes, *judged.omissions]),
        *cautions(tested, judged.ranked, analysis),
    )
    return Comparison(
        models=tuple(
            _system_result(system, tiers[system.name], missing, prices, analysis) for system in judged.ranked
        ),
        pairs=pairs,
        differing_neighbours=tuple(pair for pair in pairwise(tiers) if pair in judged.ahead),
        resolution=resolution_of(results, judged.ranked, list(tested.values()), analysis) if tested else None,
        notes=tuple(map(str, notes)),
        decision=Recommendation(
            choice.system,
            choice.basis,
            " ".join(map(str, choice.sentences)),
            choice.more_items,
            choice.most_lost,
        ),
        _context=Context(
            replace(analysis, notes=notes),
            choice.sentences,
            bool(all_pairs),
            max(map(pairing.cluster_count, systems)),
        ),
    )


def analysis_for(
    results: Results, plan: Plan | None, baseline: str | None, candidate: str | None, keywords: dict[str, Any]
) -> tuple[Analysis, Look | None]:
    """Under a plan with batches, the test is that of the look that these results are."""
    if not isinstance(plan, Plan) or plan.looks == 1:
        return settle(pairing.require_results(results), plan, baseline, candidate, keywords), None
    free = {name: keywords.get(name) for name in ("title", "lower_is_better")}
    if changed := [
        name
        for name, value in keywords.items()
        if name not in free and value not in (None, getattr(plan, name))
    ]:
        raise InputError(looks.keywords_with_looks(changed))
    look = next_batch(results, plan, baseline, candidate=candidate, lower_is_better=free["lower_is_better"])
    if plan.looks_taken and free["lower_is_better"] is None:
        free["lower_is_better"] = direction_to_repeat(results, plan, plan.looks_taken[-1]["lower_is_better"])
    analysis = settle(results, plan, look.baseline, look.candidate, free)
    recorded = len(plan.looks_taken) == look.number
    notes = [note for note in verdict_at(look).notes if note not in (*notes_of(results), looks.nothing_new())]
    notes.insert(0, looks.tested_at_look(look.number, plan.alpha, recorded, look.action == "continue"))
    return replace(analysis, decision=at_bound(analysis.decision, look.success_z), notes=tuple(notes)), look


def surviving(judged: Judged, missing: Missing) -> tuple[PairResult, ...]:
    """A claim to be within a margin is shown only if it still is when missing scores count as fails."""
    if missing.as_fails is None:
        return judged.pairs
    falls = {(pair.baseline, pair.candidate) for pair in missing.as_fails.pairs if not pair.significant}
    return tuple(
        replace(pair, significant=False, reading="inconclusive")
        if pair.reading in ("no-worse", "equivalent") and (pair.baseline, pair.candidate) in falls
        else pair
        for pair in judged.pairs
    )


def _choice(
    judged: Judged, missing: Missing, prices: Mapping[str, float], analysis: Analysis, look: Look | None
) -> Choice:
    if look is not None and look.action == "continue":
        return Choice(
            None, None, (decisions.not_finished(look.items - look.labelled),), look.items - look.labelled
        )
    choice = decide(judged, prices, analysis if look is None else replace(analysis, plan=None))
    if look is not None:  # an eval in batches that has stopped takes no more items
        choice = choice._replace(
            more_items=None,
            sentences=tuple(each for each in choice.sentences if each.sentence is not decisions.would_tell),
        )
    if missing.as_fails is None:
        return choice
    otherwise, falls = decide(missing.as_fails, prices, analysis), surviving(judged, missing) != judged.pairs
    in_doubt = analysis.direction.in_doubt and missing.as_fails.ahead != judged.ahead
    if otherwise.system == choice.system and not (in_doubt or (falls and choice.system is None)):
        return choice
    warning = decisions.missing_decides(missing.shares, analysis.graded, choice.system, otherwise.system)
    asked = (each for each in choice.sentences if each.sentence is decisions.which_way)
    return Choice(None, None, (warning, *asked))


def _system_result(
    system: System, tier: int, missing: Missing, prices: Mapping[str, float], analysis: Analysis
) -> SystemResult:
    low, high = score_interval(system, analysis.graded, analysis.score_alpha / 2)
    runs, mean, cost = float(system.runs.mean()), float(system.mean.mean()), prices.get(system.name)
    resolved = (
        0.0
        if analysis.graded or analysis.direction.in_doubt
        else 1 - mean
        if analysis.direction.lower_is_better
        else mean
    )
    return SystemResult(
        name=system.name,
        items=system.item.size,
        runs=int(runs) if runs.is_integer() else runs,
        mean=mean,
        low=low,
        high=high,
        tier=tier,
        missing=missing.shares[system.name],
        cost_per_run=cost,
        cost_per_resolved=cost / resolved if cost is not None and resolved else None,
    )
