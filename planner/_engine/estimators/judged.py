"""People's scores on some items, sharpened by a judge's on all. Whole clusters are labelled."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from .. import drawing, judge
from ..decision import Decision, Sample
from ..elementwise import Real, clip, maximum, minimum, where
from ..model import NO_VARIANCE, Design, Population
from ..partial import scaled
from ..significance import ClusterSums, Means
from .base import Truth
from .layered import Layered


@dataclass(frozen=True, eq=False)
class Judged(Layered):
    judged: Real
    correlation: Real

    def _unlabelled(self, design: Design) -> Real:
        return maximum(1 - design.items / self.judged, 0.0)

    def _shares(self, design: Design) -> tuple[Real, Real]:
        """Of people's variance alone: what is left in the labelled items, and what the others add."""
        rest, explained = self._unlabelled(design), self.correlation**2
        left = 1 - explained * rest * (2 - rest)
        # The judge's weight is fitted to the labels, which costs about two of them.
        fitting = where(rest * explained > 0, 2 / maximum(design.clusters - 2, 1), 0.0)
        return left * (1 + fitting), explained * rest * (1 - rest)

    def variance_parts(self, population: Population, design: Design) -> dict[str, Real]:
        kept = sum(self._shares(design))
        return {name: part * kept for name, part in self.plain.variance_parts(population, design).items()}

    def freedom(self, design: Design) -> Real:
        return maximum(design.clusters - 1 - (self._unlabelled(design) > 0), 1)

    def as_plain(self, population: Population, design: Design) -> tuple[Population, Design]:
        kept = minimum(sum(self._shares(design)), 1.0)
        return population, design._replace(items=design.items / kept, clusters=design.clusters / kept)

    def typical(self, population: Population, design: Design, decision: Decision) -> Means:
        people, (left, added) = self.plain.typical(population, design), self._shares(design)
        alone, spread = maximum(people.error**2, NO_VARIANCE), people.spread
        if spread is not None:
            weight = self.correlation * self._unlabelled(design)
            step = maximum(spread.clump, spread.item_weight) ** 2 / alone
            imagined = weight**2 * step * judge.UNSEEN * maximum(1 - left / step / judge.ENOUGH_SEEN, 0.0)
            left = left + clip(1 - left - added, 0.0, imagined)
            spread = scaled(spread, left)
        return people._replace(
            error=(alone * (left + added)) ** 0.5, freedom=self.freedom(design), spread=spread
        )

    def draws_per_eval(self, design: Design) -> int:
        return int(2 * self.plain.draws_per_eval(design) * self.judged / design.items)

    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        design, count = truth.design, truth.sizes.size
        others = int(self.judged - design.items)
        clusters = max(round(others * design.clusters / design.items), 1)
        more = drawing.cluster_sizes(others, clusters, design.cluster_cv) if others else truth.sizes[:0]
        everything = truth._replace(sizes=np.concatenate([truth.sizes, more]))
        (people,), (noise,) = (self.plain.draw_sides(rng, everything, trials) for _ in range(2))
        judges = self._judges(rng, people, noise)
        labelled = np.arange(everything.sizes.size) < count
        sides = (_only(people, labelled), _only(judges, labelled), _only(judges, ~labelled))
        return judge.corrected(*sides, self.plain.graded).means

    def _judges(self, rng: Generator, people: ClusterSums, noise: ClusterSums) -> ClusterSums:
        """Of pass/fail scores, it gets some clusters right, and is no better than chance on the rest."""
        if self.plain.graded:
            sums = self.correlation * people.sums + (1 - self.correlation**2) ** 0.5 * noise.sums
            return ClusterSums(sums, people.sizes, sums**2 / people.sizes)
        right = rng.random(people.sums.shape) < self.correlation
        sums, squares = (
            np.where(right, people.sums, noise.sums),
            np.where(right, people.squares, noise.squares),
        )
        return ClusterSums(sums, people.sizes, squares)


def _only(side: ClusterSums, kept: Real) -> ClusterSums:
    return ClusterSums(*(None if each is None else each * kept for each in side))
