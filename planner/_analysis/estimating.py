"""Planning inputs estimated from a pilot's results."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from .._engine.elementwise import Floats
from .._errors import InputError
from .._inputs.pilot import Pilot
from .._planning.notes import FEW_CLUSTERS, FEW_DISCORDANT
from .._reading import Results
from .._wording import pilots as say
from .._wording.finding import Finding
from . import components as parts
from . import pairing
from .pairing import System
from .shares import share_interval

_TAIL = 0.025
_CLOSE_ENOUGH = 0.3  # the relative error on a size that a pilot should aim for


class _Estimate(NamedTuple):
    value: float
    low: float
    high: float


def estimate(results: Results, baseline: str | None = None, candidate: str | None = None) -> Pilot:
    """Estimate the planning inputs from two systems' results. Pass the answer to any question as `pilot=`.

    With just two systems their names may be left out: the first is then the baseline.
    """
    return estimate_with_notes(results, baseline, candidate)[0]


def estimate_with_notes(
    results: Results, baseline: str | None, candidate: str | None
) -> tuple[Pilot, list[Finding]]:
    """The pilot holds its notes as text, as a plan file does. A face words these in its own way."""
    names, notes = _choose(pairing.require_results(results), baseline, candidate)
    first, second, left_out = pairing.shared_items(*(pairing.system_of(results, name) for name in names))
    items, clusters = first.item.size, pairing.cluster_count(first)
    if clusters < 2:
        raise InputError(say.too_little_shared(*names, items))
    gaps = pairing.differences(first, second)
    averaged_away = first.sum_squares / first.runs + second.sum_squares / second.runs
    nested = 3 <= clusters <= items - 2
    spread = parts.components(gaps, averaged_away, first.cluster, nested)
    per_system = [run for system in (first, second) if (run := parts.run_variance(system)) is not None]
    run = 2 * np.mean(per_system, axis=0) if per_system else np.zeros(clusters + 1)
    runs = float(first.runs.mean() + second.runs.mean()) / 2

    if results.graded:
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
    pilot = Pilot(
        baseline=names[0],
        candidate=names[1],
        items=items,
        clusters=clusters,
        runs=runs,
        observed_gap=float(gaps.mean()),
        intervals={name: (found.low, found.high) for name, found in found_estimates.items()},
        covariance=tuple(map(tuple, covariance.tolist())),
        **values,
    )
    notes += [left_out] if left_out else []
    notes += [say.runs_of_one_system()] * (len(per_system) == 1)
    notes += _limits(pilot)
    return replace(pilot, notes=tuple(map(str, notes))), notes


def _choose(results: Results, baseline: Any, candidate: Any) -> tuple[tuple[str, str], list[Finding]]:
    first, second = pairing.named_pair(results, baseline, candidate)
    others = [name for name in results.models if name not in (first, second)]
    if len(results.models) < 2:
        raise InputError(say.one_system(results.models[0]))
    if first is not None and second is not None:
        return (first, second), []
    if len(results.models) > 2:
        raise InputError(say.name_a_pair(results.models))
    if first is None and second is None:
        first = pairing.usual_baseline(others)
        second = next(name for name in others if name != first)
        return (first, second), [say.baseline_guessed(first)]
    return (first or others[0], second or others[0]), []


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


def _limits(pilot: Pilot) -> Iterator[Finding]:
    """What this pilot cannot tell, and how much more would help."""
    if pilot.sd_diff == 0:
        yield say.no_variance()
        return
    unit, count = ("clusters", pilot.clusters) if pilot.clusters < pilot.items else ("items", pilot.items)
    name = "discordance" if pilot.sd_diff is None else "sd_diff"
    power = 1 if pilot.sd_diff is None else 2
    value, low, high = (number**power for number in (getattr(pilot, name), *pilot.intervals[name]))
    if value == 0:
        yield say.nothing_discordant(high, 2 * FEW_DISCORDANT / high)
    elif high > 2.5 * low:
        wanted = max(count * (math.log(high / low) / 2 / math.log(1 + _CLOSE_ENOUGH)) ** 2, FEW_CLUSTERS)
        yield say.too_small(low / value, high / value, wanted, unit, _CLOSE_ENOUGH)
    if unit == "clusters" and pilot.icc is None:
        yield say.icc_unknown(FEW_CLUSTERS)
    elif unit == "clusters" and pilot.clusters < FEW_CLUSTERS:
        yield say.icc_rough(pilot.clusters, FEW_CLUSTERS)
    if pilot.icc is not None and pilot.icc < 0:
        yield say.icc_negative()
