"""Whole evals drawn at random from the model, many at a time."""

import numpy as np
from numpy.random import Generator
from scipy import special

from .elementwise import Ints, Real
from .model import Population, win_share
from .power.skew import pure_noise
from .significance import ClusterSums

ITEMS_AT_ONCE = 250_000  # trials × items; it bounds the memory


def cluster_sizes(items: int, clusters: int, cv: float) -> Ints:
    """Whole sizes of at least 1 that add up to `items`, spread like a gamma variable with this CV."""
    spare = items - clusters
    weights = np.ones(clusters)
    if cv > 0 and spare > 0:
        shares = (np.arange(clusters) + 0.5) / clusters
        low, high = 1e-3, 1e6  # the gamma's shape; its quantiles have a lower CV than it has, so search
        for _ in range(25 if clusters < 20_000 else 1):
            shape = (low * high) ** 0.5 if clusters < 20_000 else (spare / items / cv) ** 2
            weights = special.gammaincinv(shape, shares) + 1e-300
            low, high = (
                (shape, high)
                if (spare * weights / weights.sum()).std() > cv * items / clusters
                else (low, shape)
            )
    edges = np.round(np.cumsum(weights) / weights.sum() * spare)
    sizes: Ints = 1 + np.diff(edges, prepend=0).astype(np.int64)
    return sizes


def _correlations(total: float, cluster: float, run: float) -> tuple[float, float]:
    """Between items of a cluster; and, apart from that, between runs of an item."""
    rest = total - cluster
    return (cluster / total if total > 0 else 0.0), (
        min(max(1 - run / rest, 0.0), 1.0) if rest > 1e-15 else 1.0
    )


def _drift(rng: Generator, chance: Real, weight: Real, correlation: float, shape: tuple[int, ...]) -> Real:
    """Beta draws around `chance`: one step of a Dirichlet, on the share `weight` that is still open."""
    chance = np.broadcast_to(np.clip(chance, 0, 1), shape)
    if correlation < 1e-9:
        return chance
    concentration = weight * (1 - correlation) / correlation
    if correlation > 1 - 1e-9:
        return (rng.random(shape) < chance).astype(float)
    return rng.beta(
        np.maximum(concentration * chance, 1e-100), np.maximum(concentration * (1 - chance), 1e-100)
    )


