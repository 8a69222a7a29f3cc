"""What pass/fail scores can hide: losses that are rare, and that come a cluster at a time.

A sample that misses such clumps has both a flattering gap and a small error. So a test against a margin
uses the error that the gap would have if it were truly at the margin, as Tango's does for plain counts.
"""

from __future__ import annotations

from typing import NamedTuple

from .elementwise import Real, maximum, minimum

# These four were chosen together on 260 simulated designs, as round values that hold false claims under 1.4
# times their level (0.5%, 2.5% and 5%) and leave bell-shaped data to the plain t test.
# tests/benchmarks/calibration.py checks them on other designs.
UNSEEN_CLUSTERS = 0.06  # wholly lost ones, imagined beside those seen; with nothing seen, they set the clump
CLUMP_SCALE = 1.6  # the clumps that a flattering sample shows are the smaller ones
SEEN_SHARE = 0.7  # of the squared variance. Tango's test has 1, and so never equals the t test
EXTRA_CLUMPS = 4.5  # a variance that rests on a few clumps gains about half this many

_TINY = 1e-300


class Spread(NamedTuple):
    """Of what each cluster adds to a mean, beyond its share. All are on the scale of that mean."""

    sizes: Real  # summed without their signs; a cluster that ties adds nothing
    squares: Real
    cubes: Real
    clusters: Real
    whole: Real  # the most that the average item's cluster can add

    def pooled_with(self, other: Spread) -> Spread:
        return Spread(
            self.sizes + other.sizes,
            self.squares + other.squares,
            self.cubes + other.cubes,
            self.clusters + other.clusters,
            maximum(self.whole, other.whole),
        )

    @property
    def carriers(self) -> Real:
        """About how many clusters the variance rests on."""
        return self.squares**3 / maximum(self.cubes**2, _TINY)

    @property
    def clump(self) -> Real:
        """How far the mean moves when a clump of items is lost. Clusters that all differ alike show none."""
        carried = (self.cubes / maximum(self.sizes, _TINY)) ** 0.5  # the size of a carrier's part
        seen = CLUMP_SCALE * maximum(carried - (self.squares / self.clusters) ** 0.5, 0.0)
        unseen = UNSEEN_CLUSTERS * self.whole**2
        return minimum((seen * self.squares + self.whole * unseen) / (self.squares + unseen), self.whole)


def error_at_margin(error: Real, margin: Real, clump: Real, items: Real) -> Real:
    """The standard error if the true gap were the margin, where at least that share of items must differ."""
    share = minimum(margin, 0.5)
    least, seen = share * (1 - share), error**2
    # For wins and losses that arrive at random in equal clumps, the two variances add in quadrature.
    tilted = ((least * clump) ** 2 + seen * (SEEN_SHARE * seen + EXTRA_CLUMPS * clump**2)) ** 0.5
    return maximum(maximum(seen, least / items), tilted) ** 0.5
