"""A weighted mean over strata."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from .. import drawing, strata
from ..decision import Decision, Sample
from ..elementwise import Floats, Real, anywhere, side_by_side
from ..model import NO_VARIANCE, Design, Population
from ..significance import Means
from .base import Truth
from .layered import Layered


@dataclass(frozen=True, eq=False)
class Stratified(Layered):
    """The last axis of each array is the strata."""

    weights: Floats
    clusters: Floats
    truths: Sequence[Population]
    seen: Sequence[Population]  # after imperfect grading

    @cached_property
    def _systems(self) -> Population:
        return Population(*map(side_by_side, zip(*self.seen, strict=True)))

    def _designs(self, design: Design) -> Design:
        size, runs, cv = (
            np.asarray(each)[..., None] for each in (design.items / design.clusters, *design[2:])
        )
        return Design(self.clusters * size, self.clusters, runs, cv)

    def whole_items(self, design: Design) -> Real:
        edges = np.round(np.cumsum(self.clusters) * design.items / design.clusters)
        return np.diff(edges, prepend=0).astype(np.int64)

    def own_variances(self, design: Design) -> Real:
        """Of each stratum's own gap."""
        return np.maximum(
            sum(self.plain.variance_parts(self._systems, self._designs(design)).values()), NO_VARIANCE
        )

    def variance_parts(self, population: Population, design: Design) -> dict[str, Real]:
        parts = self.plain.variance_parts(self._systems, self._designs(design))
        return {name: part @ self.weights**2 for name, part in parts.items()}

    def freedom(self, design: Design) -> Real:
        """Satterthwaite's, as it will be estimated: chance makes the strata's variances look more unequal."""
        variances = self.own_variances(design) * self.weights**2
        own = self.plain.freedom(self._designs(design))
        scatter = 2 * variances**2 / own
        return (variances.sum(axis=-1) ** 2 + scatter.sum(axis=-1)) / ((variances**2 + scatter) / own).sum(
            axis=-1
        )

    def as_plain(self, population: Population, design: Design) -> tuple[Population, Design]:
        pulls = self.weights**2 / self.clusters
        clusters = 1 / pulls.sum(axis=-1)
        mixed = Population(*((each * pulls).sum(axis=-1) * clusters for each in self._systems))
        return mixed._replace(gap=population.gap), design._replace(
            items=clusters * (design.items / design.clusters), clusters=clusters
        )

    def typical(self, population: Population, design: Design, decision: Decision) -> Means:
        designs = self._designs(design)
        steps = self.weights / designs.items
        shown = (designs.items * self._systems.total * (steps / steps.max(axis=-1, keepdims=True)) ** 3).sum(
            axis=-1
        )
        if self.plain.graded or not (decision.has_margin or anywhere(shown < strata.LEAST_SEEN)):
            error = self.standard_error(population, design)
            return Means(population.gap, error, self.freedom(design), design.items, self.plain.graded)
        parts = list(_apart(self.plain.typical(self._systems, designs)))
        return strata.weighted(parts, self.weights.tolist())._replace(freedom=self.freedom(design))

    def thin_share(self, design: Design, least: float) -> Real:
        """The share of the variance from strata that expect under `least` clusters, or disagreements."""
        designs, variances = self._designs(design), self.own_variances(design) * self.weights**2
        seen = (
            self.clusters
            if self.plain.graded
            else np.minimum(self.clusters, designs.items * self._systems.total)
        )
        return (variances * (seen < least)).sum(axis=-1) / variances.sum(axis=-1)

    def draws_per_eval(self, design: Design) -> int:
        return self.plain.draws_per_eval(design)

    def _truths(self, whole: Truth) -> Iterator[Truth]:
        counts = zip(self.whole_items(whole.design).tolist(), map(int, self.clusters), strict=True)
        for truth, seen, (items, clusters) in zip(self.truths, self.seen, counts, strict=True):
            design = whole.design._replace(items=items, clusters=clusters)
            yield Truth(
                truth, seen, whole.errors, design, drawing.cluster_sizes(items, clusters, design.cluster_cv)
            )

    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        parts = [self.plain.means(self.plain.draw_sides(rng, each, trials)) for each in self._truths(truth)]
        return strata.weighted(parts, self.weights.tolist())

    def draw_totals(self, rng: Generator, truth: Truth, systems: int, trials: int) -> Real:
        return truth.design.items * sum(
            weight * self.plain.draw_totals(rng, each, systems, trials) / each.design.items
            for weight, each in zip(self.weights, self._truths(truth), strict=True)
        )


def _apart(means: Means) -> Iterator[Means]:
    assert means.spread is not None
    for numbers in np.moveaxis(np.array(np.broadcast_arrays(*means[:4], *means.spread)), -1, 0):
        gap, error, freedom, items, *spread = numbers
        yield Means(gap, error, freedom, items, means.graded, type(means.spread)(*spread))
