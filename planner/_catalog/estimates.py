"""A pilot's numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields


@dataclass(frozen=True, kw_only=True)
class Estimates:
    baseline: str
    candidate: str
    items: int
    clusters: int
    runs: float
    observed_gap: float
    accuracy: float | None = None
    discordance: float | None = None
    flip_rate: float | None = None
    sd_diff: float | None = None
    run_sd: float | None = None
    icc: float | None = None
    icc_scores: float | None = None
    cluster_size: float | None = None
    cluster_cv: float | None = None
    intervals: dict[str, tuple[float, float]] = field(hash=False)
    covariance: tuple[tuple[float, ...], ...]
    notes: tuple[str, ...] = ()
    systems: int = 2  # more in a history
    pairs: int = 1
    ranges: dict[str, tuple[float, float, float]] = field(default_factory=dict, hash=False)
    strata: Mapping[str, "Estimates"] = field(default_factory=dict, hash=False)
    stratum_items: dict[str, int] = field(default_factory=dict, hash=False)  # also of those not in `strata`
    prompts: int = 1
    prompt_sd: float | None = None
    prompt_noise: float | None = None  # the share of a difference's variance that a new prompt or run changes
    judged_items: int = 0
    judge_correlation: float | None = None
    measure: str = "mean"
    positive_share: float = 0.0  # of a classifier's items; for macro-F1, the rarest class's
    step: float = 1.0  # what losing one item costs the measure, where it costs a pass rate 1

    @property
    def is_history(self) -> bool:
        return self.systems > 2


MEASURE_NAME = re.compile(r"mean|macro-f1|(f1|auc)(:.+)?|pass[@^][1-9]\d{0,3}", re.ASCII | re.DOTALL)
# What a pilot may or may not be able to tell.
MEASURES = tuple(each.name for each in fields(Estimates) if each.default is None)
# Each group is in JSON and plan files only where it is in use.
EXTRAS = (
    ("strata", "stratum_items"),
    ("prompts", "prompt_sd", "prompt_noise"),
    ("judged_items", "judge_correlation"),
    ("measure", "positive_share", "step"),
)


def extras_of(pilot: Estimates) -> list[str]:
    """The extras that this pilot uses."""
    in_use = pilot.stratum_items, pilot.prompts > 1, pilot.judged_items, pilot.measure != "mean"
    return [name for group, used in zip(EXTRAS, in_use, strict=True) if used for name in group]
