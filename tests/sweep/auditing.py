"""Simulated sets with many systems, and how often an audit's ranks and its reliability hold."""

from dataclasses import dataclass, fields

import numpy as np
import pandas as pd
from scipy import special

import planner
from planner._analysis import gaps, pairing
from planner._analysis.auditing import ranks
from planner._analysis.auditing.parts import freedom_of
from planner._analysis.auditing.reliability import reliability_of
from planner._engine import estimators
from planner._engine.decision import Decision

from .measuring import _errors

_BATCH = 4_000_000  # numbers drawn at a time


@dataclass(frozen=True)
class Field:
    """A run passes when a normal ability is positive; `graded` scores are the ability itself.

    Half of its variance is the item's, which all systems share. `icc` is the share of the rest that a system
    has in common over a cluster; with `mixed`, only every other system does. The systems' mean abilities are
    `step` apart, or, with `sd`, drawn anew for every eval.
    """

    systems: int
    clusters: int
    size: int = 1
    accuracy: float = 0.7
    step: float = 0.0
    sd: float = 0.0
    icc: float = 0.0
    mixed: bool = False
    uneven: bool = False
    graded: bool = False

    def __str__(self):
        return f"audit: {described(self)}"

    @property
    def owners(self):
        shares = 1 / np.arange(1, self.clusters + 1) ** self.uneven
        sizes = np.maximum((self.clusters * self.size * shares / shares.sum()).round().astype(int), 1)
        return np.repeat(np.arange(self.clusters), sizes)

    def draw(self, rng, trials):
        """The scores as (trial, system, item), and each system's true mean."""
        owners, shape = self.owners, (trials, self.systems)
        level = special.ndtri(self.accuracy) - self.step * np.arange(self.systems)
        level = level + self.sd * rng.standard_normal(shape)
        icc = self.icc * (np.arange(self.systems) % 2 if self.mixed else np.ones(self.systems))[:, None]
        own = icc**0.5 * rng.standard_normal((*shape, self.clusters), np.float32)[..., owners]
        own += (1 - icc) ** 0.5 * rng.standard_normal(own.shape, np.float32)
        ability = level[..., None] + 0.5**0.5 * (own + rng.standard_normal((trials, 1, owners.size)))
        return (ability, level) if self.graded else (1.0 * (ability > 0), special.ndtr(level))

    def results(self, scores):
        system, item = np.indices(scores.shape).reshape(2, -1)
        frame = pd.DataFrame(
            {"model": [f"m{each}" for each in system], "item": item, "score": scores.ravel()}
        )
        return planner.read_results(frame.assign(cluster=self.owners[item]) if self.size > 1 else frame)

    def analyse(self, scores):
        """Each pair's gap, error and p-value as (trial, pair), by the tests that `audit` runs."""
        owners, estimator = self.owners, estimators.of_gap(self.graded, paired=True)
        decision = Decision(test="t" if self.graded or self.size > 1 else "mid-p")
        pairs = np.triu_indices(self.systems, 1)
        sides = (
            pairing.System("", np.arange(owners.size), owners, np.ones(owners.size), scores[:, each], None)
            for each in pairs
        )
        seen = gaps.measure_gap(*sides, estimator, decision)
        p_values, (sizes,) = decision.p_value(seen.sample), pairing.cluster_sums(owners)
        if not decision.enumerates:
            gap, error, freedom = seen.means[:3]
            if not self.graded:
                unseen = ranks.unseen_variances(pairing.by_cluster(scores, scores, owners))
                error = ranks.widened(gap, error, *(unseen[:, each] for each in pairs))
            p_values = np.maximum(p_values, ranks.wary_p_values(gap, error, freedom, sizes))
        return seen.means.gap, seen.means.error, p_values

    def reliability(self, gap, error):
        (sizes,) = pairing.cluster_sums(self.owners)
        return reliability_of(gap, error, self.systems, freedom_of(self.clusters - 1, sizes), 0.025)

    def measure(self, trials, seed=0):
        rng, (first, second) = np.random.default_rng(seed), np.triu_indices(self.systems, 1)
        batch, parts = max(_BATCH // (first.size * self.owners.size), 1), []
        for start in range(0, trials, batch):
            scores, truth = self.draw(rng, min(batch, trials - start))
            parts.append((*self.analyse(scores), truth))
        gap, error, p_values, truth = map(np.concatenate, zip(*parts, strict=True))
        true_gap = truth[:, second] - truth[:, first]
        # The reliability that these evals show: the true gaps' share of the squares of those seen.
        real = (true_gap**2).mean() / ((true_gap**2).mean() + ((gap - true_gap) ** 2).mean())
        _, low, high = self.reliability(gap, error)
        warned = np.full(trials, self.clusters < 30 or self.uneven)
        return [
            _errors("coverage", "all ranks at once", 0.95, ranks_missed(gap, p_values, truth), warned),
            _errors("coverage", "reliability", 0.95, (low > real) | (high < real), warned),
        ]


def described(case):
    usual = {field.name: field.default for field in fields(case)}
    return ", ".join(f"{name}={value}" for name, value in vars(case).items() if value != usual[name])


def ranks_missed(gap, p_values, truth):
    """By Holm's method, for each trial. Equal systems must each have every rank that they share."""
    order = np.sort(p_values, axis=1)
    passed = np.logical_and.accumulate(order * np.arange(order.shape[1], 0, -1) <= 0.05, axis=1)
    differs = p_values <= np.where(passed, order, -1).max(axis=1, keepdims=True)
    ahead, (first, second) = np.zeros((*truth.shape, truth.shape[1])), np.triu_indices(truth.shape[1], 1)
    ahead[:, first, second], ahead[:, second, first] = differs & (gap < 0), differs & (gap > 0)
    better = truth[:, :, None] > truth[:, None, :]
    return np.any([(ahead.sum(axis) > better.sum(axis)).any(axis=1) for axis in (1, 2)], axis=0)


GROUPS = {
    "audit": [
        Field(2, 200),
        Field(3, 100),
        Field(12, 200),
        Field(12, 200, step=0.01),
        Field(8, 300, step=0.15),
        Field(8, 300, accuracy=0.98),
        Field(8, 15),
        Field(12, 30, graded=True),
        Field(2, 8, 10, icc=0.5),
        Field(10, 8, 10, icc=0.5),
        Field(6, 30, 10, icc=0.5, uneven=True),
        Field(6, 30, 10, accuracy=0.97, icc=0.8),
        Field(6, 30, 10, accuracy=0.95, icc=0.9, mixed=True),
        Field(6, 12, 25, accuracy=0.9, icc=0.9, mixed=True),
        Field(6, 12, 25, accuracy=0.7, icc=0.9, mixed=True),
        Field(6, 60, 10, accuracy=0.9, icc=1.0, mixed=True),
        Field(10, 100, 10, accuracy=0.92, icc=1.0, mixed=True),
        Field(2, 30, 10, icc=0.5, uneven=True),
        Field(12, 30, 10, icc=0.5, uneven=True, graded=True),
        Field(8, 100, 10, icc=0.5, uneven=True),
        *(Field(systems, 200, sd=0.15) for systems in (2, 3, 5, 10)),
        Field(3, 15, sd=0.5),
        Field(5, 200, accuracy=0.95, sd=0.3),
        Field(3, 8, 10, sd=0.3, icc=0.5),
        Field(5, 30, 10, sd=0.3, icc=0.3, uneven=True),
        Field(4, 50, sd=0.2, graded=True),
    ]
}
