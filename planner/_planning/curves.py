"""The numbers behind the charts. Each curve uses one test throughout."""

from typing import NamedTuple

import numpy as np

from .._engine.elementwise import Floats
from .._engine.model import variance_parts
from .._inputs.bounds import gap_range
from .._inputs.building import build
from .._inputs.catalog import MAX_ITEMS
from .._inputs.request import FAVOURABLE, MARGIN_GOALS, UNFAVOURABLE, Request
from .answers import Interval, Plan
from .axes import Axis
from .buying import plain_mixes
from .evaluate import cost_of, population_of, power_of, score_interval
from .grid import compute_grid
from .solvers import ladder_of
from .study import follow_up, inputs_for


class Curve(NamedTuple):
    axis: str  # items, runs, clusters or gap
    x: Floats
    y: Floats  # power; for an Interval, the half-width
    low: Floats  # with what is assumed at the ends of its usual range; equal to y if nothing is
    high: Floats
    here: tuple[float, float]


def _steps(centre: float, other: float, low: float, high: float, count: int) -> Floats:
    """Whole numbers on a log scale, around both `centre` and `other`."""
    start, end = max(low, min(centre, other) / 8), min(high, max(centre, other, 3) * 4)
    return np.unique(np.append(np.round(np.geomspace(start, end, count)), centre))


def _growing(request: Request) -> Request:
    """The same systems and mix, with the number of clusters (or of independent items) left open."""
    return request.but(
        cluster_size=request.items / request.clusters, items=None, clusters=None, question="items"
    )


def curve_of(answer: Plan | Interval) -> Curve:
    """Power along the quantity that the question is about; for an Interval, its half-width by items."""
    request, count = answer._request, 60 if answer.items < 100_000 else 20
    axis = request.question if request.question in ("runs", "clusters", "gap") else "items"
    if axis == "gap":
        low, high = gap_range(request)
        x = np.unique(
            np.append(np.linspace(max(low, request.gap / 50), min(high, request.gap * 2), count), request.gap)
        )
        trials = request.but(gap=x)
    else:
        solved = request.question in ("items", "runs", "clusters")
        ladder = ladder_of(
            build(request.question, request.given, request.guide) if solved else _growing(request)
        )
        step = request.runs if axis == "runs" else request.clusters
        if request.question == "items" and "clusters" in request.given:
            step = request.items // request.clusters
        enough = follow_up(request, "items") if isinstance(answer, Plan) and not answer.resolves else None
        steps = _steps(step, enough.clusters if enough else step, ladder.low, max(ladder.high, step), count)
        trials = ladder.rung(steps).but(question=request.question)
        x = getattr(trials, axis)

    def measure(trial: Request) -> Floats:
        return np.asarray(
            power_of(trial) if isinstance(answer, Plan) else score_interval(trial).half_width, float
        )

    lines = [measure(trials)]
    if set(answer.assumed) - {"accuracy"}:
        lines += [measure(trials.but(guide=guide)) for guide in (FAVOURABLE, UNFAVOURABLE)]
    here = float(getattr(answer, axis)), answer.power if isinstance(answer, Plan) else answer.half_width
    return Curve(axis, x, lines[0], np.min(lines, axis=0), np.max(lines, axis=0), here)


class PowerMap(NamedTuple):
    axis: str  # gap, or margin for the goals that have one
    items: Floats
    effects: Floats
    power: Floats  # effects × items; NaN where the inputs are impossible
    contour: Floats  # for each effect, the items at which power reaches the target; NaN if off the map


def power_map(plan: Plan, count: int = 36) -> PowerMap:
    request = plan._request
    axis = "margin" if plan.goal in MARGIN_GOALS else "gap"
    count = count if plan.items < 50_000 else count // 3
    size, effect = plan.cluster_size, getattr(plan, axis)
    clusters = np.geomspace(max(2, plan.clusters / 10), min(plan.clusters * 10, MAX_ITEMS // size), count)
    clusters = np.unique(np.round(clusters))
    top = 2.5 * abs(effect) if request.graded else min(2.5 * abs(effect), 0.99)
    effects = np.sign(effect) * np.linspace(top / count, top, count)
    inputs = inputs_for(request, "power") | {
        "cluster_size": size,
        "items": None,
        "clusters": None,
        axis: None,
    }
    effects = np.append(effects, effect)  # one row that is sure to be feasible
    grid = compute_grid(
        "power",
        Axis(axis, tuple(effects.tolist())),
        Axis("clusters", tuple(clusters.tolist())),
        inputs,
        request.guide,
    )
    items, powers = np.ceil(clusters * size - 1e-9), grid.values[:-1]
    contour = [
        np.exp(
            np.interp(
                plan.target_power, np.minimum.accumulate(row[::-1])[::-1], np.log(items), np.nan, np.nan
            )
        )
        for row in powers
    ]
    return PowerMap(axis, items, effects[:-1], powers, np.array(contour))


class NoiseSource(NamedTuple):
    name: str  # clusters, items or runs
    share: float  # of the variance of the observed gap
    action: str
    power_if_doubled: float


class Noise(NamedTuple):
    sources: list[NoiseSource]
    power: float  # of the design as it is, under the test that the doubled designs need
    run_noise_assumed: bool


def noise_of(plan: Plan) -> Noise:
    request = plan._request.but(repeats=True, test="normal" if plan.test == "normal" else "t")
    items, clusters = request.items, request.clusters
    doubled = {
        "clusters": ("Twice the clusters", request.but(items=2 * items, clusters=2 * clusters)),
        "items": ("Twice the items in each cluster", request.but(items=2 * items)),
        "runs": ("Twice the runs", request.but(runs=2 * request.runs)),
    }
    parts = dict(zip(doubled, variance_parts(population_of(request), request.design), strict=True))
    if items == clusters:
        doubled["items"] = ("Twice the items", doubled.pop("clusters")[1])
        parts["items"] += parts.pop("clusters")
    total = max(sum(parts.values()), 1e-300)
    sources = [
        NoiseSource(name, parts[name] / total, action, float(power_of(trial)))
        for name, (action, trial) in doubled.items()
    ]
    return Noise(sources, float(power_of(request)), not request.knows_run_noise)


class CostLine(NamedTuple):
    cluster_size: float
    runs: int
    cost: Floats
    power: Floats


def cost_lines(plan: Plan) -> list[CostLine]:
    """Power by cost for the plan's mix, then for the plain mixes that it was chosen over."""
    request = plan._request
    mixes = [(plan.cluster_size, plan.runs)]
    if plan.question == "cheapest":
        mixes += plain_mixes(request.but(cluster_size=plan.cluster_size))
    lines = []
    for size, runs in dict.fromkeys(mixes) if plan.cost else ():
        ladder = ladder_of(_growing(request).but(cluster_size=size, runs=runs))
        affordable = min(max(round(plan.cost / cost_of(ladder.rung(1))), 2), ladder.high)
        trials = ladder.rung(
            _steps(affordable, affordable, 2, ladder.high, 40 if plan.items < 100_000 else 12)
        )
        lines.append(CostLine(size, runs, cost_of(trials), power_of(trials)))
    return lines
