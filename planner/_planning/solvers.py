"""Each question solved for its unknown, for one study or a table of them. NaN marks no answer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .._catalog.declaration import MAX_ITEMS, MAX_PROMPTS, MAX_RUNS
from .._engine.elementwise import Real, anywhere, maximum, minimum, round_up, where
from .._engine.estimators import PassFail
from .._engine.model import NO_VARIANCE, signal_kept
from .._engine.power.sawtooth import EnumeratedTest
from .._engine.search import smallest_real, smallest_whole
from .._study.allocation import fewest_clusters, floors_of
from .._study.batches import fixed_target
from .._study.bounds import gap_range
from .._study.evaluate import estimator_of, power_of, suffices
from .._study.narrowing import each_alone, narrowed
from .._study.populations import population_of
from .._study.schemes import has_repeats
from .._study.study import Study

_ROUNDING = 1e-12  # of power: asked back, the same sums may be rounded another way


class Ladder(NamedTuple):
    """The designs that a question searches, from `low` to `high`, each more telling than the last."""

    rung: Callable[[Real], Study]
    low: Real
    high: Real


def ladder_of(study: Study) -> Ladder:
    if study.question == "runs":
        return Ladder(lambda runs: study.but(runs=runs), 1, MAX_RUNS)
    if study.question == "prompts":
        return Ladder(lambda prompts: study.but(prompts=prompts), 1, MAX_PROMPTS)
    most_items = MAX_ITEMS if study.judged is None else study.judged
    if study.items is not None:
        return Ladder(lambda clusters: study.but(clusters=clusters), fewest_clusters(study), study.items)
    if (clusters := study.clusters) is not None:
        return Ladder(lambda size: study.but(items=clusters * size), 1, most_items // clusters)
    size = 1 if study.cluster_size is None else study.cluster_size
    fewest, most = fewest_clusters(study), most_items // size
    return Ladder(lambda count: study.resized(round_up(count * size), count), fewest, most)


def unknown_of(study: Study) -> Real:
    """The gap, or the rung of the ladder, that answers the question."""
    if study.question == "gap":
        return _smallest_gap(study)
    ladder = ladder_of(study)
    # At one end of some ladders the runs or the clusters vanish, and with them the reason for the t test.
    if study.question == "prompts":
        one = each_alone(suffices, ladder.rung(1)).reshape(() if study.cell_count is None else -1)
        return where(one[()] > 0, 1, smallest_rung(study, ladder._replace(low=2)))
    if study.question == "runs" or study.clusters is not None:
        repeats = anywhere(has_repeats(study))
        first = narrowed(ladder.rung(1), study.clustered and study.question == "runs", repeats)
        return where(_everywhere(study, suffices(first)), 1, smallest_rung(study, ladder._replace(low=2)))
    if (items := study.items) is not None:
        found = smallest_rung(study, ladder._replace(high=maximum(items - 1, ladder.low)))
        last = narrowed(ladder.rung(items), False, study.repeats)
        return where(found < items, found, where(suffices(last), items, np.nan))
    if study.decision.enumerates and not study.of_one_score:
        if (size := study.cell_count) is None:
            return _enumerated_items(study)
        # Each cell has teeth of its own, and its scan is already an array of sizes.
        return np.array([_enumerated_items(study.cells(index)) for index in range(size)], float)
    return smallest_rung(study, ladder)


def smallest_rung(study: Study, ladder: Ladder) -> Real:
    if study.of_one_score:
        start = _everywhere(study, ladder.low)
        return smallest_whole(lambda step: suffices(ladder.rung(step)), start, ladder.low, ladder.high)
    if study.scheme != "plain":
        return _smallest_layered(study, ladder)
    estimator, decision, target = study.estimator, study.decision, fixed_target(study)
    first = ladder.rung(ladder.low)
    population = population_of(first)

    def reaches(step: Real) -> Real:
        trial = ladder.rung(step)
        # A pilot's caution depends on the design; nothing else about the systems does.
        systems = population if study.pilot is None else population_of(trial)
        return estimator.power(systems, trial.design, decision) >= target

    guess, growth = ladder.low, estimator.rough_growth(population, first.design, decision, target)
    if study.items is None and study.clusters is None:
        guess = guess * growth + 1
    elif study.question == "runs":
        parts = estimator.variance_parts(population, first.design)
        total = sum(parts.values())
        room = total / maximum(growth, 1e-12) - total + parts["runs"]
        guess = guess * parts["runs"] / maximum(room, NO_VARIANCE)
    return smallest_whole(reaches, _everywhere(study, guess), ladder.low, ladder.high)


def _smallest_layered(study: Study, ladder: Ladder) -> Real:
    guess = _everywhere(study, ladder.low)
    if study.items is None and study.clusters is None:
        # The variance does not fall in step with the size, so the guess is made twice.
        for _ in range(2):
            trial = ladder.rung(round_up(minimum(maximum(guess, ladder.low), ladder.high)))
            parts = population_of(trial), trial.design, trial.decision, study.target_power
            guess = trial.design.clusters * estimator_of(trial).rough_growth(*parts)
        if study.stratum_gap is not None:
            guess = maximum(guess, floors_of(trial).sum(axis=-1) - 1)
    # The guess for prompts is the roughest, since only part of their variance falls with the size.
    stride = max(int(np.median(guess)) // 4, 1) if study.scheme == "prompts" else 1
    return smallest_whole(
        lambda step: suffices(ladder.rung(step)), guess + 1, ladder.low, ladder.high, stride
    )


def with_unknown(study: Study, value: Real) -> Study:
    return study.but(gap=value) if study.question == "gap" else ladder_of(study).rung(value)


def has_unknown(study: Study) -> bool:
    return study.question != "power" and (study.seeks_size or not study.of_one_score)


def _everywhere(study: Study, value: Real) -> Real:
    return value if (size := study.cell_count) is None else np.broadcast_to(value, size).astype(float)


def enumerated_test(study: Study) -> EnumeratedTest:
    assert isinstance(study.estimator, PassFail)
    return study.estimator.enumerated(study.decision)


def _enumerated_items(study: Study) -> float:
    assert isinstance(study.estimator, PassFail)
    most = MAX_ITEMS if study.judged is None else study.judged
    found = study.estimator.items_by_counts(population_of(study), study.decision, fixed_target(study), most)
    least = fewest_clusters(study) if study.stratum_gap is None else floors_of(ladder_of(study).rung(2)).sum()
    return float(max(found, least)) if least <= most else np.nan  # NaN stays NaN


def _smallest_gap(study: Study) -> Real:
    low, high = gap_range(study)
    high = maximum(low, high)
    least = study.but(gap=low * study.better)
    error = estimator_of(least).standard_error(population_of(least), study.design)
    z = maximum(study.decision.errors_needed(study.target_power), 0.5)
    guess = z * error / signal_kept(study.label_error, study.grader_error)
    guess = guess if study.graded else maximum(guess, 1 / study.design.items)
    return study.better * smallest_real(
        lambda size: power_of(study.but(gap=size * study.better)),
        study.target_power + _ROUNDING,
        _everywhere(study, guess),
        low,
        high,
    )
