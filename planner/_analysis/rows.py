"""A comparison's results for one system, for one pair, and in all."""

from dataclasses import dataclass, is_dataclass
from typing import Any


@dataclass(frozen=True)
class SystemResult:
    name: str
    items: int
    runs: float  # per item, on average
    mean: float
    low: float | None  # None for a graded system with a single item or cluster
    high: float | None
    tier: int
    missing: float = 0.0  # the share of its runs that have no score
    cost_per_run: float | None = None
    cost_per_resolved: float | None = None  # of a task that it gets right; None for graded scores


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
    # "better", "worse", "no-worse", "equivalent" or "inconclusive"; in doubt of the way, "higher" or "lower"
    reading: str = "inconclusive"


@dataclass(frozen=True)
class Recommendation:
    choice: str | None  # None if it is too early, or the choice needs costs or the score's direction
    basis: str | None  # "score" or "cost"
    text: str
    more_items: int | None  # that would tell, if these results cannot
    most_lost: float | None  # plausibly, by choosing on cost


def as_data(value: Any) -> Any:
    """As plain JSON."""
    if isinstance(value, tuple):
        return list(value) if value and isinstance(value[0], str) else list(map(as_data, value))
    return {name: as_data(each) for name, each in vars(value).items()} if is_dataclass(value) else value
