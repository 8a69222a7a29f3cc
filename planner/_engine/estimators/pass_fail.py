"""Pass/fail scores. Independent items run once are tested by their counts, whose power is exact."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import add

import numpy as np
from numpy.random import Generator

from .. import drawing
from ..clumps import Spread
from ..decision import Decision, Sample
from ..elementwise import Real, clip, maximum, minimum
from ..model import Design, Population, win_share
from ..power import margin, mcnemar, skew, student, tango, two_proportions
from ..power.exaggeration import Exaggeration, from_counts
from ..power.lumps import Lumps, evened, expected_spread, of_differences, of_scores
from ..power.sawtooth import EnumeratedTest, smallest_staying
from ..power.troughs import lowest_from_here
from ..significance import ClusterSums, Means, PairedCounts, UnpairedCounts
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
        plain = clip(super().power(population, design, decision), 0.0, 1.0)
        if not decision.has_margin:
            return plain
        parts = population, design, decision
        held = self._margin_power(*parts)
        carriers = (
            self._lumps(population, design).carrier_chance * self.item_sets(2) * evened(design).clusters
        )
        toothed = (held > 0) & (held < 1 - 1e-6) & (carriers < margin.SMOOTHED)
        return minimum(plain, lowest_from_here(self._margin_power, held, toothed, parts))

    def items_by_counts(self, population: Population, decision: Decision, target: float, limit: int) -> float:
        """The fewest from which a test on counts keeps the target power; NaN if that is past `limit`."""
        guess = float(self.rough_growth(population, Design(1, 1), decision, target))
        return smallest_staying(self.enumerated(decision), population, decision, target, guess, limit)

    def _margin_power(self, population: Population, design: Design, decision: Decision) -> Real:
        lumps = self._lumps(population, design)
        critical = decision.critical_value(self.freedom(design), decision.level)
        expected = self._spread(population, design, lumps)
        return margin.power(population.gap, expected, lumps, design.runs, decision, critical)

    def half_width(self, population: Population, design: Design, decision: Decision) -> Real:
        if decision.enumerates or not decision.has_margin:
            return super().half_width(population, design, decision)
        typical = self.typical(population, design)
        critical = decision.critical_value(typical.freedom, decision.tail)
        limits = (each.lower_limit(critical, decision.margin) for each in (typical, typical.mirrored()))
        return -sum(maximum(limit, -1.0) for limit in limits) / 2

    def typical(self, population: Population, design: Design) -> Means:
        spread = self._spread(population, design, self._lumps(population, design))
        return super().typical(population, design)._replace(spread=spread)

    def carriers(self, population: Population, design: Design) -> tuple[Real, Real]:
        """About how many clusters the variance will rest on, and out of how many."""
        spread = self._spread(population, design, self._lumps(population, design))
        return spread.carriers, spread.clusters

    def _spread(self, population: Population, design: Design, lumps: Lumps) -> Spread:
        variance = self.standard_error(population, design) ** 2
        return expected_spread(population, design, lumps, variance, self.item_sets(2))

    @abstractmethod
    def _lumps(self, population: Population, design: Design) -> Lumps: ...

    def _t_power(self, population: Population, design: Design, decision: Decision, error: Real) -> Real:
        plain = student.power(population.gap, error, self.freedom(design), decision)
        return self._skewed(plain, population, design, decision)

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

    def _draw_differences(self, rng: Generator, truth: Truth, trials: int) -> ClusterSums:
        return drawing.paired_sums(
            rng, truth.population, truth.errors, truth.sizes, truth.design.runs, trials
        )

    def _draw_system(self, rng: Generator, truth: Truth, lead: float, trials: int) -> ClusterSums:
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

    def _lumps(self, population: Population, design: Design) -> Lumps:
        return of_differences(population, design)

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
        ((gaps, sizes, *_),) = sides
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
            return np.array([self._draw_differences(rng, truth, trials).sums.sum(axis=-1), np.zeros(trials)])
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

    def _lumps(self, population: Population, design: Design) -> Lumps:
        return of_scores(population, design)

    def _counts(self, sides: Sequence[ClusterSums]) -> Sample:
        return UnpairedCounts(
            *(count for sums, sizes, *_ in sides for count in (sums.sum(axis=-1), sizes.size))
        )

    def _draw_counts(self, rng: Generator, seen: Population, items: int, trials: int) -> Sample:
        rates = np.clip([[seen.accuracy], [seen.accuracy + seen.gap]], 0, 1)
        baseline, candidate = rng.binomial(items, rates, (2, trials))
        return UnpairedCounts(1.0 * baseline, items, 1.0 * candidate, items)
