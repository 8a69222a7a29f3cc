"""One pair of real systems, taken as the whole population: its exact inputs, and evals drawn from it."""

import numpy as np
from numpy.random import Generator

from .._analysis.pairing import System
from .._analysis.pilots.components import components
from .._engine.drawing import ITEMS_AT_ONCE
from .._engine.elementwise import Floats, Ints
from .._engine.significance import ClusterSums
from .._planning.plan import Plan, study_of


class RealPair:
    """Each item's pass share is its true rate, and clusters weigh the same whatever their size."""

    def __init__(self, baseline: System, candidate: System, graded: bool) -> None:
        order = np.argsort(baseline.cluster, kind="stable")
        baseline, candidate = baseline.at(order), candidate.at(order)
        _, self._starts, self._sizes = np.unique(baseline.cluster, return_index=True, return_counts=True)
        weights = np.repeat(1 / self._sizes / self._sizes.size, self._sizes)
        if weights @ (candidate.mean - baseline.mean) < 0:
            baseline, candidate = candidate, baseline
        self._baseline, self._candidate = baseline.mean, candidate.mean
        self._run_variance = baseline.sum_squares / baseline.runs + candidate.sum_squares / candidate.runs
        gaps = candidate.mean - baseline.mean

        self.names = baseline.name, candidate.name
        self.graded = graded
        self.clustered = bool(self._sizes.max() > 1)
        self.accuracy = float(weights @ baseline.mean)
        self.gap = float(weights @ gaps)
        self.run = float(weights @ self._run_variance)
        self.total = float(weights @ (gaps - self.gap) ** 2) + self.run
        cluster_means = np.add.reduceat(gaps, self._starts) / self._sizes
        self.icc = min(float(cluster_means.var()) / self.total, 1.0) if self.total > 0 else 0.0
        # With small clusters that ICC is far above the one that a pilot would find, and that is assumed.
        self.estimated_icc: float | None = None
        if 3 <= self._sizes.size <= gaps.size - 2 and self.total > 0:
            parts = components(gaps, self._run_variance, baseline.cluster, nested=True)
            self.estimated_icc = float(parts.cluster[0] / parts.total[0])

    def inputs(self) -> dict[str, float]:
        """As planning keywords."""
        if self.graded:
            return {
                "gap": self.gap,
                "icc": self.icc,
                "sd_diff": self.total**0.5,
                "run_sd": (self.run / 2) ** 0.5,
            }
        return {
            "gap": self.gap,
            "icc": self.icc,
            "accuracy": min(self.accuracy, 1.0),
            "discordance": min(self.total + self.gap**2, 1.0),
            "flip_rate": self.run,
        }

    def observed_power(self, plan: Plan, sizes: Ints, trials: int, rng: Generator) -> float:
        """The share of evals, with clusters of these sizes, on which the plan's test succeeds."""
        estimator, decision = study_of(plan).estimator, study_of(plan).decision
        batch, successes = max(1, ITEMS_AT_ONCE // int(sizes.sum())), 0
        for done in range(0, trials, batch):
            gaps = self._draw(sizes, plan.runs, min(batch, trials - done), rng)
            sums = ClusterSums(np.add.reduceat(gaps, np.cumsum(sizes) - sizes, axis=1), sizes)
            successes += int(decision.succeeds(estimator.analyse([sums], decision)).sum())
        return successes / trials

    def _draw(self, sizes: Ints, runs: int, trials: int, rng: Generator) -> Floats:
        """Clusters, then items, then runs, all with replacement. Returns each item's mean difference."""
        clusters = np.repeat(rng.integers(self._sizes.size, size=(trials, sizes.size)), sizes, axis=1)
        items = self._starts[clusters]
        if self.clustered:
            items += (rng.random(clusters.shape) * self._sizes[clusters]).astype(np.int64)
        if (
            self.graded or self.run == 0
        ):  # single runs of graded scores are not kept, so their noise is normal
            gaps: Floats = (self._candidate - self._baseline)[items]
            return gaps + rng.normal(0, np.sqrt(self._run_variance / runs)[items]) if self.run else gaps
        return (rng.binomial(runs, self._candidate[items]) - rng.binomial(runs, self._baseline[items])) / runs
