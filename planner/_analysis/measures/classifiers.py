"""Classifiers, scored by F1, macro-F1 or AUC."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from ..._engine.elementwise import Floats, Ints, Real
from ..._engine.estimators import Estimator
from ..._engine.estimators.graded import PairedGraded
from ..._engine.intervals import modified_wilson
from ..._engine.significance import ClusterSums, Means, jackknife
from ..._errors import InputError
from ..._wording import measures as say
from .. import pairing
from ..pairing import System
from .base import Measured, Swaps
from .influence import Predictions, auc_scores, f1_scores, placements, share_below

# About what losing one of m positives costs, times m: (2 - F1) / 2 at an F1 of 0.8, and for AUC a fall from
# the top of the ranking to its middle.
_F1_STEP, _AUC_STEP = 0.6, 0.5
# Near 1, an AUC has the variance of a share of this many times its rarer class (Newcombe, 2006).
_AUC_WORTH = 4


@dataclass(frozen=True)
class _Stepped(PairedGraded):
    """Few items can carry a measure's losses, so a margin's test has the floor that pass/fail scores have."""

    step: Real

    def means(self, sides: Sequence[ClusterSums]) -> Means:
        means = jackknife(sides[0]._replace(nonzero=sides[0].squares), graded=False)
        spread = means.spread and means.spread._replace(
            item_weight=self.step * means.spread.item_weight,
            cluster_weight=self.step * means.spread.cluster_weight,
        )
        return means._replace(graded=True, spread=spread)


@dataclass(frozen=True)
class Rule(ABC):
    """How a measure follows from predictions."""

    classes: int  # that count
    rarest: Real  # the share of items in the smallest class that it rests on

    @property
    @abstractmethod
    def step(self) -> Real: ...

    @abstractmethod
    def scores(self, of: Predictions) -> Floats: ...

    @abstractmethod
    def swaps(self, baseline: Predictions, candidate: Predictions) -> Swaps: ...

    def estimator(self, has_margin: bool) -> Estimator:
        return _Stepped(self.step)

    def most_worth(self, items: Real) -> Real:
        return np.inf

    def interval(self, system: System, tail: float) -> tuple[Real, Real]:
        """Wilson's, on as many outcomes as its error makes it worth; with no error, the rarest class's."""
        found = jackknife(pairing.scores_of(system), graded=True)
        score, fewest = np.clip(found.gap, 0.0, 1.0), self.rarest * (found.freedom + 1)
        error = found.error * special.stdtrit(found.freedom, tail) / special.ndtri(tail)
        variance = score * (1 - score)
        is_seen = np.minimum(error, variance) > 1e-12
        worth = np.where(is_seen, variance / np.where(is_seen, error, 1.0) ** 2, fewest)
        low, high, _ = modified_wilson(score, np.minimum(worth, self.most_worth(found.items)), tail)
        return np.maximum(low, 0.0), np.minimum(high, 1.0)

    def system(self, name: str, of: Predictions) -> System:
        scores = self.scores(of)
        item, first, place, runs = np.unique(of.item, True, True, True)
        mean = np.bincount(place, scores) / runs
        return System(
            name,
            item,
            of.cluster[first],
            runs.astype(float),
            mean,
            np.bincount(place, (scores - mean[place]) ** 2).astype(float),
        )


class F1(Rule):
    @property
    def step(self) -> Real:
        return _F1_STEP / self.rarest / self.classes

    def scores(self, of: Predictions) -> Floats:
        return f1_scores(of, self.classes)

    def swaps(self, baseline: Predictions, candidate: Predictions) -> Swaps:
        """F1 is worked out anew from the swapped counts."""
        cluster = np.unique(baseline.cluster)
        first, second = (
            self._counts(each, np.searchsorted(cluster, each.cluster)) for each in (baseline, candidate)
        )
        both = (first + second).sum(axis=0)

        def f1(counts: Floats) -> Floats:
            return np.asarray(
                2 * (counts[..., : self.classes] / counts[..., self.classes :]).mean(axis=-1), float
            )

        return Swaps(cluster, second - first, lambda lead: f1(both + lead) - f1(both - lead))

    def _counts(self, of: Predictions, row: Ints) -> Floats:
        """For each cluster: every class's hits, then how often each is the truth or the prediction."""

        def tally(labels: Ints, weight: Floats) -> Floats:
            counts = np.bincount(
                row * (self.classes + 1) + labels, weight, (row.max() + 1) * (self.classes + 1)
            )
            return np.asarray(counts.reshape(-1, self.classes + 1)[:, :-1], float)

        hits = tally(of.truth, of.weight * (of.truth == of.said))
        return np.hstack([hits, tally(of.truth, of.weight) + tally(of.said, of.weight)])


class AUC(Rule):
    @property
    def step(self) -> Real:
        return _AUC_STEP / self.rarest

    def scores(self, of: Predictions) -> Floats:
        return auc_scores(of)

    def estimator(self, has_margin: bool) -> Estimator:
        """Without a margin, the test and the interval are DeLong's."""
        return super().estimator(has_margin) if has_margin else PairedGraded()

    def most_worth(self, items: Real) -> Real:
        return _AUC_WORTH * self.rarest * items

    def swaps(self, baseline: Predictions, candidate: Predictions) -> Swaps:
        """Ranks are swapped, since scales may differ. The gap is linear in that (Bandos et al., 2005)."""
        ranks = np.concatenate(
            [share_below(each.number, each.weight) for each in (baseline, candidate)]
        ).round(12)
        both = joined(baseline, candidate)
        is_positive, sign = both.truth == 0, np.repeat([-1, 1], [baseline.item.size, candidate.item.size])
        alike = np.where(is_positive, both.weight @ is_positive, both.weight @ ~is_positive) / 2
        parts = sign * both.weight * placements(ranks, is_positive, both.weight) / alike
        return Swaps(both.cluster, parts[:, None])


def joined(*predictions: Predictions) -> Predictions:
    return Predictions(*map(np.concatenate, zip(*predictions, strict=True)))


@dataclass(frozen=True, kw_only=True)
class Classifiers(Measured):
    rule: Rule
    shared: dict[str, Predictions]  # on the items that every system has
    completed: dict[str, Predictions]  # on the items that any has, wrong where it gave no prediction
    has_strays: bool = False  # which `completed` counts as wrong too

    def estimator(self, paired: bool, has_margin: bool) -> Estimator:
        if not paired:
            raise InputError(say.unpaired(self.name))
        return self.rule.estimator(has_margin)

    def own_interval(self, system: System, tail: float) -> tuple[float, float]:
        low, high = self.rule.interval(system, tail)
        return float(low), float(high)

    def as_fails(self, filled: list[System]) -> list[System]:
        return [self.rule.system(each.name, self.completed[each.name]) for each in filled]

    def without(self, systems: list[System], items: Ints) -> list[System]:
        """A class that has no other items keeps them."""
        found = []
        for system in systems:
            of = self.shared[system.name]
            kept = ~np.isin(of.item, items)
            found.append(self.rule.system(system.name, of.at(kept | ~np.isin(of.truth, of.truth[kept]))))
        return found

    def swaps(self, baseline: System, candidate: System) -> Swaps:
        return self.rule.swaps(self.shared[baseline.name], self.shared[candidate.name])
