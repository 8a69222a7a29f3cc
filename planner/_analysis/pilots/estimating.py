"""Planning inputs estimated from a pilot's results."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..._catalog.thresholds import (
    ENOUGH_PROMPTS,
    FEW_CLUSTERS,
    FEW_DISCORDANT,
    NEXT_TO_NOTHING,
    PILOT_PRECISION,
)
from ..._errors import InputError
from ..._inputs.pilot import Pilot
from ..._reading import Results, judge_scores_of, prompt_scores_of, votes_of, warnings_of
from ..._wording import pilots as say
from ..._wording.finding import Finding
from .. import pairing
from .gauge import PairGauge
from .history import comparable_pairs, differing, pooled
from .pair_estimates import FEWEST_CLUSTERS, FEWEST_ITEMS
from .strata import with_strata


def estimate(
    results: Results, baseline: str | None = None, candidate: str | None = None, *, measure: str = "mean"
) -> Pilot:
    """Estimate the planning inputs from results. Pass the answer to any question as `pilot=`.

    With just two systems their names may be left out: the first is then the baseline. With more, and no pair
    named, it uses all their comparable pairs; with only one named, the pairs that hold it.

    `measure` is "mean", "f1", "macro-f1", "auc", "pass@K" or "pass^K"; "f1:spam" names the positive class.
    """
    return estimate_with_notes(results, baseline, candidate, measure)[0]


def estimate_with_notes(
    results: Results, baseline: str | None, candidate: str | None, measure: str | None = None
) -> tuple[Pilot, list[Finding]]:
    """The pilot holds its notes as text, as a plan file does. A face words these in its own way."""
    if votes_of(pairing.require_results(results)) is not None:
        raise InputError(say.of_votes())
    named = pairing.named_pair(results, baseline, candidate)
    if len(results.models) > 2 and None in named:
        pilot, own = _of_history(PairGauge(results, measure, results.models), named[0] or named[1])
    else:
        names, guesses = _choose(results, *named)
        pilot, own = _of_pair(PairGauge(results, measure, names))
        own = guesses + own
    notes = [*warnings_of(results), *own, *_about_extras(pilot, results)]
    return replace(pilot, notes=tuple(map(str, notes))), notes


def _of_pair(gauge: PairGauge) -> tuple[Pilot, list[Finding]]:
    first, second, left_out = pairing.shared_items(*gauge.systems)
    if pairing.cluster_count(first) < 2:
        raise InputError(say.too_little_shared(first.name, second.name, first.item.size))
    if (pilot := gauge.pilot(first, second)) is None:
        raise InputError(say.no_shared_prompt(first.name, second.name))
    notes = gauge.notes + ([left_out] if left_out else [])
    pilot = with_strata(pilot, gauge, [(first, second)], lambda pilots: pilots[0])
    notes += [say.runs_of_one_system()] * ((first.runs.max() > 1) != (second.runs.max() > 1)).item()
    return pilot, [*notes, *_limits(pilot)]


def _of_history(gauge: PairGauge, held: str | None) -> tuple[Pilot, list[Finding]]:
    pilots, notes = comparable_pairs(gauge.systems, held, gauge.graded, gauge.pilot)
    systems = {system.name: system for system in gauge.systems}
    pairs = (pairing.shared_items(systems[each.baseline], systems[each.candidate])[:2] for each in pilots)

    def pool(some: list[Pilot]) -> Pilot | None:
        return pooled(found, len(systems), held) if (found := differing(some)) else None

    return with_strata(pooled(pilots, len(systems), held), gauge, pairs, pool), gauge.notes + notes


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
        wanted = max(count * (math.log(high / low) / 2 / math.log(1 + PILOT_PRECISION)) ** 2, FEW_CLUSTERS)
        yield say.too_small(low / value, high / value, wanted, unit, PILOT_PRECISION)
    if unit == "clusters" and pilot.icc is None:
        yield say.icc_unknown(FEW_CLUSTERS)
    elif unit == "clusters" and pilot.clusters < FEW_CLUSTERS:
        yield say.icc_rough(pilot.clusters, FEW_CLUSTERS)
    if pilot.icc is not None and pilot.icc < 0:
        yield say.icc_negative()


def _about_extras(pilot: Pilot, results: Results) -> Iterator[Finding]:
    if small := [name for name in pilot.stratum_items if name not in pilot.strata]:
        yield say.strata_not_measured(small, FEWEST_ITEMS, FEWEST_CLUSTERS if results.clustered else None)
    if (by_prompt := prompt_scores_of(results)) is not None:
        used = (
            by_prompt
            if pilot.is_history
            else by_prompt[by_prompt["model"].isin([pilot.baseline, pilot.candidate])]
        )
        systems, items, prompts = (used[key].nunique() for key in ("model", "item", "prompt"))
        if len(used) < systems * items * prompts:
            yield say.prompts_not_crossed(pilot.prompts, prompts, pilot.items, items)
        if pilot.prompt_sd is None:
            yield say.one_prompt()
        elif pilot.prompts < ENOUGH_PROMPTS:
            most = pilot.intervals["prompt_sd"][1]
            yield say.few_prompts(pilot.prompts, most, not say.is_in_points(pilot), ENOUGH_PROMPTS)
    if pilot.judge_correlation is not None:
        saved, most = (
            max(each, 0.0) ** 2 for each in (pilot.judge_correlation, pilot.intervals["judge_correlation"][1])
        )
        yield (
            say.judge_saves(saved)
            if saved >= NEXT_TO_NOTHING
            else say.judge_saves_little(saved, most, most > 2.5 * NEXT_TO_NOTHING)
        )
    elif judge_scores_of(results) is not None:
        yield say.judge_unknown(FEWEST_ITEMS)
