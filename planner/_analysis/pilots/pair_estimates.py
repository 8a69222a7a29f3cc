"""One pair's planning inputs, each with its interval."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from ..._engine.elementwise import Floats
from ..._inputs.pilot import Pilot
from .. import pairing
from ..pairing import System
from ..shares import share_interval
from . import components as parts

_TAIL = 0.025


class _Estimate(NamedTuple):
    value: float
    low: float
    high: float


def pilot_of(first: System, second: System, graded: bool) -> Pilot:
    """From a baseline and a candidate on the same items, in two clusters or more."""
    items, clusters = first.item.size, pairing.cluster_count(first)
    gaps = pairing.differences(first, second)
    averaged_away = first.sum_squares / first.runs + second.sum_squares / second.runs
    nested = 3 <= clusters <= items - 2
    spread = parts.components(gaps, averaged_away, first.cluster, nested)
    per_system = [run for system in (first, second) if (run := parts.run_variance(system)) is not None]
    run = 2 * np.mean(per_system, axis=0) if per_system else np.zeros(clusters + 1)
    runs = float(first.runs.mean() + second.runs.mean()) / 2

    if graded:
        leading = spread.total
        found_estimates = {"sd_diff": _sd(spread.total)} | ({"run_sd": _sd(run / 2)} if per_system else {})
    else:
        leading = parts.average(gaps**2 + averaged_away, first.cluster)
        found_estimates = {
            "accuracy": _share(parts.average(first.mean, first.cluster), first.runs.sum()),
            "discordance": _share(leading, items * runs),
        } | ({"flip_rate": _share(run, items * runs)} if per_system else {})
    if clusters < items:
        found_estimates |= _cluster_estimates(first, second, spread, nested)

    covariance = parts.jackknife_covariance(leading, spread.cluster, run)
    values: dict[str, Any] = {name: found.value for name, found in found_estimates.items()}
    return Pilot(
        baseline=first.name,
        candidate=second.name,
        items=items,
        clusters=clusters,
        runs=runs,
        observed_gap=float(gaps.mean()),
        intervals={name: (found.low, found.high) for name, found in found_estimates.items()},
        covariance=tuple(map(tuple, covariance.tolist())),
        **values,
    )


def _critical(estimate: Floats) -> float:
    return float(-special.stdtrit(estimate.size - 2, _TAIL))


def _share(share: Floats, outcomes: float) -> _Estimate:
    value = min(max(float(share[0]), 0.0), 1.0)
    low, high = share_interval(value, parts.error_of(share), share.size - 1, outcomes, _TAIL)
    return _Estimate(value, float(low), float(high))


def _sd(variance: Floats) -> _Estimate:
    value = float(variance[0])
    if value <= 0:
        return _Estimate(0.0, 0.0, 0.0)
    # Satterthwaite's degrees of freedom, which fall as the tails get heavier.
    freedom = max(min(2 * value**2 / max(parts.error_of(variance), 1e-6 * value) ** 2, 1e9), 1.0)
    tail = special.ndtr(-_critical(variance)) if variance.size > 5 else _TAIL
    freedom = freedom if variance.size > 5 else min(freedom, variance.size - 2)
    low, high = np.sqrt(value * freedom / special.chdtri(freedom, [tail, 1 - tail]))
    return _Estimate(value**0.5, float(low), float(high))


def _around(estimate: Floats, lowest: float, highest: float = math.inf) -> _Estimate:
    value, reach = float(estimate[0]), _critical(estimate) * parts.error_of(estimate)
    return _Estimate(value, min(max(value - reach, lowest), value), min(value + reach, highest))


def _icc(spread: parts.Components, size: float) -> _Estimate:
    """The wider of the jackknife's interval (heavy tails) and the F interval (never empty)."""
    value, low, high = _around(parts.ratio(spread.cluster, spread.total), -1.0, 1.0)
    clusters = spread.total.size - 1
    f_ratio = max(1 + (size - 1) * value, 0.0) / max(1 - value, 1e-12)
    ends = f_ratio / special.fdtri(clusters - 1, clusters * (size - 1), [1 - _TAIL, _TAIL])
    f_low, f_high = (ends - 1) / (ends + size - 1)
    return _Estimate(min(max(value, -1.0), 1.0), max(min(low, float(f_low)), -1.0), max(high, float(f_high)))


def _cluster_estimates(
    first: System, second: System, spread: parts.Components, nested: bool
) -> dict[str, _Estimate]:
    (sizes,) = pairing.cluster_sums(first.cluster)
    count = parts.pooled(np.ones(sizes.size))
    size = parts.pooled(sizes) / count
    cv = np.sqrt(np.maximum(parts.pooled(sizes**2) / count / size**2 - 1, 0))
    found = {"cluster_size": _around(size, 1.0), "cluster_cv": _around(np.where(cv > 1e-7, cv, 0.0), 0.0)}
    if nested:
        own = [
            parts.components(each.mean, each.sum_squares / each.runs, each.cluster, True)
            for each in (first, second)
        ]
        scores = parts.Components(own[0].total + own[1].total, own[0].cluster + own[1].cluster)
        found |= {
            name: _icc(of, size[0])
            for name, of in (("icc", spread), ("icc_scores", scores))
            if of.total[0] > 0
        }
    return found
