"""What strata, prompts and a judge have in common: each is laid over a plain estimator."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ..decision import Decision
from ..elementwise import Real, minimum
from ..model import Design, Population
from ..power import normal, student
from ..significance import Means
from .base import BaseEstimator, Estimator, Truth


@dataclass(frozen=True, eq=False)
class Layered(BaseEstimator):
    """Each is made for one study, whose population and design its methods must be given."""

    plain: Estimator

    @abstractmethod
    def as_plain(self, population: Population, design: Design) -> tuple[Population, Design]:
        """A plain design that is at least as telling, and whose pass/fail scores are as lumpy."""

    @abstractmethod
    def typical(self, population: Population, design: Design, decision: Decision) -> Means:
        """What the analysis will find, on average."""

    def power(self, population: Population, design: Design, decision: Decision) -> Real:
        smooth = self._smooth_power(population, design, decision)
        if self.plain.graded or decision.only_ranks:
            return smooth
        # Skew can add power to a plain design. That is not counted on here, but what it takes away is.
        return minimum(smooth, self.plain.power(*self.as_plain(population, design), decision))

    def _smooth_power(self, population: Population, design: Design, decision: Decision) -> Real:
        error, typical = self.standard_error(population, design), self.typical(population, design, decision)
        inflation = typical.error_against(decision.margin) / error
        if decision.test == "normal":
            return normal.power(population.gap, error, decision, inflation)
        return student.power(population.gap, error, typical.freedom, decision, inflation).total

    def half_width(self, population: Population, design: Design, decision: Decision) -> Real:
        typical = self.typical(population, design, decision)
        return decision.critical_value(typical.freedom, decision.tail) * typical.error_against(
            decision.margin
        )

    def draw_totals(self, rng: Generator, truth: Truth, systems: int, trials: int) -> Real:
        assert systems == 2
        return np.array([self.draw(rng, truth, Decision(), trials).gap, np.zeros(trials)])
