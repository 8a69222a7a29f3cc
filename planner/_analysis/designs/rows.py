"""What a comparison holds about strata, prompts or a judge. A gap is candidate minus baseline."""

from dataclasses import dataclass

from ..resolution import Resolution
from ..rows import PairResult, SystemResult


@dataclass(frozen=True)
class StratumResult:
    """Its p-values are adjusted over the pairs of all the strata."""

    name: str
    weight: float
    models: tuple[SystemResult, ...]
    pairs: tuple[PairResult, ...]
    resolution: Resolution | None


@dataclass(frozen=True)
class Contrast:
    """The gap in some strata, minus that in another."""

    strata: tuple[str, ...]
    against: str
    difference: float
    low: float
    high: float


@dataclass(frozen=True)
class BetweenStrata:
    """For the pair that bears most on the choice."""

    baseline: str
    candidate: str
    p_value: float  # if the gap were the same in every stratum
    differs: bool
    contrast: Contrast | None  # against a fresh stratum, or between the only two


@dataclass(frozen=True)
class PromptNoise:
    """For the pair that bears most on the choice."""

    baseline: str
    candidate: str
    names: tuple[str, ...]
    gaps: tuple[float, ...]  # under each prompt
    prompt_sd: float
    low: float  # of `prompt_sd`
    high: float
    share: float  # of the gap's variance, which no number of items removes


@dataclass(frozen=True)
class JudgedSystem:
    name: str
    labelled: int
    judged: int
    people_mean: float
    judge_mean: float
    bias: float | None  # the judge's score minus people's on the labelled items; None on another scale
    low: float | None
    high: float | None


@dataclass(frozen=True)
class JudgeCheck:
    """From `baseline` on, it is about the pair that bears most on the choice."""

    models: tuple[JudgedSystem, ...]
    pairs: tuple[PairResult, ...]  # by the judge alone
    baseline: str | None = None
    candidate: str | None = None
    correlation: float | None = None  # of the judge's differences with people's
    labels_saved: float | None = None  # as a share of those that people alone would need
    bias: float | None = None  # in the gap
    low: float | None = None
    high: float | None = None
