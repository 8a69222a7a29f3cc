"""The numbers behind the charts. Each point is what its own question gives."""

from typing import NamedTuple

import numpy as np

from .._catalog.declaration import MAX_ITEMS
from .._engine.elementwise import Floats
from .._study.bounds import gap_range
from .._study.building import vary
from .._study.describing import read_off
from .._study.evaluate import cost_of, estimator_of, power_of
from .._study.guide import FAVOURABLE, UNFAVOURABLE
from .._study.narrowing import each_alone
from .._study.populations import population_of
from .._study.study import Study
from .axes import Axis
from .buying import plain_mixes
from .grid import compute_grid
from .plan import Interval, Plan, power_in, study_of
from .solvers import ladder_of
from .solving import follow_up, inputs_for


class Curve(NamedTuple):
    axis: str  # items, runs, clusters, prompts or gap
    x: Floats
    y: Floats  # power; for an Interval, the half-width
    low: Floats  # with what is assumed at the ends of its usual range; equal to y if nothing is
    high: Floats
    here: tuple[float, float]


def _steps(centre: float, other: float, low: float, high: float, count: int) -> Floats:
    """Whole numbers on a log scale, around both `centre` and `other`."""
    start, end = max(low, min(centre, other) / 8), min(high, max(centre, other, 3) * 4)
    return np.unique(np.append(np.round(np.geomspace(start, end, count)), centre))


def _growing(study: Study) -> Study:
    """The same systems and mix, with the number of clusters (or of independent items) left open."""
    return study.but(
        cluster_size=study.design.items / study.design.clusters, items=None, clusters=None, question="items"
    )


def curve_of(answer: Plan | Interval, is_ceiling: bool = False) -> Curve:
    """Power along the quantity that the question is about; for an Interval, its half-width by items.

    The curve of a `ceiling_of` runs all the way up to it.
    """
    study, count = study_of(answer), 60 if answer.items < 100_000 else 20
    axis = study.question if study.question in ("runs", "clusters", "prompts", "gap") else "items"
    if axis == "gap":
        low, high = gap_range(study)
        size = abs(study.known_gap)
        x = np.unique(
            study.better * np.append(np.linspace(max(low, size / 50), min(high, size * 2), count), size)
        )
        trials = study.but(gap=x)
    else:
        solved = study.question in ("items", "runs", "clusters", "prompts") or (
            is_ceiling and study.of_one_score
        )
        ladder = ladder_of(vary(study) if solved else _growing(study))
        step = getattr(study, axis) if axis in ("runs", "prompts") else answer.clusters
        if solved and axis == "items" and "clusters" in study.given:
            step = answer.items // answer.clusters
        falls_short = isinstance(answer, Plan) and not (answer.resolves or is_ceiling)
        enough = follow_up(study, "items") if falls_short else None
        other = ladder.low if is_ceiling else enough.design.clusters if enough else step
        steps = _steps(step, other, ladder.low, max(ladder.high, step), count)
        trials = ladder.rung(steps).but(question=study.question)
        x = getattr(trials, axis)

    def measure(trial: Study) -> Floats:
        quantity = "half_width" if power_in(answer) is None else "power"
        values: Floats = each_alone(lambda kind: read_off(kind, quantity), trial)
        return values

    lines = [measure(trials)]
    if set(answer.assumed) - {"accuracy"}:
        lines += [measure(trials.but(guide=guide)) for guide in (FAVOURABLE, UNFAVOURABLE)]
    here = float(getattr(answer, axis)), getattr(answer, "power", answer.half_width)
    return Curve(axis, x, lines[0], np.min(lines, axis=0), np.max(lines, axis=0), here)


class PowerMap(NamedTuple):
    axis: str  # gap, or margin for the goals that have one
    items: Floats
    effects: Floats
    power: Floats  # effects × items; NaN where the inputs are impossible
    contour: Floats  # for each effect, the items at which power reaches the target; NaN if off the map


def power_map(plan: Plan, count: int = 36) -> PowerMap:
    study = study_of(plan)
    axis = study.effect_input
    count = count if plan.items < 50_000 else count // 3
    size, effect = plan.cluster_size, getattr(plan, axis)
    clusters = np.geomspace(max(2, plan.clusters / 10), min(plan.clusters * 10, MAX_ITEMS // size), count)
    clusters = np.unique(np.round(clusters))
    top = 2.5 * abs(effect) if study.graded else min(2.5 * abs(effect), 0.99)
    effects = np.sign(effect) * np.linspace(top / count, top, count)
    inputs = inputs_for(study, "power") | {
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
        study.guide,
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
    name: str  # clusters, items, runs or prompts
    share: float  # of the variance of the observed gap
    power_if_doubled: float
    cost_if_doubled: float


class Noise(NamedTuple):
    sources: list[NoiseSource]
    power: float  # of the design as it is, under the test that the doubled designs need
    assumed: str  # the input that would say how much is run noise, if that is not known


def noise_of(plan: Plan) -> Noise:
    study = study_of(plan).but(repeats=True, test="normal" if plan.test == "normal" else "t")
    items, clusters = plan.items, plan.clusters
    doubled = {
        "clusters": study.but(items=2 * items, clusters=2 * clusters),
        "items": study.but(items=2 * items),
        "runs": study.but(runs=2 * study.runs),
    }
    if study.scheme == "prompts":
        doubled["prompts"] = study.but(prompts=2 * study.prompts)
    if study.judged is not None:  # the judge then scores twice as many too
        doubled |= {name: doubled[name].but(judged=2 * study.judged) for name in ("clusters", "items")}
    parts = estimator_of(study).variance_parts(population_of(study), study.design)
    if items == clusters:
        doubled["items"] = doubled.pop("clusters")
        parts["items"] += parts.pop("clusters")
    total = max(sum(parts.values()), 1e-300)
    sources = [
        NoiseSource(name, parts[name] / total, float(power_of(trial)), float(cost_of(trial)))
        for name, trial in doubled.items()
    ]
    run_input = study.estimator.run_input
    return Noise(sources, float(power_of(study)), "" if study.knows(run_input) else run_input)


class CostLine(NamedTuple):
    cluster_size: float
    runs: int
    cost: Floats
    power: Floats


def cost_lines(plan: Plan) -> list[CostLine]:
    """Power by cost for the plan's mix, then for the plain mixes that it was chosen over."""
    study = study_of(plan)
    mixes = [(plan.cluster_size, plan.runs)]
    if plan.question == "cheapest":
        mixes += plain_mixes(study.but(cluster_size=plan.cluster_size))
    lines = []
    for size, runs in dict.fromkeys(mixes) if plan.cost else ():
        ladder = ladder_of(_growing(study).but(cluster_size=size, runs=runs))
        affordable = round(plan.cost * plan.clusters / cost_of(ladder.rung(plan.clusters)))
        affordable = min(max(affordable, ladder.low), ladder.high)
        trials = ladder.rung(
            _steps(affordable, affordable, ladder.low, ladder.high, 40 if plan.items < 100_000 else 12)
        )
        lines.append(CostLine(size, runs, each_alone(cost_of, trials), each_alone(power_of, trials)))
    return lines
