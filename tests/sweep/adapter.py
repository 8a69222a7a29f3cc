"""`compare`'s own analysis, on many evals at once. Only this module uses the planner's private names."""

from functools import cache

import numpy as np

from planner._analysis import cautions, gaps, pairing
from planner._engine import estimators
from planner._engine.decision import Decision
from planner._engine.significance import Means, jackknife
from planner._planning import notes
from planner._planning.plan import study_of
from planner._study.choosing import choose_test
from planner._study.study import traits_of

# Cautions that do not own up to a figure that promises too much.
_NOT_ROUGH = {"unequal-clusters", "lopsided", "check-units", "grader-may-repeat-mistakes"}
_counts_interval = cache(gaps.gap_interval)


def says_rough(answer):
    return any(
        note.kind not in _NOT_ROUGH and note.values.get("approximate", True)
        for note in notes.cautions(study_of(answer))
    )


class Evals:
    """`scores` are the baseline's and the candidate's item means, as (trial, item)."""

    def __init__(self, design, scores):
        self.design, self.scores, graded = design, scores, design.source.graded
        self.estimator, owners = estimators.of_gap(graded, design.paired), design.owners
        self.systems = [
            pairing.System("", np.arange(owners.size), owners, 1.0 * runs, means, None)
            for runs, means in zip(design.run_counts, scores, strict=True)
        ]
        self.observed = gaps.measure_gap(*self.systems, self.estimator, Decision())
        self._skewed = [
            graded and cautions.is_lopsided(pairing.scores_of(each), cautions.SCORE_SKEWNESS)
            for each in self.systems
        ]
        self._lopsided = graded and cautions.has_lopsided_gap(self.observed, np.logical_or(*self._skewed))

    def decision(self, goal="difference", **rest):
        design, asked = self.design, Decision(goal, self.design.test, **rest)
        traits = traits_of(
            design.source.graded, design.paired, goal, False, design.size > 1, design.runs != (1, 1)
        )
        return asked._replace(test=choose_test(asked, self.estimator, traits))

    def _sample(self, decision):
        return (
            self.estimator.analyse(self.observed.sides, decision)
            if decision.enumerates
            else self.observed.means
        )

    def p_value(self, decision):
        return decision.p_value(self._sample(decision))

    def gap_interval(self, decision):
        sample = self._sample(decision)
        if isinstance(sample, Means):
            return gaps.means_interval(sample, decision)
        rows = zip(*np.broadcast_arrays(*sample), strict=True)
        return np.array([_counts_interval(type(sample)(*row), decision) for row in rows]).T

    def gap_warned(self, decision):
        means = self.observed.means
        hidden = cautions.noise_may_hide_clumps(means, decision) | cautions.lost_clusters_may_hide(
            means, decision
        )
        constant = (self.observed.means.error == 0) & self.design.source.graded
        return self._design_warned(decision) | self._lopsided | hidden | constant

    def score_interval(self, index):
        system, decision = self.systems[index], Decision()
        if self.design.source.graded:
            return gaps.means_interval(jackknife(pairing.scores_of(system), True), decision)
        return gaps.pass_rate_interval(system, decision.tail)

    def score_warned(self, index):
        return self._design_warned(self.decision()) | self._skewed[index]

    def _design_warned(self, decision):
        return np.bool_(any(cautions.design_cautions(self.design.sizes, self.design.size > 1, decision.test)))
