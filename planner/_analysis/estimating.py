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
from .._reading import Results
from .._wording.numbers import counted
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
    names, notes = _choose(pairing.require_results(results), baseline, candidate)
    first, second, left_out = pairing.shared_items(*(pairing.system_of(results, name) for name in names))
    items, clusters = first.item.size, pairing.cluster_count(first)
    if clusters < 2:
        found = counted(items, "item") + (" in one cluster" if items > 1 else "")
        raise InputError(
            f"{names[0]} and {names[1]} share {found}, "
            "and a pilot needs at least 2 items or clusters that both "
            "answered. Check that the item ids match, or name their column with --item-column."
        )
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
    notes += [left_out] * bool(left_out)
    notes += ["Only one system has repeated runs, so its run noise stands for both."] * (len(per_system) == 1)
    return replace(pilot, notes=(*notes, *_limits(pilot)))


def _choose(results: Results, baseline: Any, candidate: Any) -> tuple[tuple[str, str], list[str]]:
    first, second = pairing.named_pair(results, baseline, candidate)
    others = [name for name in results.models if name not in (first, second)]
    if len(results.models) < 2:
        raise InputError(
            f"The results hold one system, {pairing.names_of(results)}, "
            "and a pilot compares two. Add the other's "
            "results; or if a column tells them apart, name it with --model-column."
        )
    if first is not None and second is not None:
        return (first, second), []
    if len(results.models) > 2:
        raise InputError(
            f"The results hold {len(results.models)} systems: {pairing.names_of(results)}. "
            "Name two with --baseline and --candidate (baseline= and candidate= in Python)."
        )
    if first is None and second is None:
        first = pairing.usual_baseline(others)
        second = next(name for name in others if name != first)
        return (first, second), [
            f"{first} was taken as the baseline. To swap them, name the other with --baseline."
        ]
    return (first or others[0], second or others[0]), []


def _critical(estimate: Floats) -> float:
    return float(-special.stdtrit(estimate.size - 2, _TAIL))


def _share(share: Floats, outcomes: float) -> _Estimate:
    value = min(max(float(share[0]), 0.0), 1.0)
    return _Estimate(value, *share_interval(value, parts.error_of(share), share.size - 1, outcomes, _TAIL))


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


def _limits(pilot: Pilot) -> Iterator[str]:
    """What this pilot cannot tell, and how much more would help."""
    if pilot.sd_diff == 0:
        yield (
            "The systems differ by the same amount on every item, "
            "so the pilot gives no variance to plan from."
        )
        return
    unit, count = ("clusters", pilot.clusters) if pilot.clusters < pilot.items else ("items", pilot.items)
    name = "discordance" if pilot.sd_diff is None else "sd_diff"
    power = 1 if pilot.sd_diff is None else 2
    value, low, high = (number**power for number in (getattr(pilot, name), *pilot.intervals[name]))
    if value == 0:
        yield (
            "The pilot is too small to tell: no item was discordant, "
            f"but the discordance could be up to {high:.1%}. "
            f"About {_rounded(10 / high * 2)} items should turn up enough; "
            "and check that these are two different systems."
        )
    elif high > 2.5 * low:
        wanted = count * (math.log(high / low) / 2 / math.log(1 + _CLOSE_ENOUGH)) ** 2
        wanted = max(wanted, 20)
        yield (
            "The pilot is too small to tell closely: "
            f"the items needed could be {low / value:.2g} to {high / value:.2g} "
            "times what its estimates suggest. "
            f"A pilot of about {_rounded(wanted)} {unit} would narrow that to about "
            f"{_CLOSE_ENOUGH:.0%} either way."
        )
    if unit == "clusters" and pilot.icc is None:
        yield (
            "The ICC cannot be told from this pilot, so plans assume one. "
            "About 20 clusters of 2 or more items would tell."
        )
    elif unit == "clusters" and pilot.clusters < 20:
        yield f"With {pilot.clusters} clusters the ICC is only a rough guess. About 20 or more would help."
    if pilot.icc is not None and pilot.icc < 0:
        yield "The ICC estimate is negative, which is noise: plans use no less than 0."


def _rounded(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"
