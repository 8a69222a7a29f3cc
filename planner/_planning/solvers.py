"""Each question solved for its unknown, for one request or a table of them. NaN marks no answer."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from .._engine.elementwise import Real, maximum, round_up
from .._engine.model import signal_kept, standard_error
from .._engine.power import ENUMERATED_TESTS, power, rough_growth
from .._engine.sawtooth import smallest_staying
from .._engine.search import smallest_real, smallest_whole
from .._inputs.bounds import gap_range
from .._inputs.catalog import MAX_ITEMS, MAX_RUNS
from .._inputs.request import Request
from .evaluate import population_of, power_of, rule_of, score_interval


class Ladder(NamedTuple):
    """The designs that a question searches, from `low` to `high`, each more telling than the last."""

    rung: Callable[[Real], Request]
    low: Real
    high: Real


def ladder_of(request: Request) -> Ladder:
    if request.question == "runs":
        return Ladder(lambda runs: request.but(runs=runs), 1, MAX_RUNS)
    if request.items is not None:
        return Ladder(lambda clusters: request.but(clusters=clusters), 2, request.items)
    if request.clusters is not None:
        return Ladder(
            lambda size: request.but(items=request.clusters * size), 1, MAX_ITEMS // request.clusters
        )
    size = 1 if request.cluster_size is None else request.cluster_size
    return Ladder(
        lambda count: request.but(clusters=count, items=round_up(count * size)), 2, MAX_ITEMS // size
    )


def unknown_of(request: Request) -> Real:
    """The gap, or the rung of the ladder, that answers the question."""
    if request.question == "gap":
        return _smallest_gap(request)
    ladder = ladder_of(request)
    if request.question == "interval":
        return smallest_whole(
            lambda step: score_interval(ladder.rung(step)).half_width <= request.half_width,
            _everywhere(request, ladder.low),
            ladder.low,
            ladder.high,
        )
    if request.test in ENUMERATED_TESTS:
        if (size := request.size) is None:
            return _enumerated_items(request)
        # Each cell has teeth of its own, and its scan is already an array of sizes.
        return np.array([_enumerated_items(request.cells(index)) for index in range(size)], float)
    return smallest_rung(request, ladder)


def smallest_rung(request: Request, ladder: Ladder) -> Real:
    rule, target = rule_of(request), request.target_power
    first = ladder.rung(ladder.low)
    population = population_of(first)

    def reaches(step: Real) -> Real:
        trial = ladder.rung(step)
        # A pilot's caution depends on the design; nothing else about the systems does.
        return (
            power(population if request.pilot is None else population_of(trial), trial.design, rule) >= target
        )

    guess = ladder.low
    if request.items is None and request.clusters is None:
        guess = guess * rough_growth(population, first.design, rule, target) + 1
    return smallest_whole(reaches, _everywhere(request, guess), ladder.low, ladder.high)


def with_unknown(request: Request, value: Real) -> Request:
    return request.but(gap=value) if request.question == "gap" else ladder_of(request).rung(value)


def has_unknown(request: Request) -> bool:
    return request.question != "power" and not (request.question == "interval" and request.half_width is None)


def _everywhere(request: Request, value: Real) -> Real:
    return value if (size := request.size) is None else np.broadcast_to(value, size).astype(float)


def _enumerated_items(request: Request) -> float:
    population = population_of(request)
    return smallest_staying(population, request.paired, rule_of(request), request.target_power, MAX_ITEMS)


def _smallest_gap(request: Request) -> Real:
    low, high = gap_range(request)
    high = maximum(low, high)
    error = standard_error(population_of(request.but(gap=low)), request.design)
    level = 0.5 if request.goal == "best" else rule_of(request).level
    z = maximum(special.ndtri(request.target_power) - special.ndtri(level), 0.5)
    guess = z * error / signal_kept(request.label_error, request.grader_error)
    guess = guess if request.graded else maximum(guess, 1 / request.items)
    return smallest_real(
        lambda gap: power_of(request.but(gap=gap)),
        request.target_power,
        _everywhere(request, guess),
        low,
        high,
    )
