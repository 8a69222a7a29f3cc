"""Pass/fail scores. Independent items run once are tested by their counts, whose power is exact."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import add

import numpy as np
from numpy.random import Generator
from scipy import special

from .. import drawing
from ..decision import Decision, Sample
from ..elementwise import Real, clip, minimum
from ..model import Design, Population, least_error, win_share
from ..power import mcnemar, skew, student, tango, two_proportions
from ..power.exaggeration import Exaggeration, from_counts
from ..power.sawtooth import EnumeratedTest
from ..significance import ClusterSums, PairedCounts, UnpairedCounts
from .base import Estimator, Truth


class PassFail(Estimator):
    graded = False
    run_input = "flip_rate"

    @abstractmethod
    def enumerated(self, decision: Decision) -> EnumeratedTest: ...

    @abstractmethod
    def _counts(self, sides: Sequence[ClusterSums]) -> Sample: ...

    @abstractmethod
    def _draw_counts(self, rng: Generator, seen: Population, items: int, trials: int) -> Sample: ...

    def power(self, population: Population, design: Design, decision: Decision) -> Real:
        if decision.enumerates:
            return self.enumerated(decision).power(population, design, decision)
        return super().power(population, design, decision)

    def _t_power(self, population: Population, design: Design, decision: Decision, error: Real) -> Real:
        plain = student.power(population.gap, error, self.freedom(design), decision)
        result = self._skewed(plain, population, design, decision)
        if decision.has_margin:
            hurdle = plain.critical * least_error(decision.margin, design.items) / error
            cleared = sum(special.ndtr(shift - hurdle) for shift in plain.shifts)
            result = minimum(result, cleared - (len(plain.shifts) - 1))
        return clip(result, 0.0, 1.0)

    def _skewed(
        self, plain: student.Power, population: Population, design: Design, decision: Decision
    ) -> Real:
        return plain.total

    def analyse(self, sides: Sequence[ClusterSums], decision: Decision) -> Sample:
        return self._counts(sides) if decision.enumerates else self.means(sides)

    def draw(self, rng: Generator, truth: Truth, decision: Decision, trials: int) -> Sample:
        if decision.enumerates:  # the counts are then the whole eval
            return self._draw_counts(rng, truth.seen, truth.design.items, trials)
        return super().draw(rng, truth, decision, trials)

    def _draw_differences(self, rng: Generator, truth: Truth, trials: int) -> Real:
        return drawing.paired_sums(
            rng, truth.population, truth.errors, truth.sizes, truth.design.runs, trials
        )

    def _draw_system(self, rng: Generator, truth: Truth, lead: float, trials: int) -> Real:
        population, runs = truth.population, truth.design.runs
        accuracy = population.accuracy + lead
        return drawing.system_sums(rng, accuracy, population, truth.errors, truth.sizes, runs, trials)

    def draws_per_eval(self, design: Design) -> int:
        return int(design.items)


class PairedPassFail(PassFail):
    paired = True
    spread_input = "discordance"

    def enumerated_tests(self, has_margin: bool) -> tuple[str, ...]:
        return ("score",) if has_margin else ("mid-p", "score", "exact")

    def enumerated(self, decision: Decision) -> EnumeratedTest:
        return tango if decision.has_margin else mcnemar

    def _skewed(
        self, plain: student.Power, population: Population, design: Design, decision: Decision
    ) -> Real:
        result, shape = plain.total, skew.cluster_shape(population, design)
        # Skew is measured in the direction of each test.
        directions = (1.0, -1.0) if decision.has_margin else (np.sign(population.gap),)
        for side, direction in zip(plain.sides, directions, strict=False):
            gain = skew.gain(side, plain.critical, shape, direction, design.clusters)
            # With two tests, a gain on one counts only as often as the other succeeds too.
            result = result + gain * (
                1.0 if len(plain.sides) == 1 else minimum(result / (side + 1e-300), 1.0)
            )
        return result

    def power_method(self, decision: Decision) -> str:
        return "skewed t" if decision.test == "t" else super().power_method(decision)

    def exaggeration(self, population: Population, design: Design, decision: Decision) -> Exaggeration | None:
        if decision.enumerates:
            return from_counts(population, design.items, decision)
        return super().exaggeration(population, design, decision)

    def _counts(self, sides: Sequence[ClusterSums]) -> Sample:
        ((gaps, sizes),) = sides
        return PairedCounts(1.0 * (gaps > 0).sum(axis=-1), 1.0 * (gaps < 0).sum(axis=-1), sizes.size)

    def _draw_counts(self, rng: Generator, seen: Population, items: int, trials: int) -> PairedCounts:
        discordant = rng.binomial(items, min(seen.discordance, 1), trials)
        wins = rng.binomial(discordant, win_share(seen.gap, seen.discordance))
        return PairedCounts(1.0 * wins, 1.0 * (discordant - wins), items)

    def draw_in_batches(
        self, rng: Generator, truth: Truth, decision: Decision, trials: int, clusters: Sequence[int]
    ) -> Iterator[Sample]:
        if not decision.enumerates:
            return super().draw_in_batches(rng, truth, decision, trials, clusters)
        batches = [self._draw_counts(rng, truth.seen, count, trials) for count in np.diff([0, *clusters])]
        return accumulate(batches, lambda so_far, batch: PairedCounts(*map(add, so_far, batch)))

    def draw_totals(self, rng: Generator, truth: Truth, systems: int, trials: int) -> Real:
        if systems == 2:
            return np.array([self._draw_differences(rng, truth, trials).sum(axis=-1), np.zeros(trials)])
        population, runs = truth.population, truth.design.runs
        return drawing.paired_totals(rng, population, truth.errors, systems, truth.sizes, runs, trials)

    def most_discordance_drawn(self, population: Population, systems: int) -> float | None:
        too_high = systems > 2 and drawing.contested_share(population) > 1 + 1e-9
        return (1 + population.gap**2) / 2 if too_high else None


class UnpairedPassFail(PassFail):
    paired = False
    spread_input = "accuracy"

    def enumerated_tests(self, has_margin: bool) -> tuple[str, ...]:
        return () if has_margin else ("score", "exact")

    def enumerated(self, decision: Decision) -> EnumeratedTest:
        return two_proportions

    def _counts(self, sides: Sequence[ClusterSums]) -> Sample:
        return UnpairedCounts(*(count for sums, sizes in sides for count in (sums.sum(axis=-1), sizes.size)))

    def _draw_counts(self, rng: Generator, seen: Population, items: int, trials: int) -> Sample:
        rates = np.clip([[seen.accuracy], [seen.accuracy + seen.gap]], 0, 1)
        baseline, candidate = rng.binomial(items, rates, (2, trials))
        return UnpairedCounts(1.0 * baseline, items, 1.0 * candidate, items)
