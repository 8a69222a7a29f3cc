"""One system's score. Its variance is half that of an unpaired comparison with itself."""

from abc import abstractmethod
from typing import ClassVar

from .. import intervals
from ..elementwise import Real
from ..intervals import ScoreInterval
from ..model import Design, Population
from .base import Estimator
from .graded import UnpairedGraded
from .pass_fail import UnpairedPassFail


class OneScore(Estimator):
    usual_method: ClassVar[str]

    def freedom(self, design: Design) -> Real:
        return design.clusters - 1.0

    @abstractmethod
    def interval(
        self, score: Real, population: Population, design: Design, method: str, tail: Real
    ) -> ScoreInterval: ...


class OnePassRate(OneScore, UnpairedPassFail):
    usual_method = "wilson"

    def interval(
        self, score: Real, population: Population, design: Design, method: str, tail: Real
    ) -> ScoreInterval:
        bounds = intervals.clopper_pearson if method == "exact" else intervals.wilson
        return bounds(score, design.items / self.design_effect(population, design), tail)


class OneGradedScore(OneScore, UnpairedGraded):
    usual_method = "t"

    def interval(
        self, score: Real, population: Population, design: Design, method: str, tail: Real
    ) -> ScoreInterval:
        error = self.standard_error(population, design) / 2**0.5
        return intervals.student(score, error, self.freedom(design), tail)
