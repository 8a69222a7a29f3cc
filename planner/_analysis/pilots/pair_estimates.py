"""One pair's planning inputs, each with its interval."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from scipy import special

from ..._engine.elementwise import Floats, Ints
from ..._inputs.pilot import Pilot
from .. import pairing
from ..pairing import System
from ..shares import share_interval
from . import components as parts

TAIL = 0.025
FEWEST_ITEMS, FEWEST_CLUSTERS = 10, 3  # for a stratum, or a judge, to be measured at all


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


Pair: TypeAlias = tuple[System, System]  # a baseline and a candidate, on the same items


def pilot_of(first: System, second: System, graded: bool) -> Pilot:
    """From a baseline and a candidate on the same items, in two clusters or more."""
    return pooled_pilot([(first, second)], graded)


def pooled_pilot(pairs: Sequence[Pair], graded: bool) -> Pilot:
    """From the same two under each of several prompts. It describes one run under any one of them."""
    first, second = pairs[0]
    systems, cluster = [system for pair in pairs for system in pair], first.cluster
    items, clusters = first.item.size, pairing.cluster_count(first)
    gaps = [pairing.differences(*pair) for pair in pairs]
    averaged_away = [one.sum_squares / one.runs + other.sum_squares / other.runs for one, other in pairs]
    nested = 3 <= clusters <= items - 2
    spread = _mean_of(
        parts.components(*each, cluster, nested) for each in zip(gaps, averaged_away, strict=True)
    )
    per_system = [run for system in systems if (run := parts.run_variance(system)) is not None]
    run = 2 * np.mean(per_system, axis=0) if per_system else np.zeros(clusters + 1)
    runs = float(np.mean([system.runs.mean() for system in systems]))

    if graded:
        leading = spread.total
        found = {"sd_diff": _sd(spread.total)} | ({"run_sd": _sd(run / 2)} if per_system else {})
    else:
        leading = parts.average(np.mean(np.square(gaps) + averaged_away, axis=0), cluster)
        passes = parts.average(np.mean([each.mean for each in systems[::2]], axis=0), cluster)
        outcomes = items * runs * len(pairs)
        found = {
            "accuracy": _share(passes, sum(each.runs.sum() for each in systems[::2])),
            "discordance": _share(leading, outcomes),
        } | ({"flip_rate": _share(run, outcomes)} if per_system else {})
    if clusters < items:
        found |= _cluster_estimates(systems, spread, nested)
    if len(pairs) > 1 and spread.total[0] > 0:
        found["prompt_noise"] = _prompt_noise(gaps, cluster, nested, spread.total)

    covariance = parts.jackknife_covariance(leading, spread.cluster, run)
    return Pilot(
        baseline=first.name,
        candidate=second.name,
        items=items,
        clusters=clusters,
        runs=runs,
        observed_gap=float(np.mean(gaps)),
        covariance=tuple(map(tuple, covariance.tolist())),
        prompts=len(pairs),
        **as_fields(found),
    )


def is_measurable(system: System) -> bool:
    return system.item.size >= FEWEST_ITEMS and pairing.cluster_count(system) >= FEWEST_CLUSTERS


def as_fields(found: Mapping[str, Estimate], beside: Pilot | None = None) -> dict[str, Any]:
    intervals = {name: (each.low, each.high) for name, each in found.items()}
    values = {name: each.value for name, each in found.items()}
    return values | {"intervals": (beside.intervals if beside else {}) | intervals}


def _mean_of(spreads: Iterable[parts.Components]) -> parts.Components:
    return parts.Components(*np.mean(list(spreads), axis=0))


def _prompt_noise(gaps: list[Floats], cluster: Ints, nested: bool, total: Floats) -> Estimate:
    """All of the variance but an item's covariance with itself under another prompt."""
    of_mean, *of_each = (
        parts.components(each, np.zeros(each.size), cluster, nested).total
        for each in (np.mean(gaps, axis=0), *gaps)
    )
    lasting = (len(gaps) * of_mean - np.mean(of_each, axis=0)) / (len(gaps) - 1)
    return Estimate(*np.clip(_around(1 - parts.ratio(lasting, total), 0.0), 0.0, 1.0).tolist())


def critical(estimate: Floats) -> float:
    return float(-special.stdtrit(estimate.size - 2, TAIL))


def _share(share: Floats, outcomes: float) -> Estimate:
    value = min(max(float(share[0]), 0.0), 1.0)
    low, high = share_interval(value, parts.error_of(share), share.size - 1, outcomes, TAIL)
    return Estimate(value, float(low), float(high))


def _sd(variance: Floats) -> Estimate:
    value = float(variance[0])
    if value <= 0:
        return Estimate(0.0, 0.0, 0.0)
    # Satterthwaite's degrees of freedom, which fall as the tails get heavier.
    freedom = max(min(2 * value**2 / max(parts.error_of(variance), 1e-6 * value) ** 2, 1e9), 1.0)
    tail = special.ndtr(-critical(variance)) if variance.size > 5 else TAIL
    freedom = freedom if variance.size > 5 else min(freedom, variance.size - 2)
    low, high = np.sqrt(value * freedom / special.chdtri(freedom, [tail, 1 - tail]))
    return Estimate(value**0.5, float(low), float(high))


def _around(estimate: Floats, lowest: float, highest: float = math.inf) -> Estimate:
    value, reach = float(estimate[0]), critical(estimate) * parts.error_of(estimate)
    return Estimate(value, min(max(value - reach, lowest), value), min(value + reach, highest))


def _icc(spread: parts.Components, size: float) -> Estimate:
    """The wider of the jackknife's interval (heavy tails) and the F interval (never empty)."""
    value, low, high = _around(parts.ratio(spread.cluster, spread.total), -1.0, 1.0)
    clusters = spread.total.size - 1
    f_ratio = max(1 + (size - 1) * value, 0.0) / max(1 - value, 1e-12)
    ends = f_ratio / special.fdtri(clusters - 1, clusters * (size - 1), [1 - TAIL, TAIL])
    f_low, f_high = (ends - 1) / (ends + size - 1)
    return Estimate(min(max(value, -1.0), 1.0), max(min(low, float(f_low)), -1.0), max(high, float(f_high)))


def _cluster_estimates(systems: list[System], spread: parts.Components, nested: bool) -> dict[str, Estimate]:
    (sizes,) = pairing.cluster_sums(systems[0].cluster)
    count = parts.pooled(np.ones(sizes.size))
    size = parts.pooled(sizes) / count
    cv = np.sqrt(np.maximum(parts.pooled(sizes**2) / count / size**2 - 1, 0))
    found = {"cluster_size": _around(size, 1.0), "cluster_cv": _around(np.where(cv > 1e-7, cv, 0.0), 0.0)}
    if nested:
        scores = _mean_of(
            parts.components(each.mean, each.sum_squares / each.runs, each.cluster, True) for each in systems
        )
        found |= {
            name: _icc(of, size[0])
            for name, of in (("icc", spread), ("icc_scores", scores))
            if of.total[0] > 0
        }
    return found
