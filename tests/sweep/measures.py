"""pass@K, pass^K, F1, macro-F1 and AUC, on simulated systems whose true measure is known."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from planner._analysis import cautions
from planner._analysis.measures import classifiers, passes
from planner._analysis.measures.influence import Predictions
from planner._analysis.pairing import System
from planner._catalog.thresholds import FEW_POSITIVES

from . import measuring
from .adapter import Evals
from .designs import Design


def _by_cluster(rng, chance, owners, trials):
    return (rng.random((trials, owners[-1] + 1)) < chance)[:, owners]


@dataclass(frozen=True)
class Agent:
    """An item's chance to pass is Beta(a, b). A worse candidate never passes some whole clusters."""

    needs_all: bool
    tries: int
    runs: int
    candidate_runs: int
    a: float
    b: float
    own: float  # the share of items on which the candidate has a chance of its own
    graded = False

    def mean(self):
        a, b = (self.a, self.b) if self.needs_all else (self.b, self.a)
        alike = np.exp(special.betaln(a + self.tries, b) - special.betaln(a, b))
        return alike if self.needs_all else 1 - alike

    def passes(self, rng, gap, owners, trials):
        first, fresh = rng.beta(self.a, self.b, (2, trials, owners.size))
        second = np.where(rng.random(first.shape) < self.own, fresh, first)
        second *= ~_by_cluster(rng, -gap / self.mean(), owners, trials)
        return rng.binomial(self.runs, first), rng.binomial(self.candidate_runs, second)

    def draw(self, rng, gap, owners, run_counts, trials):
        counts = zip((self.runs, self.candidate_runs), self.passes(rng, gap, owners, trials), strict=True)
        systems = [
            System("", None, None, np.full(owners.size, runs), won / runs, None) for runs, won in counts
        ]
        return [each.mean for each in passes.in_tries(systems, self.tries, self.needs_all)]


@dataclass(frozen=True)
class Labeller:
    """A miss is another class at random. A worse candidate also misses the first class in whole clusters."""

    classes: int  # 1 for F1, with one more class that does not count
    share: float  # of the first class
    recall: float  # of the first class
    other_recall: float
    own: float  # the share of items on which the candidate answers afresh
    graded, rule = True, classifiers.F1

    def _table(self, lost):
        """The chance of each truth and prediction."""
        count = max(self.classes, 2)
        recall = np.array([self.recall * (1 - lost)] + [self.other_recall] * (count - 1))[:, None]
        shares = np.array([self.share] + [(1 - self.share) / (count - 1)] * (count - 1))[:, None]
        return shares * np.where(np.eye(count), recall, (1 - recall) / (count - 1))

    def mean(self, lost=0.0):
        table = self._table(lost)
        return (2 * table.diagonal() / (table.sum(axis=0) + table.sum(axis=1)))[: self.classes].mean()

    def predictions(self, rng, gap, owners, trials):
        lost = optimize.brentq(lambda lost: self.mean(lost) - self.mean() - gap, 0, 1)
        shares, shape = self._table(0).sum(axis=1), (trials, owners.size)
        truth = rng.choice(shares.size, shape, p=shares)
        wrong = (truth + rng.integers(1, shares.size, (2, *shape))) % shares.size
        is_right = rng.random((2, *shape)) < np.where(truth == 0, self.recall, self.other_recall)
        is_own = rng.random(shape) < self.own
        is_right[1], wrong[1] = (np.where(is_own, each[1], each[0]) for each in (is_right, wrong))
        is_right[1] &= ~((truth == 0) & _by_cluster(rng, lost, owners, trials))
        return truth, np.where(is_right, truth, wrong)


@dataclass(frozen=True)
class Ranker:
    """Bell-shaped predictions. A worse candidate is so on all positives, or else blind in whole clusters."""

    share: float
    auc: float
    correlation: float
    goes_blind: bool
    graded, classes, rule = True, 1, classifiers.AUC

    def mean(self):
        return self.auc

    def predictions(self, rng, gap, owners, trials):
        truth = (rng.random((trials, owners.size)) >= self.share).astype(int)
        shared, *own = rng.standard_normal((3, *truth.shape))
        first, second = (
            self.correlation**0.5 * shared + (1 - self.correlation) ** 0.5 * each for each in own
        )
        lead, lesser = 2**0.5 * special.ndtri([self.auc, self.auc + gap])
        if self.goes_blind:
            lesser = lead * ~_by_cluster(rng, -gap / (self.auc - 0.5), owners, trials)
        return truth, np.array([first + lead * (truth == 0), second + lesser * (truth == 0)])


