"""From the tested pairs to a choice."""

from collections.abc import Mapping
from typing import NamedTuple

from .._wording import decisions as say
from .._wording.finding import Finding
from .analysis import Analysis
from .judging import Judged, either_way, intervals_of
from .measuring import Pair
from .rows import PairResult


class Choice(NamedTuple):
    system: str | None
    basis: str | None  # "score" or "cost"
    sentences: tuple[Finding, ...]
    more_items: int | None = None
    most_lost: float | None = None


class _Lead(NamedTuple):
    """Of one system over another, with good news positive."""

    gain: float
    low: float | None
    high: float | None


def decide(judged: Judged, costs: Mapping[str, float], analysis: Analysis) -> Choice:
    if not judged.pairs:
        return Choice(None, None, (say.nothing_to_decide(judged.ranked[0].name),))
    if analysis.decision.goal == "non-inferiority":
        return _whether_to_switch(judged, costs, analysis)
    names = [system.name for system in judged.ranked]
    same = [{pair.baseline, pair.candidate} for pair in judged.pairs if pair.reading == "equivalent"]
    # Systems on different items can rank otherwise than they test, so the leader is one that nobody beats.
    beaten = {worse for _, worse in judged.ahead}
    leader = next((name for name in names if name not in beaten), names[0])
    rivals = [
        name
        for name in names
        if name != leader and ((leader, name) not in judged.ahead or {leader, name} in same)
    ]
    runner_up = next(name for name in (*rivals, *names) if name != leader)
    if (lead := _lead(judged, leader, runner_up, analysis)) is None:
        return Choice(None, None, (say.leaders_not_comparable(leader, runner_up),))
    gap = say.Gap(*lead, analysis.graded)
    if analysis.direction.in_doubt:
        found = say.only_higher(leader, runner_up, gap, is_clear=not rivals)
        return Choice(None, None, (found, say.which_way(analysis.direction.score, "A recommendation")))
    if not rivals:
        return Choice(
            leader,
            "score",
            (say.choose_best(leader, runner_up, gap, len(names)), *_price(leader, runner_up, costs)),
        )
    if all({leader, name} in same for name in rivals):
        tie, more = say.are_equivalent([leader, *rivals], analysis.decision.margin, analysis.graded), None
    else:
        tie, more = (
            say.cannot_tell_apart([leader, *rivals], gap, analysis.decision.has_margin),
            _to_tell(judged, leader, runner_up, lead, analysis),
        )
    return _among_ties(judged, [leader, *rivals], tie, more, costs, analysis)


def leads_of(judged: Judged, pairs: list[Pair], analysis: Analysis) -> list[_Lead]:
    """Of each first over its second, with intervals that hold all at once. Untested pairs are left out."""
    found = [
        (judged.seen[key], sign)
        for pair in pairs
        for key, sign in ((pair, -1), (pair[::-1], 1))
        if key in judged.seen
    ]
    observed = [each if sign > 0 else each.mirrored() for each, sign in found]
    decision = analysis.decision if analysis.decision.has_margin else either_way(analysis.decision)
    intervals = intervals_of(observed, decision._replace(alpha=decision.alpha / max(len(observed), 1)))
    return [_Lead(float(each.sample.gap), *ends) for each, ends in zip(observed, intervals, strict=True)]


def _lead(judged: Judged, first: str, second: str, analysis: Analysis) -> _Lead | None:
    return next(iter(leads_of(judged, [(first, second)], analysis)), None)


def _price(chosen: str, other: str, costs: Mapping[str, float]) -> list[Finding]:
    return (
        [say.costs_more(costs[chosen], other, costs[other])] if costs and costs[chosen] > costs[other] else []
    )


def _gap_that_matters(analysis: Analysis) -> float | None:
    if analysis.decision.has_margin:
        return float(analysis.decision.margin)
    return abs(analysis.plan.gap) if analysis.plan is not None and analysis.plan.margin is None else None


def _more(
    judged: Judged, first: str, second: str, gain: float, with_margin: bool, analysis: Analysis
) -> say.Growth | None:
    """To show a difference, or the margin's claim, if this is the true gain."""
    decision = analysis.decision if with_margin else analysis.decision.about_a_difference()
    if decision.nearest(gain) <= 1e-9:
        return None
    pair = (first, second) if (first, second) in judged.seen else (second, first)
    systems = {system.name: system for system in judged.ranked}
    return analysis.design.more(
        (systems[pair[0]], systems[pair[1]]), judged.seen[pair], gain, decision, analysis
    )


