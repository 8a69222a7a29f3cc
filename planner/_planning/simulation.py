"""A plan checked by drawing whole evals and running its test on each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from .._engine import drawing
from .._engine.elementwise import Real
from .._engine.estimators import Truth
from .._errors import InputError
from .._inputs.checking import check_whole
from .._study.batches import has_looks
from .._study.evaluate import estimator_of
from .._study.populations import population_of, true_population
from .._study.study import Study
from .._wording import answers, conflicts
from .look_findings import schedule_for
from .plan import Plan, study_of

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
        by_chance = 3 * max(self.standard_error, 1 / self.trials)
        return str(
            answers.simulated(self.power, self.standard_error, self.planned_power, self.trials, by_chance)
        )


def simulate(
    plan: Plan, trials: int = 10_000, seed: int = 0, progress: Callable[[float, str], object] | None = None
) -> Simulation:
    """Draw `trials` whole evals from the plan's inputs, and run on each the test that `compare` runs.

    The same seed gives the same result. `progress` is called with the fraction done and a few words.
    """
    if not isinstance(plan, Plan):
        raise InputError(conflicts.simulate_needs_plan(type(plan).__name__))
    check_whole("trials", trials, 1, MAX_TRIALS)
    check_whole("seed", seed, 0, 2**63 - 1)
    study, rng = study_of(plan), np.random.default_rng(seed)
    estimator, decision = estimator_of(study), study.decision
    draws = 1 if decision.enumerates else estimator.draws_per_eval(study.design)
    draws *= plan.models if decision.only_ranks else 1
    if draws * trials > MAX_DRAWS:
        raise InputError(conflicts.too_many_draws(trials, draws, MAX_DRAWS))
    if decision.only_ranks and plan.models > 2 and study.scheme in ("prompts", "judge"):
        raise InputError(conflicts.cannot_draw_ranking_with(study.scheme))
    truth = _truth_of(study)
    if decision.only_ranks and (
        most := study.estimator.most_discordance_drawn(truth.population, plan.models)
    ):
        raise InputError(conflicts.cannot_draw_ranking(most))
    batch, successes = max(1, min(drawing.ITEMS_AT_ONCE // draws, 20_000)), 0.0
    for done in range(0, trials, batch):
        count = min(batch, trials - done)
        if decision.only_ranks:
            successes += _tops_table(rng, study, truth, count).sum()
        elif has_looks(study):
            successes += _succeeds_in_batches(rng, study, truth, count).sum()
        else:
            successes += decision.succeeds(estimator.draw(rng, truth, decision, count)).sum()
        if progress is not None:
            progress((done + count) / trials, "Simulating evals")
    share = float(successes / trials)
    return Simulation(share, (share * (1 - share) / trials) ** 0.5, plan.power, int(trials), int(seed))


def _truth_of(study: Study) -> Truth:
    design = study.design
    # A test on counts draws just those, so its millions of clusters of one need no list.
    sizes = drawing.cluster_sizes(
        *((2, 2, 0) if study.decision.enumerates else (design.items, design.clusters, design.cluster_cv))
    )
    return Truth(
        true_population(study), population_of(study), (study.label_error, study.grader_error), design, sizes
    )


def _succeeds_in_batches(rng: Generator, study: Study, truth: Truth, trials: int) -> Real:
    """On the schedule as planned: the inputs are the true ones, so no size needs correcting."""
    batches, decision = schedule_for(study), study.decision
    samples = study.estimator.draw_in_batches(
        rng, truth, decision, trials, [batch.clusters for batch in batches]
    )
    succeeded, going = np.zeros(trials, bool), np.ones(trials, bool)
    for batch, sample in zip(batches, samples, strict=True):
        z = decision.z_toward(sample)
        succeeded |= going & (z >= batch.success_z)
        going &= (batch.futility_z <= z) & (z < batch.success_z)
    return succeeded


def _tops_table(rng: Generator, study: Study, truth: Truth, trials: int) -> Real:
    totals = estimator_of(study).draw_totals(rng, truth, study.models, trials)
    at_top = totals >= totals.max(axis=0) - (0 if study.graded else 1e-6)
    return at_top[0] & (rng.random(trials) * at_top.sum(axis=0) < 1)  # ties are broken at random