def _blocks(sizes: Ints, trials: int) -> list[Ints]:
    """Each item's cluster, in pieces that fit in memory."""
    owners = np.repeat(np.arange(sizes.size), sizes)
    return np.array_split(owners, -(-owners.size * trials // ITEMS_AT_ONCE) if trials == 1 else 1)


def _empty_tally(sizes: Ints, trials: int) -> ClusterSums:
    sums, squares, nonzero = np.zeros((3, trials, sizes.size))
    return ClusterSums(sums, sizes, squares, nonzero)


def _add(tally: ClusterSums, owners: Ints, values: Real, nonzero: Real) -> None:
    starts = np.flatnonzero(np.diff(owners, prepend=-1))
    for sums, each in ((tally.sums, values), (tally.squares, values**2), (tally.nonzero, nonzero)):
        sums[..., owners[0] : owners[-1] + 1] += (
            each if starts.size == owners.size else np.add.reduceat(each, starts, axis=-1)
        )


def paired_sums(
    rng: Generator, truth: Population, errors: tuple[float, float], sizes: Ints, runs: int, trials: int
) -> ClusterSums:
    """Each cluster's sum of pass/fail differences, from a nested Dirichlet of win, loss and tie."""
    label_error, grader_error = errors
    # The urn holds what is left beside the coin tosses, scaled so that the two together have the planned
    # variances.
    tosses = pure_noise(truth, runs)
    rest = 1 - tosses
    urn_gap, urn_discordance = truth.gap / rest, (truth.discordance - tosses) / rest
    urn_total = urn_discordance - urn_gap**2
    lasting = (truth.total - truth.run) / rest**2
    icc, persistence = _correlations(urn_total, truth.cluster / rest**2, urn_total - lasting)
    shape = (trials, sizes.size)
    discordance = _drift(rng, urn_discordance, 1.0, icc, shape)
    wins = _drift(rng, win_share(urn_gap, urn_discordance), urn_discordance, icc, shape)
    tally = _empty_tally(sizes, trials)
    for owners in _blocks(sizes, trials):
        split, share = discordance[:, owners], wins[:, owners]
        if runs > 1:
            share = _drift(rng, share, split, persistence, split.shape)
            split = rest * _drift(rng, split, 1.0, persistence, split.shape)
        if tosses:
            share, split = (split * share + tosses / 2) / (split + tosses), np.minimum(split + tosses, 1)
        if label_error:
            split = split * (rng.random(split.shape) >= label_error)
        if grader_error:  # a verdict inverted turns a tie into a win or a loss, and the reverse
            kept, noise = 1 - 2 * grader_error, 2 * grader_error * (1 - grader_error)
            gap, split = kept * split * (2 * share - 1), kept**2 * split + noise
            share = np.clip(0.5 + gap / split / 2, 0, 1)
        discordant = rng.binomial(runs, split)
        _add(tally, owners, (2 * rng.binomial(discordant, share) - discordant) / runs, discordant / runs)
    return tally


def system_sums(
    rng: Generator,
    accuracy: float,
    truth: Population,
    errors: tuple[float, float],
    sizes: Ints,
    runs: int,
    trials: int,
) -> ClusterSums:
    """Each cluster's sum of one system's pass rates, from nested beta distributions."""
    label_error, grader_error = errors
    icc, persistence = _correlations(truth.total, truth.cluster, truth.run)
    rates = _drift(rng, accuracy, 1.0, icc, (trials, sizes.size))
    tally = _empty_tally(sizes, trials)
    for owners in _blocks(sizes, trials):
        rate = _drift(rng, rates[:, owners], 1.0, persistence if runs > 1 else 0.0, (trials, owners.size))
        if label_error:
            rate = rate * (rng.random(rate.shape) >= label_error)
        scores = rng.binomial(runs, rate * (1 - 2 * grader_error) + grader_error) / runs
        _add(tally, owners, scores, scores)
    return tally


def graded_sums(
    rng: Generator, mean: float, truth: Population, share: float, sizes: Ints, runs: int, trials: int
) -> ClusterSums:
    """Each cluster's sum of normal scores, with this `share` of the variance of a difference."""
    variance = share * (truth.cluster * sizes**2 + (truth.item + truth.run / runs) * sizes)
    return ClusterSums(mean * sizes + np.sqrt(variance) * rng.standard_normal((trials, sizes.size)), sizes)


def contested_share(truth: Population) -> float:
    """The share of outcomes on which `paired_totals` lets the systems be independent. It must not pass 1."""
    return float(truth.discordance + max(truth.discordance**2 - truth.gap**2, 0) ** 0.5)


def paired_totals(
    rng: Generator,
    truth: Population,
    errors: tuple[float, float],
    models: int,
    sizes: Ints,
    runs: int,
    trials: int,
) -> Real:
    """The total passes of several systems on the same items, the first of them leading by the gap.

    On a share of outcomes the systems are independent, and on the rest they agree. An outcome repeats its
    cluster's or its item's just often enough to give the ICC and the flip rate.
    """
    label_error, grader_error = errors
    contested = contested_share(truth)
    rates = 0.5 + np.where(np.arange(models) == 0, 1, -1)[:, None, None] * truth.gap / contested / 2
    rates, contested = np.clip(rates, 0, 1), min(contested, 1.0)
    icc, persistence = _correlations(truth.total, truth.cluster, truth.run)

    def outcomes(count: Real) -> Real:
        return rng.binomial(rng.binomial(count, contested), rates)

    totals = np.zeros((models, trials))
    for first in range(0, sizes.size, step := max(1, ITEMS_AT_ONCE // (models * trials * int(sizes.max())))):
        owners = np.repeat(np.arange(sizes[first : first + step].size), sizes[first : first + step])
        ones = np.ones((trials, owners.size), np.int64)
        passes = outcomes(ones * runs)
        if runs > 1:
            repeats = rng.binomial(ones * runs, persistence**0.5)
            passes = repeats * outcomes(ones) + outcomes(runs - repeats)
        if icc > 0:
            shared = outcomes(ones[:, : owners[-1] + 1])[..., owners]
            passes = np.where(rng.random(ones.shape) < icc**0.5, runs * shared, passes)
        if label_error:
            passes = passes * (rng.random(ones.shape) >= label_error)
        totals += passes.sum(axis=-1)
    if grader_error:
        passed = totals.astype(np.int64)
        return rng.binomial(passed, 1 - grader_error) + 1.0 * rng.binomial(
            sizes.sum() * runs - passed, grader_error
        )
    return totals


def paired_by_prompt(
    rng: Generator, truth: Population, rewording: float, sizes: Ints, runs: int, prompts: int, trials: int
) -> tuple[Real, ClusterSums]:
    """Sums of pass/fail differences as (trial, prompt, cluster), and of each item's mean over the prompts.

    `rewording` is the variance that another prompt changes in an item, and another run does not.
    """
    icc, across_prompts = _correlations(truth.total, truth.cluster, truth.run + rewording)
    _, across_runs = _correlations(truth.run + rewording, 0.0, truth.run)
    owners, starts = np.repeat(np.arange(sizes.size), sizes), np.cumsum(sizes) - sizes
    split, share = truth.discordance, win_share(truth.gap, truth.discordance)

    def drifted(correlation: float, shape: tuple[int, ...]) -> tuple[Real, Real]:
        return _drift(rng, split, 1.0, correlation, shape), _drift(rng, share, split, correlation, shape)

    split, share = (each[..., owners] for each in drifted(icc, (trials, 1, sizes.size)))
    split, share = drifted(across_prompts, split.shape)
    split, share = drifted(across_runs if runs > 1 else 0.0, (trials, prompts, owners.size))
    discordant: Real = rng.binomial(runs, split)
    gaps, pooled = (2 * rng.binomial(discordant, share) - discordant) / runs, _empty_tally(sizes, trials)
    _add(pooled, owners, gaps.mean(axis=1), discordant.mean(axis=1) / runs)
    return np.add.reduceat(gaps, starts, axis=-1), pooled


def graded_by_prompt(
    rng: Generator, truth: Population, rewording: float, sizes: Ints, runs: int, prompts: int, trials: int
) -> tuple[Real, ClusterSums]:
    lasting = truth._replace(total=truth.total - truth.run - rewording, run=0.0)
    noise = np.sqrt((rewording + truth.run / runs) * sizes) * rng.standard_normal(
        (trials, prompts, sizes.size)
    )
    sums = graded_sums(rng, truth.gap, lasting, 1.0, sizes, 1, trials).sums[:, None] + noise
    return sums, ClusterSums(sums.mean(axis=1), sizes)
