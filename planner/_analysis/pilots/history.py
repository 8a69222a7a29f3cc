"""A pilot from the past results of three or more systems: what their comparable pairs have in common."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations
from operator import attrgetter
from statistics import median_low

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
from .pair_estimates import TAIL, Estimate, Pair, as_fields, pilot_of

# Systems further apart than this are not a pair that anyone would size an eval for.
CLOSE_PAIR, CLOSE_IN_SDS = 0.15, 0.5
_MOST_PAIRS, _FEWEST_PAIRS = 200, 3
# Few pairs cannot tell how pairs differ, so public benchmarks have this many votes on it. There the square
# root of each quantity has an SD of about this share of its mean.
_PUBLIC_VOTES, _PUBLIC_SPREAD = 3, 0.12
_ROUGH = ("prompt_sd", "judge_correlation")


def history_of(systems: list[System], held: str | None, graded: bool) -> tuple[Pilot, list[Finding]]:
    """With `held`, only the pairs that hold that system."""
    pilots, notes = comparable_pairs(systems, held, graded, partial(pilot_of, graded=graded))
    return pooled(pilots, len(systems), held), notes


def comparable_pairs(
    systems: list[System], held: str | None, graded: bool, measure: Callable[[System, System], Pilot | None]
) -> tuple[list[Pilot], list[Finding]]:
    pilots = [pilot for pair in _pairs(systems, held, graded) if (pilot := measure(*pair))]
    if not (varying := differing(pilots)):
        raise InputError(say.no_past_pairs(len(systems), any_share=bool(pilots)))
    close = [pilot for pilot in varying if _distance(pilot) <= 1 + 1e-9]
    found = close or sorted(varying, key=_distance)[:_FEWEST_PAIRS]
    notes = [say.no_close_pairs()] * (not close)
    return found, notes + [say.few_past_pairs(len(found))] * (_worth(found) < _FEWEST_PAIRS)


def differing(pilots: list[Pilot]) -> list[Pilot]:
    """A system that was run on a sliver of the set would add noise, and say little."""
    found = [pilot for pilot in pilots if _total(pilot) > 0]
    most = max((pilot.items for pilot in found), default=0)
    return [pilot for pilot in found if pilot.items >= most / 4]


def _worth(pilots: list[Pilot]) -> int:
    """Pairs share systems, so they are worth about as many as there are systems."""
    members = {name for pilot in pilots for name in (pilot.baseline, pilot.candidate)}
    return min(len(pilots), len(members) - 1)


def pooled(pilots: list[Pilot], systems: int, held: str | None) -> Pilot:
    typical = sorted(pilots, key=lambda pilot: pilot.items)[len(pilots) // 2]
    ranges = {
        name: _range(found, _worth(pilots), _shared_error(pilots) * (name in _SPREADS))
        for name, measure in _QUANTITIES.items()
        if (found := _of(pilots, measure)).size
    }
    if typical.sd_diff is None:
        ranges.setdefault("independence", (1.0, 1.0, 1.0))
    having = {name: [pilot for pilot in pilots if name in pilot.intervals] for name in MEASURES}
    return replace(
        typical,
        baseline=held or "",
        candidate="",
        observed_gap=float(np.median([abs(pilot.observed_gap) for pilot in pilots])),
        covariance=((0.0,) * 3,) * 3,
        systems=systems,
        pairs=len(pilots),
        ranges=ranges,
        prompts=median_low([each.prompts for each in having["prompt_sd"]] or [1]),
        judged_items=median_low([each.judged_items for each in having["judge_correlation"] or pilots]),
        **as_fields({name: _typical(name, some) for name, some in having.items() if some}),
    )


def _typical(name: str, pilots: list[Pilot]) -> Estimate:
    values = _of(pilots, attrgetter(name))
    low, high = np.quantile(values, [TAIL, 1 - TAIL])
    if name in _ROUGH:  # a few pairs may agree by chance
        ends = np.median([pilot.intervals[name] for pilot in pilots], axis=0)
        low, high = min(low, ends[0]), max(high, ends[1])
    # Variances are averaged, since many pairs' estimates of this one are cut off at 0.
    value = np.mean(values**2) ** 0.5 if name == "prompt_sd" else np.median(values)
    return Estimate(float(value), float(low), float(max(high, value)))


def _pairs(systems: list[System], held: str | None, graded: bool) -> Iterator[Pair]:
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
    return (pair for pair in shared if pairing.cluster_count(pair[0]) >= 2)


def _distance(pilot: Pilot) -> float:
    """1 at the limit of what is comparable."""
    return abs(pilot.observed_gap) / (CLOSE_PAIR if pilot.sd_diff is None else CLOSE_IN_SDS * pilot.sd_diff)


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
    "variance": _total,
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
