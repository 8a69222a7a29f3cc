"""Each kind of design, as one estimator: its variance and power, and how to draw and analyse an eval."""

from .base import BaseEstimator, Estimator, Truth
from .graded import PairedGraded, UnpairedGraded
from .judged import Judged
from .one_score import OneGradedScore, OnePassRate, OneScore
from .pass_fail import PairedPassFail, PassFail, UnpairedPassFail
from .prompted import Prompted
from .stratified import Stratified

__all__ = [
    "BaseEstimator",
    "Estimator",
    "Judged",
    "OneScore",
    "PassFail",
    "Prompted",
    "Stratified",
    "Truth",
    "of_gap",
    "of_one_score",
]


def of_gap(graded: bool, paired: bool) -> Estimator:
    if graded:
        return PairedGraded() if paired else UnpairedGraded()
    return PairedPassFail() if paired else UnpairedPassFail()


def of_one_score(graded: bool) -> OneScore:
    return OneGradedScore() if graded else OnePassRate()
