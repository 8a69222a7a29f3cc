"""What pass/fail scores can hide: losses that are rare, and that come a cluster at a time.

A sample that misses such clumps has both a flattering gap and a small error. So a test against a margin
uses the error that the gap would have if it were truly at the margin, as Tango's does for plain counts.
"""

from __future__ import annotations

from typing import NamedTuple

from .elementwise import Real, clip, maximum, minimum

# Chosen together on 520 simulated designs, as round values that hold false claims to about 1.4 times their
# level at the least cost in power. tests/benchmarks/calibration.py checks them on other designs.
UNSEEN_CLUSTERS = 0.6  # wholly lost ones, imagined beside those seen; with nothing seen, they set the clump
CLUMP_SCALE = (
    1.3  # on the design effect's excess over 1: the clumps of a flattering sample are the small ones
)
SEEN_SHARE = 0.7  # of the squared variance. Tango's test has 1, and so never equals the t test
EXTRA_CLUMPS = 4.0  # a variance that rests on a few clumps gains about half this many
# The share of clusters that carry the variance (1 / kurtosis; a third if bell-shaped) at which a sample is
# lumpy, and at which it is not lumpy at all.
LUMPY, SMOOTH = 0.25, 0.4

_TINY = 1e-300


class Spread(NamedTuple):
    """What clusters and items add to a mean beyond their share of it, summed, on that mean's scale."""

    squares: Real  # of the clusters' parts
    fourths: Real  # their fourth powers
    item_squares: Real  # of the items' parts
    one_run_squares: Real  # the same, before runs are averaged
    clusters: Real
    item_weight: Real
    cluster_weight: Real  # of the average item's cluster

    def pooled_with(self, other: Spread) -> Spread:
        return Spread(
            self.squares + other.squares,
            self.fourths + other.fourths,
            self.item_squares + other.item_squares,
            self.one_run_squares + other.one_run_squares,
            self.clusters + other.clusters,
            maximum(self.item_weight, other.item_weight),
            maximum(self.cluster_weight, other.cluster_weight),
        )

    def without_run_noise(self) -> Spread:
        """As if the disagreements that runs averaged away had never been seen."""
        return self._replace(one_run_squares=self.item_squares)

    @property
    def carriers(self) -> Real:
        """About how many clusters the variance rests on."""
        return self.squares**2 / maximum(self.fourths, _TINY)

    @property
    def seen(self) -> Real:
        """The disagreements, in whole clusters. They count on one run, or averaging runs would cost power."""
        return self.one_run_squares / self.item_weight / self.cluster_weight

    @property
    def clump(self) -> Real:
        """How far the mean moves with each loss: by the design effect, drawn toward a whole cluster."""
        items, whole = maximum(self.item_squares, _TINY), self.cluster_weight
        # Runs shrink the steps that noise takes, but not those of a lasting loss: so by the root.
        left_by_runs = minimum(items / maximum(self.one_run_squares, _TINY), 1.0) ** 0.5
        effect = left_by_runs + CLUMP_SCALE * maximum(self.squares - items, 0.0) / maximum(items, 1e-30)
        seen = self.seen
        drawn = (seen * effect * self.item_weight + UNSEEN_CLUSTERS * whole) / (seen + UNSEEN_CLUSTERS)
        return minimum(drawn, whole)

    def error_at(self, margin: Real, error: Real) -> Real:
        """The standard error if the true gap were the margin. At least that share of items then differ."""
        share, seen, clump = minimum(margin, 0.5), error**2, self.clump
        least = share * (1 - share)
        lump = clump * clip((SMOOTH - self.carriers / self.clusters) / (SMOOTH - LUMPY), 0.0, 1.0)
        # Where wins and losses arrive at random in equal clumps, the two variances add in quadrature.
        tilted = ((least * lump) ** 2 + seen * (SEEN_SHARE * seen + EXTRA_CLUMPS * lump**2)) ** 0.5
        return maximum(maximum(seen, tilted), least * maximum(clump, self.item_weight)) ** 0.5
