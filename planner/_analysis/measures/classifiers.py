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

# Missing one more of m positives costs about (2 - F1) / 2m. This is for an F1 of 0.8.
F1_STEP = 0.6


class Rule(ABC):
    """How a measure follows from predictions."""

    @abstractmethod
    def scores(self, of: Predictions) -> Floats: ...

    @abstractmethod
    def swaps(self, baseline: Predictions, candidate: Predictions) -> Swaps: ...

    @abstractmethod
    def estimator(self, positive_share: float) -> Estimator: ...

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


@dataclass(frozen=True)
class _Stepped(PairedGraded):
    """F1 moves in steps, so a margin's test has the floor that pass/fail scores have."""

    step: float  # of one lost item, where that of a pass/fail score is 1

    def means(self, sides: Sequence[ClusterSums]) -> Means:
        means = jackknife(sides[0]._replace(nonzero=sides[0].squares), graded=False)
        spread = means.spread and means.spread._replace(
            item_weight=self.step * means.spread.item_weight,
            cluster_weight=self.step * means.spread.cluster_weight,
        )
        return means._replace(graded=True, spread=spread)


@dataclass(frozen=True)
class F1(Rule):
    classes: int

    def scores(self, of: Predictions) -> Floats:
        return f1_scores(of, self.classes)

    def estimator(self, positive_share: float) -> Estimator:
        return _Stepped(F1_STEP / positive_share / self.classes)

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
    def scores(self, of: Predictions) -> Floats:
        return auc_scores(of)

    def estimator(self, positive_share: float) -> Estimator:
        return PairedGraded()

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

    def estimator(self, paired: bool) -> Estimator:
        if not paired:
            raise InputError(say.unpaired(self.name))
        return self.rule.estimator(self.positive_share)

    def own_interval(self, system: System, tail: float) -> tuple[float, float]:
        low, high = bounded_interval(system, self.positive_share, tail)
        return float(low), float(high)

    def as_fails(self, filled: list[System]) -> list[System]:
        return [self.rule.system(each.name, self.completed[each.name]) for each in filled]

    def swaps(self, baseline: System, candidate: System) -> Swaps:
        return self.rule.swaps(self.shared[baseline.name], self.shared[candidate.name])


def bounded_interval(system: System, positive_share: float, tail: float) -> tuple[Real, Real]:
    """Wilson's, on as many outcomes as the error says that the score is worth; with none, the positives."""
    found = jackknife(pairing.scores_of(system), graded=True)
    score = np.clip(found.gap, 0.0, 1.0)
    error = found.error * special.stdtrit(found.freedom, tail) / special.ndtri(tail)
    variance = score * (1 - score)
    is_seen = (error > 1e-12) & (variance > 1e-12)
    worth = np.where(
        is_seen, variance / np.where(is_seen, error, 1.0) ** 2, positive_share * (found.freedom + 1)
    )
    low, high, _ = modified_wilson(score, worth, tail)
    return np.maximum(low, 0.0), np.minimum(high, 1.0)