def influences(source, rng, gap, owners, trials):
    """Each system's scores as (trial, item), and the rarest class's items, if they are enough to measure."""
    truth, said = source.predictions(rng, gap, owners, trials)
    rarest = np.min([(truth == each).sum(axis=1) for each in range(source.classes)], axis=0)
    kept, ones = rarest >= 2, np.ones(owners.size)
    rule = source.rule(source.classes, None)
    scores = [
        [
            rule.scores(Predictions(None, None, *each, each[1], ones))
            for each in zip(truth[kept], own, strict=True)
        ]
        for own in said[:, kept]
    ]
    return np.array(scores), rarest[kept]


class ClassifierEvals(Evals):
    def __init__(self, design, rng, gap, trials):
        scores, self.rarest = influences(design.source, rng, gap, design.owners, trials)
        super().__init__(design, scores)
        self.rule = design.source.rule(design.source.classes, self.rarest / design.owners.size)

    def _sample(self, decision):
        return self.rule.estimator(decision.has_margin).means(self.observed.sides)

    def gap_warned(self, decision):
        is_lopsided = isinstance(self.design.source, Ranker) and cautions.has_lopsided_gap(
            self.observed, False
        )
        return self.score_warned(1) | is_lopsided

    def score_interval(self, index):
        return self.rule.interval(self.systems[index], 0.025)

    def score_warned(self, index):
        return self._design_warned(self.decision()) | (self.rarest < FEW_POSITIVES)


class Case(Design):
    def evals(self, rng, gap, trials):
        if isinstance(self.source, Agent):
            return measuring.draw(self, rng, gap, trials)
        return ClassifierEvals(self, rng, gap, trials)

    def measure(self, trials, seed=0):
        rng = np.random.default_rng(seed)
        level, worse = (self.evals(rng, gap, trials) for gap in (0.0, -self.margin))
        return [*measuring._false_alarms(level, worse), *measuring._coverage(level, worse)]


def _agents(needs_all, tries, runs, chances, own, *design, **rest):
    runs = (runs, runs) if isinstance(runs, int) else runs
    as_tested = (1, 1) if runs == (tries, tries) else runs
    return Case(Agent(needs_all, tries, *runs, *chances, own), *design, runs=as_tested, **rest)


_MIXED, _STEADY, _HARD = (0.6, 0.4), (0.2, 0.01), (0.1, 0.9)
GROUPS = {
    "agents": [
        *(
            _agents(needs_all, tries, runs, chances, own, items, margin=margin)
            for needs_all in (True, False)
            for tries, runs in ((3, 3), (4, 5), (3, 10), (2, (2, 8)))
            for chances, own, items, margin in (
                (_MIXED, 0.3, 50, 0.1),
                (_STEADY, 0.0, 60, 0.05),
                (_STEADY, 0.02, 200, 0.02),
            )
        ),
        _agents(True, 3, 8, _HARD, 0.3, 200, margin=0.01),
        _agents(True, 5, 5, _STEADY, 0.02, 30, 8),
        _agents(True, 3, 6, _STEADY, 0.02, 30, 8),
    ],
    # Rare lost clusters among many scattered disagreements, which the floor misses for a plain mean too.
    "hidden clumps": [_agents(False, tries, 6, _MIXED, 0.3, 40, 5) for tries in (1, 3)],
    "classifiers": [
        Case(Labeller(1, 0.3, 0.8, 0.9, 0.5), 300),
        Case(Labeller(1, 0.1, 0.8, 0.97, 0.5), 400),
        Case(Labeller(1, 0.1, 0.8, 0.97, 0.02), 400),
        Case(Labeller(1, 0.2, 0.98, 0.995, 0.5), 250, margin=0.03),
        Case(Labeller(1, 0.1, 0.3, 0.98, 0.3), 400),
        Case(Labeller(1, 0.05, 0.7, 0.98, 0.5), 300),
        Case(Labeller(1, 0.4, 0.9, 0.9, 0.05), 40, 10),
        Case(Labeller(4, 0.25, 0.8, 0.8, 0.5), 200),
        Case(Labeller(5, 0.08, 0.7, 0.9, 0.3), 500, margin=0.03),
        Case(Labeller(3, 0.1, 0.9, 0.95, 0.02), 400, margin=0.02),
        Case(Labeller(10, 0.1, 0.7, 0.7, 0.5), 100),
        Case(Ranker(0.5, 0.8, 0.7, False), 100),
        Case(Ranker(0.1, 0.85, 0.7, False), 400),
        Case(Ranker(0.1, 0.97, 0.5, False), 400, margin=0.02),
        Case(Ranker(0.2, 0.99, 0.8, False), 250, margin=0.01),
        Case(Ranker(0.05, 0.85, 0.7, False), 300),
        Case(Ranker(0.15, 0.9, 0.98, True), 400, margin=0.02),
        Case(Ranker(0.3, 0.9, 0.8, True), 40, 10, 0.03),
        Case(Ranker(0.5, 0.95, 0.999, True), 200, margin=0.02),
    ],
}
