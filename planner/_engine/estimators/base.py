"""What every estimator has: a mean over clusters × items × runs, judged by a t or z test."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.random import Generator

from ..decision import Decision, Sample
from ..elementwise import Ints, Real, maximum, minimum, where
from ..model import NO_VARIANCE, Design, Population
from ..power import normal, student
from ..power.exaggeration import Exaggeration, from_normal
from ..significance import ClusterSums, Means, jackknife, unpaired_difference


class Truth(NamedTuple):
    """What evals are drawn from."""

    population: Population  # before imperfect grading
    seen: Population  # after it
    errors: tuple[float, float]  # of the labels, and of the grader
    design: Design
    sizes: Ints  # of the clusters


class BaseEstimator(ABC):
    """All that planning and `simulate` ask of a kind of design."""

    @abstractmethod
    def variance_parts(self, population: Population, design: Design) -> dict[str, Real]:
        """What each source of noise adds to the variance of the observed gap."""

    @abstractmethod
    def freedom(self, design: Design) -> Real:
        """Of the estimated standard error."""

    @abstractmethod
    def power(self, population: Population, design: Design, decision: Decision) -> Real:
        """The chance of a significant result in the right direction."""

    @abstractmethod
    def draws_per_eval(self, design: Design) -> int:
        """Of one pair of systems under the t or z test; it sets the time and memory that a trial takes."""

    @abstractmethod
    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        """Whole evals of two systems, analysed."""

    @abstractmethod
    def draw_totals(self, rng: Generator, truth: Truth, systems: int, trials: int) -> Real:
        """The total score of each of several systems, the first of them leading by the gap."""

    def standard_error(self, population: Population, design: Design) -> Real:
        return maximum(sum(self.variance_parts(population, design).values()), NO_VARIANCE) ** 0.5

    def design_effect(self, population: Population, design: Design) -> Real:
        """The variance, against that of as many independent items run once."""
        variance = self.standard_error(population, design) ** 2
        ratio = variance * design.items / maximum(population.total, NO_VARIANCE)
        return where(population.total > NO_VARIANCE, ratio, 1.0)

    def power_method(self, decision: Decision) -> str:
        """How `power` is worked out, for a methods paragraph."""
        return "ranking" if decision.only_ranks else "counts" if decision.enumerates else decision.test

    def rough_growth(self, population: Population, design: Design, decision: Decision, target: Real) -> Real:
        """About how many times as large the design must be. It only starts a search."""
        spans, nearest = decision.distances(population.gap), decision.nearest(population.gap)
        if len(spans) == 2:  # a gap midway between the margins can fail on either side
            target = target + (1 - target) / 2 * (2 * nearest / (spans[0] + spans[1])) ** 6
        error = self.standard_error(population, design)
        return minimum(decision.errors_needed(target) * error / nearest, 1e12) ** 2

    def half_width(self, population: Population, design: Design, decision: Decision) -> Real:
        """Of the interval to be expected around the observed gap."""
        critical = decision.critical_value(self.freedom(design), decision.tail)
        return critical * self.standard_error(population, design)

    def exaggeration(self, population: Population, design: Design, decision: Decision) -> Exaggeration | None:
        error = self.standard_error(population, design)
        return from_normal(population.gap, error, self.freedom(design), decision)


@dataclass(frozen=True)
class Estimator(BaseEstimator):
    """A plain mean of one kind of score."""

    graded: ClassVar[bool]
    paired: ClassVar[bool]
    spread_input: ClassVar[str]  # the input that sets the variance
    run_input: ClassVar[str]  # the one that says how much of it is run noise

    # Variance

    def variance_parts(self, population: Population, design: Design) -> dict[str, Real]:
        return {
            "clusters": population.cluster * design.weighted_cluster_size / design.items,
            "items": population.item / design.items,
            "runs": population.run / design.runs / design.items,
        }

    def freedom(self, design: Design) -> Real:
        return (design.clusters - 1) * (1.0 if self.paired else 2.0)

    def item_sets(self, systems: Real) -> Real:
        """How many sets of items must be labelled."""
        return 1 if self.paired else systems

    # Power

    def enumerated_tests(self, has_margin: bool) -> tuple[str, ...]:
        """The tests on counts that suit independent items run once, the usual one first."""
        return ()

    def power(self, population: Population, design: Design, decision: Decision) -> Real:
        error = self.standard_error(population, design)
        if decision.test == "normal":
            return normal.power(population.gap, error, decision)
        return self._t_power(population, design, decision, error)

    def typical(self, population: Population, design: Design) -> Means:
        """What the analysis will find, on average."""
        error = self.standard_error(population, design)
        return Means(population.gap, error, self.freedom(design), design.items, self.graded)

    def _t_power(self, population: Population, design: Design, decision: Decision, error: Real) -> Real:
        return student.power(population.gap, error, self.freedom(design), decision).total

    # Analysis

    def means(self, sides: Sequence[ClusterSums]) -> Means:
        """From the differences alone if paired; otherwise from the baseline's and the candidate's scores."""
        means = [jackknife(side, self.graded) for side in sides]
        return means[0] if self.paired else unpaired_difference(*means)

    def analyse(self, sides: Sequence[ClusterSums], decision: Decision) -> Sample:
        """What the decision's test is run on."""
        return self.means(sides)

    # Draws

    @abstractmethod
    def _draw_differences(self, rng: Generator, truth: Truth, trials: int) -> ClusterSums:
        """Each cluster's sum of the candidate's scores minus the baseline's."""

    @abstractmethod
    def _draw_system(self, rng: Generator, truth: Truth, lead: float, trials: int) -> ClusterSums:
        """Each cluster's sum of the scores of one system that is this far ahead of the baseline."""

    def draw_sides(self, rng: Generator, truth: Truth, trials: int) -> list[ClusterSums]:
        if self.paired:
            return [self._draw_differences(rng, truth, trials)]
        return [self._draw_system(rng, truth, lead, trials) for lead in (0.0, truth.population.gap)]

    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        return self.analyse(self.draw_sides(rng, truth, trials), decision)

    def draw_in_batches(
        self, rng: Generator, truth: Truth, decision: Decision, trials: int, clusters: Sequence[int]
    ) -> Iterator[Sample]:
        """Whole paired evals, analysed when they have each of these counts of clusters."""
        sizes = rng.permutation(truth.sizes)
        sums = self._draw_differences(rng, truth._replace(sizes=sizes), trials)
        return (self.analyse([sums.first(count)], decision) for count in clusters)

    def draw_totals(self, rng: Generator, truth: Truth, systems: int, trials: int) -> Real:
        leads = [truth.population.gap] + [0.0] * (systems - 1)
        return np.array([self._draw_system(rng, truth, lead, trials).sums.sum(axis=-1) for lead in leads])

    def most_discordance_drawn(self, population: Population, systems: int) -> float | None:
        """The limit of `draw_totals`, if this population is past it."""
        return None
