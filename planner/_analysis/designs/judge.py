"""A judge beside people: their scores on some items, sharpened by the judge's on all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..._catalog.declaration import Scheme
from ..._engine.decision import Decision
from ..._errors import InputError
from ..._planning.plan import Plan
from ..._reading import judge_scores_of
from ..._wording import compared_judge as say
from ..._wording import comparisons
from ..._wording.decisions import Growth
from ..._wording.finding import Finding
from .. import measuring, pairing, resizing
from ..analysis import Analysis
from ..gaps import Observed, interval_around
from ..judging import either_way, judge_family, seen_in
from ..missing import Filled, filled_in, with_fails, worst_score
from ..pairing import System
from ..resizing import GROWTHS
from .account import Account, Outcome
from .base import Design
from .judge_account import Alone, account_of_judge
from .judge_scores import Beside, beside, difference, is_pass_fail, judged_only


@dataclass(frozen=True, eq=False)
class Judge(Design):
    judged: dict[str, System]  # the judge's scores
    helps: bool  # if it cannot, the test is the plain one

    @property
    def scheme(self) -> Scheme:
        return "judge" if self.helps else "plain"

    def check(self, decision: Decision, paired: bool) -> None:
        if not paired:
            raise InputError(comparisons.design_needs_pairs("judge_column"))

    def departures(self, plan: Plan) -> Iterator[Finding]:
        if (plan.judged or 0) > (found := max(each.item.size for each in self.judged.values())):
            yield say.fewer_judged(plan.judged or 0, found)

    def _beside(self, system: System) -> Beside:
        return beside(system, self.judged[system.name], self.results.scores["item"].cat.categories.size)

    def score(self, system: System) -> float:
        if pairing.cluster_count(system) < 2:
            return super().score(system)
        score = judged_only(self._beside(system)).corrected(self.results.graded).means
        return float(score.gap if score.graded else np.clip(score.gap, 0.0, 1.0))

    def score_interval(self, system: System, tail: float) -> tuple[float, float] | tuple[None, None]:
        if (clusters := pairing.cluster_count(system)) > 1:
            score, weight = judged_only(self._beside(system)).corrected(self.results.graded)
            if weight:
                low, high = interval_around(score, clusters, tail)
                return float(low), float(high)
        return super().score_interval(system, tail)

    def observe_pairs(self, systems: list[System], analysis: Analysis) -> measuring.Found:
        seen, notes = super().observe_pairs(systems, analysis)
        scores = {system.name: self._beside(system) for system in systems}
        for (first, second), observed in seen.items() if self.helps else ():
            means, weight = difference(scores[first], scores[second]).corrected(analysis.graded)
            if weight:
                seen[first, second] = observed.under(
                    means.mirrored() if analysis.direction.lower_is_better else means
                )
        return seen, notes

    def more(
        self,
        pair: tuple[System, System],
        observed: Observed,
        gain: float,
        decision: Decision,
        analysis: Analysis,
    ) -> Growth | None:
        """Labels go to the judged items first, which removes the labels' own share of the variance."""
        gaps, means = difference(*map(self._beside, pair)), observed.means
        few, many = observed.items, gaps.judge.size
        if not self.helps or few == many:
            found = super().more(pair, observed, gain, decision, analysis)
            return found and found._replace(noun=say.LABELLED)
        now, plain = (each.error_against(decision.margin) ** 2 for each in (means, observed.bare or means))
        whole = min(max(plain * few / many, gaps.variance_if_filled()), now)  # with every item labelled
        labels = GROWTHS * few
        left = (1 / labels - 1 / many) / (1 / few - 1 / many)
        variance = np.where(labels < many, whole + (now - whole) * left, whole * many / labels)
        tells = resizing.would_tell(variance, means.freedom * GROWTHS, gain, decision, analysis)
        count = resizing.first_that_tells(tells, few)
        return Growth(count, say.LABELLED, say.PAST_THE_JUDGED * (few + count > many)) if count else None

    def with_fails(self, systems: list[System], analysis: Analysis) -> tuple[Filled, Design]:
        """An item is missing where a system has no score of either kind, and others have one."""
        people, scored = systems, []
        for system in people:
            scores = self._beside(system)
            item = np.flatnonzero(~np.isnan(scores.judge))
            ones = np.ones(item.size)
            scored.append(System(system.name, item, scores.cluster[item], ones, scores.judge[item], 0 * ones))
        shares, judged = filled_in(scored, {}, True, analysis)
        if not judged:
            return Filled(shares, []), self
        cluster = np.full(self.results.scores["item"].cat.categories.size, -1)
        for system in people:
            cluster[system.item] = system.cluster
        worst, filled = worst_score(people, analysis.graded, analysis), []
        for system, own in zip(people, scored, strict=True):
            lost = (cluster >= 0).astype(float)
            lost[own.item] = 0
            filled.append(with_fails(system, lost, worst, cluster))
        return Filled(shares, filled), replace(self, judged={each.name: each for each in judged})

    def account(self, outcome: Outcome, analysis: Analysis) -> Account:
        people, judged = self.systems(analysis.systems), [self.judged[name] for name in analysis.systems]
        own, theirs = (np.concatenate([each.mean for each in systems]) for systems in (people, judged))
        on_scale = bool(
            own.min() <= theirs.mean() <= own.max()
            if analysis.graded
            else theirs.min() >= 0 and theirs.max() <= 1
        )
        by_judge = self.plainly(analysis, judged, not is_pass_fail(judged))
        if not on_scale:  # a margin means nothing there
            by_judge = replace(by_judge, decision=either_way(by_judge.decision))
        alone = [
            Alone(judge_family([seen_in(systems, plain)], plain)[0].pairs, plain)
            for systems, plain in (
                (people, self.plainly(analysis, people, analysis.graded)),
                (judged, by_judge),
            )
        ]
        scores = {system.name: self._beside(system) for system in people}
        return account_of_judge(scores, self.judged, alone[0], alone[1], on_scale, outcome, analysis)


def judge_design(plain: Design, names: Sequence[str]) -> Judge:
    scores = judge_scores_of(plain.results)
    assert scores is not None
    judged = pairing.systems_of(replace(plain.results, scores=scores), names)
    if unjudged := [system.name for system in judged if not system.item.size]:
        raise InputError(say.never_judged(unjudged))
    people = plain.systems(names)
    by_people, by_judge = (sum(system.item.size for system in each) for each in (people, judged))
    if by_people > by_judge:
        raise InputError(say.columns_swapped(by_people, by_judge))
    design = Judge(plain.results, plain.measured, {system.name: system for system in judged}, True)
    items = scores["item"].cat.categories.size
    first, *others = (beside(*each, items) for each in zip(people, judged, strict=True))
    gaps = [difference(first, other) for other in others] or [judged_only(first)]
    return replace(design, helps=any(not each.is_labelled.all() and np.ptp(each.judge) > 0 for each in gaps))
