"""The error of a pass/fail gap when one system was run more often than the other.

The system that is run less misses rare failures that the other shows. The differences then lean one way with
a small SD, and equal systems look different. Pooling their runs restores the missing variance.
"""

import numpy as np

from .._engine.elementwise import Real
from .._engine.significance import Means
from .pairing import System

_FAR_MORE = 2  # times the runs


def allow_for_runs(means: Means, baseline: System, candidate: System, paired: bool) -> Means:
    """With its error held to what equal systems would give. Equal runs change nothing."""
    if (spread := means.spread) is None:
        return means
    runs = baseline.runs.mean(), candidate.runs.mean()
    if max(runs) >= _FAR_MORE * min(runs):  # one system's runs do nothing to shrink the other's steps
        means = means._replace(spread=spread.without_run_noise())
    least = _dealt_variance(baseline, candidate) if paired else _pooled_variance(baseline, candidate)
    return means._replace(error=np.maximum(means.error, np.sqrt(np.maximum(least, 0))))


def _dealt_variance(baseline: System, candidate: System) -> Real:
    """If each item's runs were dealt at random between the systems, as Mantel and Haenszel do."""
    if np.array_equal(baseline.runs, candidate.runs):
        return 0.0
    runs = baseline.runs + candidate.runs
    rate = (baseline.mean * baseline.runs + candidate.mean * candidate.runs) / runs
    each = rate * (1 - rate) * runs / (runs - 1) * (1 / baseline.runs + 1 / candidate.runs)
    return each.sum(axis=-1) / runs.size**2


def _pooled_variance(baseline: System, candidate: System) -> Real:
    """If every run were independent, at the pass rate of the two together."""
    if np.isclose((1 / baseline.runs).mean(), (1 / candidate.runs).mean()):
        return 0.0
    first, second = ((1 / each.runs).sum() / each.runs.size**2 for each in (baseline, candidate))
    rate = (baseline.mean.mean(axis=-1) * second + candidate.mean.mean(axis=-1) * first) / (first + second)
    return rate * (1 - rate) * (first + second)
