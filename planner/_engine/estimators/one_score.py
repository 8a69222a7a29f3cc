"""One system's score. Its variance is half that of an unpaired comparison with itself."""

from abc import abstractmethod
from typing import ClassVar

from .. import intervals
from ..elementwise import Real, where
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
        worth = design.items / self.design_effect(population, design)
        if method == "exact":
            return intervals.clopper_pearson(score, worth, tail)
        # Plain counts get Wilson's interval as published.
        plain = (design.clusters == design.items) & (design.runs == 1)
        pairs = zip(
            intervals.wilson(score, worth, tail), intervals.modified_wilson(score, worth, tail), strict=True
        )
        return ScoreInterval(*(where(plain, *pair) for pair in pairs))


class OneGradedScore(OneScore, UnpairedGraded):
    usual_method = "t"

    def interval(
        self, score: Real, population: Population, design: Design, method: str, tail: Real
    ) -> ScoreInterval:
        error = self.standard_error(population, design) / 2**0.5
        return intervals.student(score, error, self.freedom(design), tail)
