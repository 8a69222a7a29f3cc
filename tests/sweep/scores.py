"""Simulated scores whose true values are known exactly. Nothing here comes from the planner.

Every source draws (baseline, candidate) item means as (trial, item), and states the plan's inputs.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special, stats


def _drift(rng, chances, correlation):
    """Chances (last axis) that vary around these, so that two draws from them have this correlation."""
    if correlation == 0:
        return chances
    if correlation == 1:
        return rng.multinomial(1, chances).astype(float)
    shape = np.maximum(chances * (1 / correlation - 1), 1e-300)
    logs = np.log(rng.gamma(shape + 1)) + np.log(rng.random(shape.shape)) / shape  # tiny shapes underflow
    weights = np.exp(logs - logs.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class PassFail:
    """An item is passed by both, by one only, or by neither; or is `flaky`: a coin toss on every run.

    Clusters differ smoothly in those chances, or, if `wholesale`, a share `icc` are all of one kind.
    """

    accuracy: float = 0.8
    discordance: float = 0.2
    icc: float = 0.0
    flaky: float = 0.0
    wholesale: bool = False
    graded = False

    def _chances(self, gap):
        steady = self.discordance - self.flaky / 2
        loss, win = (steady - gap) / 2, (steady + gap) / 2
        both = self.accuracy - loss - self.flaky / 2
        chances = np.array([both, loss, win, 1 - both - steady - self.flaky, self.flaky])
        assert chances.min() > -1e-12, f"{self} cannot have a gap of {gap}"
        return np.maximum(chances, 0) / np.maximum(chances, 0).sum()

    def mean(self):
        return self.accuracy

    def draw(self, rng, gap, owners, runs, trials):
        chances = np.broadcast_to(self._chances(gap), (trials, owners[-1] + 1, 5))
        if self.wholesale:
            alike = rng.random((*chances.shape[:2], 1)) < self.icc
            chances = np.where(alike, _drift(rng, chances, 1), chances)
        else:
            chances = _drift(rng, chances, self.icc)
        edges, dice = chances.cumsum(axis=-1), rng.random((trials, owners.size))
        kind = sum((dice >= edges[:, owners, edge]).view(np.int8) for edge in range(4))
        flaky, scores = np.nonzero(kind == 4), []
        for passed, count in zip((kind < 2, (kind == 0) | (kind == 2)), runs, strict=True):
            scores.append(passed.astype(float))
            scores[-1][flaky] = rng.binomial(count[flaky[1]], 0.5) / count[flaky[1]]
        return scores

    def inputs(self, gap, paired):
        run, rates = self.flaky / 2, np.array([self.accuracy, self.accuracy + gap])
        total = self.discordance - gap**2 if paired else (rates * (1 - rates)).sum()
        known = {"accuracy": self.accuracy, "flip_rate": run, "icc": self.icc * (1 - run / total)}
        return known | ({"discordance": self.discordance} if paired else {})


@dataclass(frozen=True)
class Latent:
    """A run passes when a normal ability is positive. The fields are shares of that ability's variance.

    What they leave is the item's difficulty, which both systems share.
    """

    accuracy: float = 0.8
    shared_cluster: float = 0.0
    own_cluster: float = 0.0
    own_item: float = 0.1
    run: float = 0.1
    graded = False

    def mean(self):
        return self.accuracy

    @property
    def _own(self):
        return self.own_cluster + self.own_item + self.run

    def draw(self, rng, gap, owners, runs, trials):
        def part(cluster, item):
            clusters = cluster**0.5 * rng.standard_normal((trials, owners[-1] + 1), np.float32)
            return clusters[:, owners] + item**0.5 * rng.standard_normal((trials, owners.size), np.float32)

        shared, scores = part(self.shared_cluster, 1 - self._own - self.shared_cluster), []
        for rate, count in zip((self.accuracy, self.accuracy + gap), runs, strict=True):
            ability = special.ndtri(rate) + shared + part(self.own_cluster, self.own_item)
            scores.append(rng.binomial(count, special.ndtr(ability / self.run**0.5)) / count)
        return scores

    def inputs(self, gap, paired):
        def covariance(first, second, correlation):
            limits, matrix = special.ndtri([first, second]), [[1, correlation], [correlation, 1]]
            return stats.multivariate_normal(cov=matrix, seed=0).cdf(limits) - first * second

        rates = self.accuracy, self.accuracy + gap
        total = scores = sum(rate * (1 - rate) for rate in rates)
        cluster = sum(covariance(rate, rate, self.shared_cluster + self.own_cluster) for rate in rates)
        run = scores - sum(covariance(rate, rate, 1 - self.run) for rate in rates)
        if paired:
            total -= 2 * covariance(*rates, 1 - self._own)
            cluster -= 2 * covariance(*rates, self.shared_cluster)
        known = {"accuracy": self.accuracy, "flip_rate": run, "icc": max(cluster / total, 0.0)}
        return known | ({"discordance": total + gap**2} if paired else {})


@dataclass(frozen=True)
class Graded:
    """Scores with an SD of 1, of which this share is `run` noise. The candidate's have this skewness."""

    skewness: float = 0.0
    icc: float = 0.0
    run: float = 0.0
    graded = True

    def mean(self):
        return 0.0

    def draw(self, rng, gap, owners, runs, trials):
        def part(count, skewness):
            if not skewness:
                return rng.standard_normal((trials, count))
            shape = 4 / skewness**2
            return (rng.gamma(shape, size=(trials, count)) - shape) / shape**0.5

        return [
            shift
            + self.icc**0.5 * part(owners[-1] + 1, skewness)[:, owners]
            + (1 - self.icc - self.run) ** 0.5 * part(owners.size, skewness)
            + (self.run / count) ** 0.5 * part(owners.size, 0)
            for shift, skewness, count in zip((0, gap), (0, self.skewness), runs, strict=True)
        ]

    def inputs(self, gap, paired):
        return {"icc": self.icc, "run_sd": self.run**0.5} | ({"sd_diff": 2**0.5} if paired else {"sd": 1})


@dataclass(frozen=True)
class MostlyTied:
    """Graded scores with an SD of about 1, as F1 is: just this share of items `differ`, and carry the gap."""

    differ: float = 0.1
    graded = True

    def mean(self):
        return 0.0

    def draw(self, rng, gap, owners, runs, trials):
        baseline, change = rng.standard_normal((2, trials, owners.size))
        return [baseline, baseline + (rng.random(change.shape) < self.differ) * (gap / self.differ + change)]

    def inputs(self, gap, paired):
        return {"sd_diff": (self.differ + gap**2 / self.differ - gap**2) ** 0.5}
