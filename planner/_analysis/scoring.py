"""One system's row of a comparison."""

from .analysis import Analysis
from .pairing import System
from .rows import SystemResult


def system_result(
    system: System, tier: int, analysis: Analysis, missing: float = 0.0, cost: float | None = None
) -> SystemResult:
    design, direction = analysis.design, analysis.direction
    low, high = design.score_interval(system, analysis.score_alpha / 2)
    runs, mean = design.runs_per_item(system), design.score(system)
    resolved = 1 - mean if direction.lower_is_better else mean
    # Under another measure, one run does not resolve a task with the chance that the score gives.
    is_rate = not (analysis.graded or direction.in_doubt) and design.measured.measure == "mean"
    return SystemResult(
        name=system.name,
        items=system.item.size,
        runs=int(runs) if runs.is_integer() else runs,
        mean=mean,
        low=low,
        high=high,
        tier=tier,
        missing=missing,
        cost_per_run=cost,
        cost_per_resolved=cost / resolved if cost is not None and is_rate and resolved else None,
    )
