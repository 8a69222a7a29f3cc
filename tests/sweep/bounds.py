"""A bound on one score: how often a system just at it passes, and planned against real power."""

from typing import NamedTuple

import numpy as np

import planner

from .measuring import MOST_OVERSTATED, Figure, _errors


class Bounded(NamedTuple):
    bound: float
    rate: float
    size: int = 1
    icc: float = 0.0
    whole: bool = False  # a cluster is all copies or all independent; otherwise its rate is a beta variable

    def failures(self, rng, rate, clusters, trials):
        shape = trials, clusters
        if self.whole or not self.icc:
            copies = rng.random(shape) < self.icc
            counts = np.where(
                copies, self.size * (rng.random(shape) < rate), rng.binomial(self.size, rate, shape)
            )
            return counts.sum(axis=1)
        strength = 1 / self.icc - 1
        return rng.binomial(self.size, rng.beta(rate * strength + 1e-12, (1 - rate) * strength, shape)).sum(
            axis=1
        )

    def measure(self, trials, seed=0):
        rng, design = np.random.default_rng(seed), {"cluster_size": self.size, "icc": self.icc}
        plan = planner.items_for_precision(below=self.bound, accuracy=self.rate, **design)

        def shown(rate):
            counts, places = np.unique(self.failures(rng, rate, plan.clusters, trials), return_inverse=True)
            found = (
                planner.interval(items=plan.items, accuracy=each / plan.items, sides=1, **design)
                for each in counts
            )
            return np.array([each.high < self.bound for each in found])[places]

        real = shown(self.rate).mean()
        return [
            _errors("false claims", "below", 0.05, shown(self.bound), np.False_),
            Figure(
                "power",
                "below",
                plan.power,
                real,
                plan.power - real,
                plan.power - real,
                0,
                MOST_OVERSTATED,
                trials,
            ),
        ]


GROUPS = {
    "a bound": [
        Bounded(0.01, 0.0),
        Bounded(0.01, 0.003),
        Bounded(0.2, 0.1),
        Bounded(0.01, 0.0, 10, 0.3),
        Bounded(0.05, 0.0, 5, 1.0, whole=True),
        Bounded(0.02, 0.005, 5, 0.1),
        Bounded(0.02, 0.005, 5, 0.5),
        Bounded(0.02, 0.005, 5, 1.0, whole=True),
        Bounded(0.05, 0.02, 20, 0.05),
        Bounded(0.05, 0.02, 20, 0.2, whole=True),
    ]
}
