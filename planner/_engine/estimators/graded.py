"""Graded scores, taken as bell-shaped."""

from numpy.random import Generator

from .. import drawing
from ..model import Design
from ..significance import ClusterSums
from .base import Estimator, Truth


class _Graded(Estimator):
    graded = True
    run_input = "run_sd"

    def _draw_differences(self, rng: Generator, truth: Truth, trials: int) -> ClusterSums:
        population = truth.population
        return drawing.graded_sums(
            rng, population.gap, population, 1.0, truth.sizes, truth.design.runs, trials
        )

    def _draw_system(self, rng: Generator, truth: Truth, lead: float, trials: int) -> ClusterSums:
        return drawing.graded_sums(rng, lead, truth.population, 0.5, truth.sizes, truth.design.runs, trials)

    def draws_per_eval(self, design: Design) -> int:
        return int(design.clusters)


class PairedGraded(_Graded):
    paired = True
    spread_input = "sd_diff"


class UnpairedGraded(_Graded):
    paired = False
    spread_input = "sd"