def _to_tell(judged: Judged, leader: str, rival: str, lead: _Lead, analysis: Analysis) -> say.More | None:
    """None if the results already rule out the gap that the user cares about, or no size would tell."""
    matters, with_margin = _gap_that_matters(analysis), analysis.decision.has_margin
    if matters is not None and not with_margin and lead.high is not None and lead.high < matters:
        return None
    gain = 0.0 if with_margin else matters or abs(lead.gain)
    growth = _more(judged, leader, rival, gain, with_margin, analysis)
    return growth and say.More(growth, gain, analysis.graded, is_planned=matters is not None)


def _much(judged: Judged, tied: list[str]) -> float:
    """A loss too large to shrug off: a quarter of the SD of the differences, often about 10 points."""
    observed = judged.seen.get((tied[0], tied[1])) or judged.seen[tied[1], tied[0]]
    return float((observed.bare or observed.means).error * observed.items**0.5 / 4)


def _among_ties(
    judged: Judged,
    tied: list[str],
    tie: Finding,
    more: say.More | None,
    costs: Mapping[str, float],
    analysis: Analysis,
) -> Choice:
    count, plan = more.items if more else None, analysis.plan
    if more is not None and plan is not None and max(pair.items for pair in judged.pairs) < plan.items:
        return Choice(None, None, (say.too_early(more), tie), count)
    chosen = min(tied, key=lambda name: costs.get(name, 0.0))
    # With no costs, the cheapest could be any of them.
    at_stake = [(name, chosen) if costs else (chosen, name) for name in tied if name != chosen]
    bounds = [lead.high for lead in leads_of(judged, at_stake, analysis)]
    most_lost = None if None in bounds or not bounds else max([0.0, *filter(None, bounds)])
    settling = [say.would_tell(more)] if more else []
    if not costs and more is not None and (most_lost is None or most_lost > _much(judged, tied)):
        return Choice(None, None, (say.too_early(more), tie), count, most_lost)
    if not costs:
        return Choice(
            None,
            None,
            (tie, say.choose_any_cheapest(most_lost, analysis.graded), *settling),
            count,
            most_lost,
        )
    advice = say.choose_cheapest(chosen, costs[chosen], most_lost, analysis.graded)
    return Choice(chosen, "cost", (tie, advice, *settling), count, most_lost)


def _whether_to_switch(judged: Judged, costs: Mapping[str, float], analysis: Analysis) -> Choice:
    baseline, margin, graded = analysis.systems[0], float(analysis.decision.margin), analysis.graded
    order = [system.name for system in judged.ranked]
    pairs = sorted(judged.pairs, key=lambda pair: (pair.reading == "worse", order.index(pair.candidate)))

    def gap_of(pair: PairResult) -> say.Gap:
        lead = _lead(judged, pair.candidate, baseline, analysis)
        assert lead is not None
        return say.Gap(*lead, graded)

    if safe := [pair for pair in pairs if pair.reading in ("no-worse", "better")]:
        best = min(safe, key=lambda pair: costs.get(pair.candidate, 0.0))
        gap, name = gap_of(best), best.candidate
        shown, most_lost = say.is_no_worse(name, baseline, margin, gap), gap.low and max(-gap.low, 0.0)
        if not costs or (name, baseline) in judged.ahead:
            return Choice(
                name, "score", (say.switch(name), shown, *_price(name, baseline, costs)), None, most_lost
            )
        if costs[name] >= costs[baseline]:
            return Choice(baseline, "cost", (say.keep_as_cheaper(baseline), shown))
        return Choice(
            name,
            "cost",
            (say.switch(name), shown, say.costs_less(costs[name], costs[baseline])),
            None,
            most_lost,
        )
    gap, name = gap_of(pairs[0]), pairs[0].candidate
    if pairs[0].reading == "worse":
        return Choice(baseline, "score", (say.keep_as_better(baseline, name, gap, margin, len(pairs)),))
    more = to_settle(judged, name, gap.gain, analysis)
    sentences = [
        say.not_shown_no_worse(name, baseline, margin, gap),
        *([say.would_tell(more)] if more else []),
    ]
    return Choice(None, None, tuple(sentences), more.items if more else None)


def to_settle(judged: Judged, candidate: str, gain: float, analysis: Analysis) -> say.More | None:
    """To show it no worse or else worse, whichever comes first. A lead so far is not counted on."""
    truth = min(gain, 0.0)
    ways = [_more(judged, analysis.systems[0], candidate, truth, way, analysis) for way in (True, False)]
    growth = min(filter(None, ways), default=None, key=lambda each: (each.prompts, each.items))
    return growth and say.More(growth, truth, analysis.graded, is_planned=False)
