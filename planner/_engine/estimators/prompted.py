"""Items crossed with prompts, which stand for all the prompts that one might have written."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.random import Generator
from scipy import special

from .. import drawing, prompts
from ..decision import Decision, Sample
from ..elementwise import Real, as_columns, clip, maximum, minimum, shaped_like, where
from ..model import NO_VARIANCE, Design, Population
from ..partial import PartialSpread
from ..power import normal, student
from ..significance import ClusterSums, Means, jackknife
from .base import Truth
from .layered import Layered

_NODES = np.linspace(-3.5, 3.5, 15)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()
_INVERSE_FREEDOMS = np.linspace(1e-9, 1, 2001)


@lru_cache(maxsize=256)
def _looks(prompts: float) -> Real:
    """The variance that so many prompts show, over the true one, at each node."""
    return special.chdtri(prompts - 1, special.ndtr(_NODES)) / (prompts - 1)


@lru_cache(maxsize=16)
def _log_criticals(level: float) -> Real:
    return np.log(-special.stdtrit(1 / _INVERSE_FREEDOMS, level))


def _critical(freedom: Real, level: Real) -> Real:
    """Student's, from a table: a search asks for thousands, and working each out is slow."""
    found = np.empty(freedom.shape)
    for each in np.unique(level).tolist():
        rows = level[:, 0] == each
        found[rows] = np.exp(np.interp(1 / freedom[rows], _INVERSE_FREEDOMS, _log_criticals(each)))
    return found


@dataclass(frozen=True, eq=False)
class Prompted(Layered):
    count: Real
    variance: Real  # of the true gap, from one prompt to another
    noise: Real  # the share of an item's variance that another prompt would change, run noise included

    def _rewording(self, population: Population) -> Real:
        """What another prompt changes in an item, and another run does not."""
        return clip(self.noise * population.total - population.run, 0.0, population.item)

    def _residual(self, population: Population, design: Design) -> Real:
        return (self._rewording(population) + population.run / design.runs) / self.count / design.items

    def variance_parts(self, population: Population, design: Design) -> dict[str, Real]:
        parts, rewording = self.plain.variance_parts(population, design), self._rewording(population)
        return {
            "clusters": parts["clusters"],
            "items": parts["items"] - rewording * (1 - 1 / self.count) / design.items,
            "runs": parts["runs"] / self.count,
            "prompts": self.variance / self.count,
        }

    def freedom(self, design: Design) -> Real:
        """At the least."""
        return maximum(minimum(design.clusters, self.count) - 1, 1)

    def as_plain(self, population: Population, design: Design) -> tuple[Population, Design]:
        """The prompts as runs."""
        noise = self._rewording(population) + population.run
        left = self._residual(population, design) * design.items
        runs = where(left > 0, noise / maximum(left, NO_VARIANCE), design.runs)
        return population._replace(run=noise), design._replace(runs=maximum(runs, 1.0))

    def typical(self, population: Population, design: Design, decision: Decision) -> Means:
        items, residual = (
            self.plain.typical(*self.as_plain(population, design)),
            self._residual(population, design),
        )
        squares = prompts.Squares(items.error**2, residual + self.variance / self.count, residual)
        return items._replace(
            error=squares.variance**0.5,
            freedom=prompts.freedom(squares, design.clusters, maximum(self.count, 2), decision.level),
            spread=items.spread and PartialSpread(*items.spread),
        )

    def ceiling(self, gap: Real, decision: Decision) -> Real:
        """The power with endless items. One prompt shows nothing of the others, unless their SD is known."""
        error = maximum(self.variance / self.count, NO_VARIANCE) ** 0.5
        if decision.test == "normal":
            return normal.power(gap, error, decision)
        return where(
            self.count > 1, student.power(gap, error, maximum(self.count - 1, 1), decision).total, 0.0
        )

    def _smooth_power(self, population: Population, design: Design, decision: Decision) -> Real:
        if decision.test == "normal":
            return super()._smooth_power(population, design, decision)
        # More items leave fewer degrees of freedom, so power can overshoot its ceiling by a hair.
        return minimum(
            self._over_prompts(population, design, decision), self.ceiling(population.gap, decision)
        )

    def _over_prompts(self, population: Population, design: Design, decision: Decision) -> Real:
        """Averaged over how alike the prompts happen to look, which sets both the error and its freedom."""
        typical, own = self.typical(population, design, decision), self.variance / self.count
        given = (
            typical.error**2 - own,
            self._residual(population, design),
            own,
            typical.error_against(decision.margin) ** 2 - typical.error**2,
            maximum(self.count, 2),
            design.clusters,
            decision.level,
            *decision.distances(population.gap),
        )
        items, residual, own, raised, count, clusters, level, *distances = (
            column[:, None] for column in as_columns(*given)
        )
        items = np.maximum(items, NO_VARIANCE)
        counts, places = np.unique(count, return_inverse=True)
        looks = np.array([_looks(each) for each in counts.tolist()])[places.ravel()]
        squares = prompts.Squares(items, np.maximum((residual + own) * looks, residual), residual)
        critical = _critical(prompts.freedom(squares, clusters, count, level), level)
        seen = squares.variance + raised
        # The items' part of the error is estimated too.
        spread = np.sqrt(items + own + critical**2 * items**2 / (2 * (clusters - 1) * seen))
        sides = sum(special.ndtr((distance - critical * np.sqrt(seen)) / spread) for distance in distances)
        return shaped_like(np.maximum(sides - (len(distances) - 1), 0.0) @ _WEIGHTS, *given)

    def power_method(self, decision: Decision) -> str:
        return "prompts" if decision.test == "t" else super().power_method(decision)

    def draws_per_eval(self, design: Design) -> int:
        return int(self.plain.draws_per_eval(design) * self.count)

    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        draw = drawing.graded_by_prompt if self.plain.graded else drawing.paired_by_prompt
        seen, sizes = truth.seen, truth.sizes
        sums, pooled = draw(rng, seen, self._rewording(seen), sizes, truth.design.runs, self.count, trials)
        effects = self.variance**0.5 * rng.standard_normal((trials, self.count, 1))
        items = jackknife(pooled, self.plain.graded)
        items = items._replace(gap=items.gap + effects.mean(axis=(1, 2)))
        if decision.test == "normal" and self.count == 1:
            return items._replace(error=(items.error**2 + self.variance) ** 0.5)
        if self.count == 1:
            return items._replace(error=np.inf, spread=None)
        return prompts.over_prompts(items, ClusterSums(sums + effects * sizes, sizes), decision.level)
