"""Designs planned on real pairs, chosen at random before any of them is simulated."""

from collections.abc import Iterator
from typing import NamedTuple

from numpy.random import Generator

from .._catalog.thresholds import FEW_CLUSTERS
from .._engine.drawing import cluster_sizes
from .._engine.elementwise import Ints
from .._errors import InputError, Unreachable
from .._planning.plan import Plan, ask
from .benchmarks import Benchmark
from .population import RealPair

MOST_ITEMS = 5000  # keeps a case to seconds; larger designs are the easy ones to predict
_TARGETS = (0.5, 0.65, 0.8, 0.8, 0.8, 0.8, 0.9, 0.95)
_COUNTS = (1, 2, 3, 5, 10)  # of runs, and of items in a cluster
_TRIES_PER_CASE = 200


class Group(NamedTuple):
    name: str
    graded: bool = False
    plain: bool = False
    cvs: tuple[float, ...] = (0.0,)
    clusters: range = range(FEW_CLUSTERS, MOST_ITEMS + 1)


GROUPS = (
    Group("Pass/fail, with runs or clusters"),
    Group("Pass/fail, one run, no clusters", plain=True),
    Group("Graded scores", graded=True),
    Group("Unequal clusters", cvs=(0.5, 1.0)),
    Group(f"Under {FEW_CLUSTERS} clusters", clusters=range(5, FEW_CLUSTERS)),
)


class Case(NamedTuple):
    group: Group
    benchmark: str
    pair: RealPair
    plan: Plan
    sizes: Ints


def choose_cases(group: Group, benchmarks: list[Benchmark], wanted: int, rng: Generator) -> Iterator[Case]:
    """Up to `wanted` different cases, taking the benchmarks in turn."""
    suitable = [benchmark for benchmark in benchmarks if benchmark.pairs[0].graded == group.graded]
    seen = set()
    for attempt in range(wanted * _TRIES_PER_CASE if suitable else 0):
        benchmark = suitable[attempt % len(suitable)]
        pair = benchmark.pairs[rng.integers(len(benchmark.pairs))]
        size = int(rng.choice(_COUNTS)) if pair.clustered and not group.plain else 1
        runs = int(rng.choice(_COUNTS)) if pair.run > 0 and not group.plain else 1
        design = {
            "cluster_size": size,
            "runs": runs,
            "cluster_cv": float(rng.choice(group.cvs)),
            "target_power": float(rng.choice(_TARGETS)),
        }
        key = benchmark.name, pair.names, *design.values()
        too_plain = size == 1 and (
            design["cluster_cv"] > 0 or (runs == 1 and not (group.plain or group.graded))
        )
        if key in seen or too_plain:
            continue
        seen.add(key)
        if (case := _planned(group, benchmark.name, pair, design)) is not None:
            yield case
            if (wanted := wanted - 1) == 0:
                return


def _planned(group: Group, benchmark: str, pair: RealPair, design: dict[str, float]) -> Case | None:
    try:
        plan = ask("items", pair.inputs() | design)
    except (InputError, Unreachable):
        return None
    if not isinstance(plan, Plan) or plan.clusters not in group.clusters or plan.items > MOST_ITEMS:
        return None
    return Case(group, benchmark, pair, plan, cluster_sizes(plan.items, plan.clusters, plan.cluster_cv))
