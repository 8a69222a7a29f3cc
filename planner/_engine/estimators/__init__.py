"""Each kind of design, as one estimator: its variance and power, and how to draw and analyse an eval."""

from .base import Estimator, Truth
from .graded import PairedGraded, UnpairedGraded
from .one_score import OneGradedScore, OnePassRate, OneScore
from .pass_fail import PairedPassFail, PassFail, UnpairedPassFail

__all__ = ["Estimator", "OneScore", "PassFail", "Truth", "of_gap", "of_one_score"]


def of_gap(graded: bool, paired: bool) -> Estimator:
    if graded:
        return PairedGraded() if paired else UnpairedGraded()
    return PairedPassFail() if paired else UnpairedPassFail()


def of_one_score(graded: bool) -> OneScore:
    return OneGradedScore() if graded else OnePassRate()
