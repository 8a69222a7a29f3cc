"""Planning inputs estimated from a pilot's results."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..._errors import InputError
from ..._inputs.pilot import Pilot
from ..._planning.notes import FEW_CLUSTERS, FEW_DISCORDANT
from ..._reading import Results, warnings_of
from ..._wording import pilots as say
from ..._wording.finding import Finding
from .. import pairing
from .history import history_of
from .pair_estimates import pilot_of

_CLOSE_ENOUGH = 0.3  # the relative error on a size that a pilot should aim for


def estimate(results: Results, baseline: str | None = None, candidate: str | None = None) -> Pilot:
    """Estimate the planning inputs from results. Pass the answer to any question as `pilot=`.

    With just two systems their names may be left out: the first is then the baseline. With more, and no pair
    named, it uses all their comparable pairs; with only one named, the pairs that hold it.
    """
    return estimate_with_notes(results, baseline, candidate)[0]


def estimate_with_notes(
    results: Results, baseline: str | None, candidate: str | None
) -> tuple[Pilot, list[Finding]]:
    """The pilot holds its notes as text, as a plan file does. A face words these in its own way."""
    pilot, own = _estimated(pairing.require_results(results), baseline, candidate)
    notes = [*warnings_of(results), *own]
    return replace(pilot, notes=tuple(map(str, notes))), notes


def _estimated(results: Results, baseline: str | None, candidate: str | None) -> tuple[Pilot, list[Finding]]:
    named = pairing.named_pair(results, baseline, candidate)
    if len(results.models) > 2 and None in named:
        return history_of(pairing.systems_of(results, results.models), named[0] or named[1], results.graded)
    names, notes = _choose(results, *named)
    first, second, left_out = pairing.shared_items(*pairing.systems_of(results, names))
    if pairing.cluster_count(first) < 2:
        raise InputError(say.too_little_shared(*names, first.item.size))
    pilot = pilot_of(first, second, results.graded)
    notes += [left_out] if left_out else []
    notes += [say.runs_of_one_system()] * ((first.runs.max() > 1) != (second.runs.max() > 1)).item()
    return pilot, [*notes, *_limits(pilot)]


def _choose(results: Results, first: str | None, second: str | None) -> tuple[tuple[str, str], list[Finding]]:
    others = [name for name in results.models if name not in (first, second)]
    if len(results.models) < 2:
        raise InputError(say.one_system(results.models[0]))
    if first is None and second is None:
        first = pairing.usual_baseline(others)
        second = next(name for name in others if name != first)
        return (first, second), [say.baseline_guessed(first)]
    return (first or others[0], second or others[0]), []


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
