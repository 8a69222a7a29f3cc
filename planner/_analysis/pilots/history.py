"""A pilot from the past results of three or more systems: what their comparable pairs have in common."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from operator import attrgetter
from typing import Any

import numpy as np
from scipy import special

from ..._catalog.estimates import MEASURES
from ..._engine.elementwise import Floats
from ..._errors import InputError
from ..._inputs.pilot import Pilot
from ..._study.bounds import discordance_at
from ..._wording import pilots as say
from ..._wording.finding import Finding
from .. import pairing
from ..pairing import System
from .pair_estimates import pilot_of

# Systems further apart than this are not a pair that anyone would size an eval for.
CLOSE_PAIR, CLOSE_IN_SDS = 0.15, 0.5
_MOST_PAIRS, _FEWEST_PAIRS = 200, 3
# Few pairs cannot tell how pairs differ, so public benchmarks have this many votes on it. There the square
# root of each quantity has an SD of about this share of its mean.
_PUBLIC_VOTES, _PUBLIC_SPREAD = 3, 0.12


def history_of(systems: list[System], held: str | None, graded: bool) -> tuple[Pilot, list[Finding]]:
    """With `held`, only the pairs that hold that system."""
    pilots, notes = _comparable(_pairs(systems, held, graded))
    members = {name for pilot in pilots for name in (pilot.baseline, pilot.candidate)}
    values: dict[str, Any] = {}
    intervals = {}
    for name in MEASURES:
        if (found := _of(pilots, attrgetter(name))).size:
            values[name] = float(np.median(found))
            intervals[name] = float(np.quantile(found, 0.025)), float(np.quantile(found, 0.975))
    # Pairs share systems, so they are worth about as many as there are systems.
    count = min(len(pilots), len(members) - 1)
    typical = sorted(pilots, key=lambda pilot: pilot.items)[len(pilots) // 2]
    ranges = {
        name: _range(found, count, _shared_error(pilots) * (name in _SPREADS))
        for name, measure in _QUANTITIES.items()
        if (found := _of(pilots, measure)).size
    }
    if not graded:
        ranges.setdefault("independence", (1.0, 1.0, 1.0))
    notes += [say.few_past_pairs(len(pilots))] * (count < _FEWEST_PAIRS)
    history = Pilot(
        baseline=held or "",
        candidate="",
        items=typical.items,
        clusters=typical.clusters,
        runs=typical.runs,
        observed_gap=float(np.median([abs(pilot.observed_gap) for pilot in pilots])),
        intervals=intervals,
        covariance=((0.0,) * 3,) * 3,
        systems=len(systems),
        pairs=len(pilots),
        ranges=ranges,
        **values,
    )
    return replace(history, notes=tuple(map(str, notes))), notes


def _pairs(systems: list[System], held: str | None, graded: bool) -> list[Pilot]:
    """The held system is the baseline, and otherwise the lower one. Very many are thinned, far ones first."""
    means = {system.name: float(system.mean.mean()) for system in systems}
    ordered = sorted(systems, key=lambda system: (system.name != held, means[system.name], system.name))
    pairs = [pair for pair in combinations(ordered, 2) if held in (None, pair[0].name)]
    pairs.sort(key=lambda pair: abs(means[pair[1].name] - means[pair[0].name]))
    if not graded:
        close = sum(abs(means[second.name] - means[first.name]) <= CLOSE_PAIR for first, second in pairs)
        pairs = pairs[: max(close, _MOST_PAIRS)]
    kept = np.unique(np.linspace(0, len(pairs) - 1, min(len(pairs), _MOST_PAIRS)).round().astype(int))
    shared = (pairing.shared_items(*pairs[index])[:2] for index in kept)
    pilots = [
        pilot_of(first, second, graded) for first, second in shared if pairing.cluster_count(first) >= 2
    ]
    if not (differing := [pilot for pilot in pilots if _total(pilot) > 0]):
        raise InputError(say.no_past_pairs(len(systems), any_share=bool(pilots)))
    # A system that was run on a sliver of the set would add noise, and say little.
    most = max(pilot.items for pilot in differing)
    return [pilot for pilot in differing if pilot.items >= most / 4]


def _distance(pilot: Pilot) -> float:
    """1 at the limit of what is comparable."""
    return abs(pilot.observed_gap) / (CLOSE_PAIR if pilot.sd_diff is None else CLOSE_IN_SDS * pilot.sd_diff)


def _comparable(pilots: list[Pilot]) -> tuple[list[Pilot], list[Finding]]:
    if close := [pilot for pilot in pilots if _distance(pilot) <= 1 + 1e-9]:
        return close, []
    return sorted(pilots, key=_distance)[:_FEWEST_PAIRS], [say.no_close_pairs()]


def _total(pilot: Pilot) -> float:
    """The variance of a difference."""
    return (pilot.discordance or 0.0) - pilot.observed_gap**2 if pilot.sd_diff is None else pilot.sd_diff**2


def _excess(pilot: Pilot) -> float | None:
    return None if pilot.discordance is None else pilot.discordance - abs(pilot.observed_gap)


def _independence(pilot: Pilot) -> float | None:
    if (excess := _excess(pilot)) is None:
        return None
    room = discordance_at(1, pilot.accuracy, pilot.observed_gap) - abs(pilot.observed_gap)
    return excess / room if room > 1e-9 else None


def _run_share(pilot: Pilot) -> float | None:
    run = pilot.flip_rate if pilot.run_sd is None else 2 * pilot.run_sd**2
    return None if run is None else min(run / _total(pilot), 1.0)


_SPREADS: dict[str, Callable[[Pilot], float | None]] = {
    "excess": _excess,
    "independence": _independence,
    "variance": lambda pilot: None if pilot.sd_diff is None else _total(pilot),
}
_QUANTITIES = _SPREADS | {"icc": lambda pilot: pilot.icc, "run_share": _run_share}


def _of(pilots: list[Pilot], measure: Callable[[Pilot], float | None]) -> Floats:
    return np.array([value for pilot in pilots if (value := measure(pilot)) is not None], float)


def _shared_error(pilots: list[Pilot]) -> float:
    """The relative error, in an SD, that comes of having these items and not others.

    Pairs share about half of it, so that half does not show in how they differ.
    """
    errors = [pilot.covariance[0][0] ** 0.5 / (pilot.discordance or _total(pilot)) / 2 for pilot in pilots]
    return float(np.median(errors) / 2**0.5)


def _range(values: Floats, count: int, shared_error: float) -> tuple[float, float, float]:
    """Where a new pair's value falls: Student's prediction interval, in the square root."""
    roots = np.sqrt(np.maximum(values, 0.0))
    centre, freedom = float(roots.mean()), count - 1 + _PUBLIC_VOTES
    own = (count - 1) * roots.var(ddof=1) if roots.size > 1 else 0.0
    variance = (own + _PUBLIC_VOTES * (_PUBLIC_SPREAD * centre) ** 2) / freedom
    reach = special.stdtrit(freedom, 0.9) * (variance * (1 + 1 / count) + (shared_error * centre) ** 2) ** 0.5
    return float(max(centre - reach, 0.0) ** 2), centre**2, float((centre + reach) ** 2)
