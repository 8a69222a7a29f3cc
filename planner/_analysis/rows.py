"""A comparison's results for one system, and for one pair."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SystemResult:
    name: str
    items: int
    runs: float  # per item, on average
    mean: float
    low: float | None  # None for a graded system with a single item or cluster
    high: float | None
    tier: int


@dataclass(frozen=True)
class PairResult:
    baseline: str
    candidate: str
    gap: float
    low: float | None  # None for a few graded items that all differ by the same amount
    high: float | None
    p_value: float
    adjusted_p_value: float
    test: str
    items: int
    significant: bool  # adjusted_p_value is at most alpha: the goal is shown
