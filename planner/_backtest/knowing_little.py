"""Plans made as users make them, without the true inputs, and held against each real pair's own."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from .._analysis import pairing
from .._analysis.pairing import System
from .._analysis.pilots.history import CLOSE_PAIR, history_of
from .._analysis.pilots.pair_estimates import pilot_of
from .._errors import InputError, Unreachable
from .._inputs.pilot import Pilot
from .._planning.asking import answered
from .._study.evaluate import power_of
from .._study.guide import USUAL, Guide
from .benchmarks import FEWEST_ITEMS, Benchmark

SMALLEST_GAP, LOW_POWER, PILOT_ITEMS, CLUSTER_SIZE, RUNS = 0.02, 0.7, 50, 10, 5
_PILOTS_PER_PAIR = 10
WAYS = {
    "assumed": "Gap and accuracy, the rest assumed",
    "runs": f"The same, with {RUNS} runs",
    "clusters": f"The same, in clusters of {CLUSTER_SIZE}",
    "pilot": f"A pilot of {PILOT_ITEMS} items",
    "history": "The history of the other systems",
}


class ClosePair(NamedTuple):
    benchmark: Benchmark
    lower: System
    higher: System
    truth: Pilot


class Trial(NamedTuple):
    way: str
    power: float  # the real one
    size: float  # over the size that is truly needed


class Record(NamedTuple):
    inputs: str
    plans: int
    mean_power: float
    under_70: float
    large_enough: float
    median_size: float
    size_90th: float


def close_pairs(benchmark: Benchmark, most: int, rng: Generator) -> list[ClosePair]:
    found = []
    for pair in combinations([] if benchmark.pairs[0].graded else benchmark.systems, 2):
        shared = pairing.shared_items(*pair)[:2]
        if shared[0].item.size >= FEWEST_ITEMS and pairing.cluster_count(shared[0]) >= 2:
            lower, higher = sorted(shared, key=lambda system: system.mean.mean())
            if SMALLEST_GAP <= higher.mean.mean() - lower.mean.mean() <= CLOSE_PAIR:
                found.append((lower, higher))
    chosen = (found[index] for index in rng.permutation(len(found))[:most])
    return [ClosePair(benchmark, lower, higher, pilot_of(lower, higher, False)) for lower, higher in chosen]


def held_against(
    pair: ClosePair, known: Mapping[str, Any], design: Mapping[str, Any], guide: Guide
) -> tuple[float, float]:
    """The real power and the relative size of the plan that is made from what is `known`."""
    truth = pair.truth
    # Each item's pass share is taken as its true rate. These are only preferred, so they are always feasible.
    real = Guide(
        pinned={name: max(getattr(truth, name) or 0.0, 0.0) for name in ("discordance", "flip_rate", "icc")}
    )
    aim = {"gap": truth.observed_gap, **design}
    plan, need = answered("items", aim | dict(known), guide), answered("items", aim, real)
    return float(
        power_of(need.but(items=plan.items, clusters=plan.clusters))
    ), plan.design.items / need.design.items


def drawn_pilot(pair: ClosePair, rng: Generator) -> Pilot:
    rows, items = rng.integers(pair.lower.item.size, size=PILOT_ITEMS), np.arange(PILOT_ITEMS)
    once = np.ones(PILOT_ITEMS)
    lower, higher = (
        System(
            each.name, items, items, once, (rng.random(PILOT_ITEMS) < each.mean[rows]).astype(float), 0 * once
        )
        for each in (pair.lower, pair.higher)
    )
    return pilot_of(lower, higher, graded=False)


def trials_of(
    pair: ClosePair, told: Mapping[str, Any], rng: Generator, guide: Guide = USUAL
) -> Iterator[Trial]:
    """`told` may hold `pair` and `cluster_kind`."""
    truth, known = pair.truth, {"accuracy": pair.truth.accuracy, **told}
    others = [each for each in pair.benchmark.systems if each.name not in (pair.lower.name, pair.higher.name)]
    alone = {"cluster_size": 1}
    plans: list[tuple[str, Callable[[], Mapping[str, Any]], Mapping[str, Any]]] = [
        ("assumed", lambda: known, {})
    ]
    plans += [("runs", lambda: known, {"runs": RUNS})] * (truth.flip_rate is not None)
    plans += [("clusters", lambda: known, {"cluster_size": CLUSTER_SIZE})] * (truth.icc is not None)
    plans += [("pilot", lambda: {"pilot": drawn_pilot(pair, rng)}, {})] * _PILOTS_PER_PAIR
    plans += [("history", lambda: {"pilot": history_of(others, None, False)[0]}, alone)] * (len(others) > 2)
    for way, inputs, design in plans:
        with suppress(InputError, Unreachable):  # then the user gets no plan, and so no wrong one
            yield Trial(way, *held_against(pair, inputs(), design, guide))


def records_of(trials: list[Trial]) -> Iterator[Record]:
    for way, name in WAYS.items():
        if found := [trial[1:] for trial in trials if trial.way == way]:
            power, size = np.array(found).T
            shares = (
                power.mean(),
                (power < LOW_POWER).mean(),
                (size >= 1).mean(),
                *np.quantile(size, [0.5, 0.9]),
            )
            yield Record(name, power.size, *map(float, shares))
