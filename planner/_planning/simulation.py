"""A plan checked by drawing whole evals and running its test on each."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from .._engine import drawing, significance
from .._engine.critical import significant
from .._engine.elementwise import Ints, Real
from .._engine.model import win_share
from .._engine.power import ENUMERATED_TESTS
from .._errors import InputError
from .._inputs.request import Request
from .._wording.numbers import counted
from .answers import Plan
from .evaluate import population_of, true_population

MAX_TRIALS = 10_000_000
MAX_DRAWS = 2e10  # trials × items: the better part of an hour


@dataclass(frozen=True)
class Simulation:
    """The share of simulated evals that met the plan's goal, with the standard error of that share."""

    power: float
    standard_error: float
    planned_power: float
    trials: int
    seed: int

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        return dict(vars(self))

    def __str__(self) -> str:
        miss = self.power - self.planned_power
        by_chance = 3 * max(self.standard_error, 1 / self.trials)
        if abs(miss) > by_chance:
            reading = f"the plan is {100 * abs(miss):.1f} points too {'cautious' if miss > 0 else 'hopeful'}"
        else:
            reading = "they agree" if by_chance < 0.1 else "it takes more trials to tell whether they agree"
        return (
            f"Of {counted(self.trials, 'simulated eval')}, {self.power:.1%} succeeded (standard error "
            f"{100 * self.standard_error:.1f} points). The plan says {self.planned_power:.1%}: {reading}."
        )


def simulate(
    plan: Plan, trials: int = 10_000, seed: int = 0, progress: Callable[[float, str], object] | None = None
) -> Simulation:
    """Draw `trials` whole evals from the plan's inputs, and run on each the test that `compare` runs.

    The same seed gives the same result. `progress` is called with the fraction done and a few words.
    """
    if not isinstance(plan, Plan):
        raise InputError(
            f"simulate needs a Plan, such as power() returns; its type is {type(plan).__name__}."
        )
    check_whole("trials", trials, 1, MAX_TRIALS)
    check_whole("seed", seed, 0, 2**63 - 1)
    request, rng = plan._request, np.random.default_rng(seed)
    counts_suffice = plan.test in ENUMERATED_TESTS
    draws = (
        1
        if counts_suffice
        else (plan.clusters if request.graded else plan.items) * (plan.models if plan.goal == "best" else 1)
    )
    if draws * trials > MAX_DRAWS:
        raise InputError(
            f"{trials:,} trials of this design are {draws * trials:,} draws, "
            f"past the limit of {MAX_DRAWS:,.0f}. "
            f"Lower trials to {max(int(MAX_DRAWS // draws), 1):,} or fewer."
        )
    sizes = drawing.cluster_sizes(
        *((2, 2, 0) if counts_suffice else (plan.items, plan.clusters, plan.cluster_cv))
    )
    batch, successes = max(1, min(drawing.ITEMS_AT_ONCE // draws, 20_000)), 0.0
    for done in range(0, trials, batch):
        count = min(batch, trials - done)
        successes += (_tops_table if plan.goal == "best" else _meets_goal)(rng, request, sizes, count).sum()
        if progress is not None:
            progress((done + count) / trials, "Simulating evals")
    share = float(successes / trials)
    return Simulation(share, (share * (1 - share) / trials) ** 0.5, plan.power, int(trials), int(seed))


def check_whole(name: str, value: Any, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} is {value!r}, but must be a whole number from {low:,} to {high:,}.")


def succeeds(sample: significance.Sample, request: Request) -> Real:
    """Whether each sample is significant, in the right direction."""
    margin, direction = population_of(request).margin, np.sign(request.gap)
    p_values = significance.p_value(sample, request.test, request.goal, margin, request.sides, direction)
    found = significant(p_values, request.alpha / request.comparison_count)
    return found & (sample.gap * direction > 0) if request.goal == "difference" else found


def _meets_goal(rng: Generator, request: Request, sizes: Ints, trials: int) -> Real:
    sample: significance.Sample
    if request.test in ENUMERATED_TESTS:
        sample = _counts(rng, request, trials)
    elif request.paired:
        sample = significance.jackknife(_difference_sums(rng, request, sizes, trials), sizes, request.graded)
    else:
        sides = (_system_sums(rng, request, lead, sizes, trials) for lead in (0.0, request.gap))
        sample = significance.unpaired_difference(
            *(significance.jackknife(sums, sizes, request.graded) for sums in sides)
        )
    return succeeds(sample, request)


def _counts(rng: Generator, request: Request, trials: int) -> significance.Sample:
    """With independent items run once, the counts are the whole eval."""
    seen, items = population_of(request), request.items
    if not request.paired:
        baseline, candidate = rng.binomial(
            items, np.clip([[seen.accuracy], [seen.accuracy + seen.gap]], 0, 1), (2, trials)
        )
        return significance.UnpairedCounts(1.0 * baseline, items, 1.0 * candidate, items)
    discordant = rng.binomial(items, min(seen.discordance, 1), trials)
    wins = rng.binomial(discordant, win_share(seen.gap, seen.discordance))
    return significance.PairedCounts(1.0 * wins, 1.0 * (discordant - wins), items)


def _errors(request: Request) -> tuple[float, float]:
    return request.label_error, request.grader_error


def _difference_sums(rng: Generator, request: Request, sizes: Ints, trials: int) -> Real:
    truth = true_population(request)
    if request.graded:
        return drawing.graded_sums(rng, truth.gap, truth, 1.0, sizes, request.runs, trials)
    return drawing.paired_sums(rng, truth, _errors(request), sizes, request.runs, trials)


def _system_sums(rng: Generator, request: Request, lead: float, sizes: Ints, trials: int) -> Real:
    truth = true_population(request)
    if request.graded:
        return drawing.graded_sums(rng, lead, truth, 0.5, sizes, request.runs, trials)
    return drawing.system_sums(
        rng, truth.accuracy + lead, truth, _errors(request), sizes, request.runs, trials
    )


def _tops_table(rng: Generator, request: Request, sizes: Ints, trials: int) -> Real:
    if request.graded or not request.paired:
        leads = [request.gap] + [0.0] * (request.models - 1)
        totals = np.array([_system_sums(rng, request, lead, sizes, trials).sum(axis=-1) for lead in leads])
    elif request.models == 2:
        totals = np.array([_difference_sums(rng, request, sizes, trials).sum(axis=-1), np.zeros(trials)])
    else:
        truth = true_population(request)
        totals = drawing.paired_totals(
            rng, truth, _errors(request), request.models, sizes, request.runs, trials
        )
    at_top = totals >= totals.max(axis=0) - (0 if request.graded else 1e-6)
    return at_top[0] & (rng.random(trials) * at_top.sum(axis=0) < 1)  # ties are broken at random
