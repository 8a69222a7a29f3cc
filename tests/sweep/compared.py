"""Strata, prompts and a judge: `compare`'s error rates and real power, on simulated scores."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import special

import planner
from planner._analysis.designs.between_strata import contrast, p_of_one_gap
from planner._analysis.designs.strata_account import heavy_and_thin
from planner._analysis.gaps import interval_around, means_interval
from planner._engine import judge, prompts, strata
from planner._engine.decision import Decision
from planner._engine.significance import ClusterSums, jackknife, unpaired_difference

from .measuring import ALPHAS, _errors, _missed, _overstated

NEVER = np.False_


def summed(values, size, held=1.0, nonzero=None):
    """By clusters of this size, over the items that are `held`."""
    nonzero = np.abs(values) if nonzero is None else nonzero
    columns = values, np.ones(values.shape[-1]), values**2, nonzero
    columns = [each * held for each in columns]
    return ClusterSums(*(each.reshape(*each.shape[:-1], -1, size).sum(axis=-1) for each in columns))


def uniform(rng, trials, items, size, icc):
    """An item repeats its cluster's draw just often enough to give the ICC."""
    own = rng.random((trials, items))
    if size == 1:
        return own
    return np.where(
        rng.random(own.shape) < icc**0.5, np.repeat(rng.random((trials, items // size)), size, 1), own
    )


def outcomes(draws, gap, discordance):
    return 1.0 * (draws < (discordance + gap) / 2) - (draws > 1 - (discordance - gap) / 2)


def error_rates(level, worse, margin, warned=lambda means: NEVER):
    """`level` and `worse` give, for a one-sided level, the gap of equal systems and of one at the margin."""
    for alpha in ALPHAS:
        means = level(alpha / 2)
        yield _errors("false alarms", "two-sided", alpha, Decision().p_value(means) <= alpha, warned(means))
        means = worse(alpha / 2)
        shown = Decision("non-inferiority", margin=margin).p_value(means) <= alpha
        yield _errors("false claims", "non-inferiority", alpha / 2, shown, warned(means))
    for name, means, gap in (("equal", level(0.025), 0.0), ("worse", worse(0.025), -margin)):
        yield _missed(f"gap, {name}", means_interval(means, Decision()), gap, warned(means))


def powers(level, worse, margin, inputs_at):
    """Of finding the margin's gap, and of showing equal systems to be within it."""
    found = (Decision().p_value(worse) <= 0.05) & (worse.gap < 0)
    within = Decision("non-inferiority", margin=margin).p_value(level) <= 0.05
    for name, met, asked, gap in (
        ("2-sided", found, {"gap": -margin}, -margin),
        ("non-inferiority", within, {"goal": "non-inferiority", "margin": margin}, 0.0),
    ):
        plan = planner.power(**asked, **inputs_at(gap))
        yield _overstated(name, plan, met)


def clustering(size, icc):
    return {"cluster_size": size, "icc": icc} if size > 1 else {}


class Strata(NamedTuple):
    weights: tuple
    items: tuple
    discordances: tuple
    margin: float
    size: int = 1
    icc: float = 0.0
    # The first stratum's gap, where the overall one is 0; and if so, the margin's losses all lie there too.
    lean: float | None = None

    def __str__(self):
        lean = "" if self.lean is None else f", the first leaning by {self.lean}"
        return (
            f"weights {self.weights} on {self.items} items in clusters of {self.size} (ICC {self.icc}), "
            f"discordances {self.discordances}, margin {self.margin}{lean}"
        )

    def parts(self, rng, trials, gap):
        first, count = self.weights[0], len(self.weights)
        gaps = [gap] * count
        if self.lean is not None:
            gaps = [self.lean + gap / first] + [-self.lean * first / (1 - first)] * (count - 1)
        return [
            jackknife(
                summed(
                    outcomes(uniform(rng, trials, items, self.size, self.icc), own, max(split, abs(own))),
                    self.size,
                ),
                False,
            )
            for items, own, split in zip(self.items, gaps, self.discordances, strict=True)
        ]

    def measure(self, trials, seed=0):
        rng, clusters = np.random.default_rng(seed), [items // self.size for items in self.items]
        parts = self.parts(rng, trials, 0.0)
        level, worse = (
            strata.weighted(each, self.weights) for each in (parts, self.parts(rng, trials, -self.margin))
        )

        def warned(means):
            return np.any(heavy_and_thin(means, self.weights, clusters), axis=0)

        figures = [
            *error_rates(lambda _: level, lambda _: worse, self.margin, warned),
            *self.scores(rng, trials, clusters),
        ]
        if self.lean is None:
            figures.append(
                _errors("false alarms", "between strata", 0.05, p_of_one_gap(parts) <= 0.05, NEVER)
            )
            figures.append(
                _missed("contrast", means_interval(contrast(parts[1:], parts[0]), Decision()), 0.0, NEVER)
            )
            figures += powers(level, worse, self.margin, self.inputs) if self.is_as_planned() else ()
        return figures

    def scores(self, rng, trials, clusters):
        """The discordances serve as each stratum's rate of failure."""

        def system():
            passes = (
                1.0 * (uniform(rng, trials, items, self.size, self.icc) > rate)
                for items, rate in zip(self.items, self.discordances, strict=True)
            )
            return [jackknife(summed(each, self.size), False) for each in passes]

        first, weights = system(), np.array(self.weights)
        limits = interval_around(strata.weighted(first, weights), 1 / (weights**2 / clusters).sum(), 0.025)
        yield _missed("score", limits, 1 - weights @ self.discordances, NEVER)
        apart = strata.weighted(list(map(unpaired_difference, first, system())), weights)
        yield _errors("false alarms", "unpaired", 0.05, Decision().p_value(apart) <= 0.05, NEVER)

    def inputs(self, gap):
        rows = enumerate(zip(self.weights, self.discordances, strict=True))
        own = {f"s{place}": {"weight": weight, "discordance": split} for place, (weight, split) in rows}
        return {"strata": own, "items": sum(self.items)} | clustering(self.size, self.icc)

    def is_as_planned(self):
        planned = planner.power(gap=-self.margin, **self.inputs(0.0)).allocation
        return np.allclose(list(planned.values()), self.items, rtol=0.05)


class Prompts(NamedTuple):
    prompts: int
    prompt_sd: float
    items: int
    margin: float
    discordance: float | None = None  # None for graded scores, whose differences have an SD of 1
    noise: float = 0.5  # the share of an item's variance that another prompt would change
    size: int = 1
    icc: float = 0.0

    def __str__(self):
        scores = "graded" if self.discordance is None else f"discordance {self.discordance}"
        return (
            f"{self.prompts} prompts (SD {self.prompt_sd}, noise {self.noise}) on {self.items} items in "
            f"clusters of {self.size} (ICC {self.icc}), {scores}, margin {self.margin}"
        )

    def draw(self, rng, trials, gap):
        shape, size = (trials, self.prompts, self.items), self.size
        shifts = self.prompt_sd * rng.standard_normal((trials, self.prompts, 1))
        lasting = uniform(rng, trials, self.items, size, self.icc / (1 - self.noise))[:, None]
        if self.discordance is None:
            table = gap + shifts + (1 - self.noise) ** 0.5 * special.ndtri(lasting)
            table = table + self.noise**0.5 * rng.standard_normal(shape)
        else:
            draws = np.where(
                rng.random(shape, np.float32) < (1 - self.noise) ** 0.5,
                lasting,
                rng.random(shape, np.float32),
            )
            table = outcomes(draws, gap + shifts, np.maximum(self.discordance, np.abs(gap + shifts)))
        return table

    def tested(self, table):
        nonzero = np.abs(table).mean(axis=1)
        items = jackknife(summed(table.mean(axis=1), self.size, nonzero=nonzero), self.discordance is None)
        sums = table.reshape(*table.shape[:2], -1, self.size).sum(axis=-1)
        by_prompt = ClusterSums(sums, np.full(sums.shape[-1], self.size))
        return cache(lambda tail: prompts.over_prompts(items, by_prompt, tail))

    def measure(self, trials, seed=0):
        rng = np.random.default_rng(seed)
        table = self.draw(rng, trials, 0.0)
        level, worse = self.tested(table), self.tested(self.draw(rng, trials, -self.margin))
        figures = [
            *error_rates(level, worse, self.margin),
            *powers(level(0.025), worse(0.025), self.margin, self.inputs),
        ]
        if self.discordance is not None:  # a system that fails where it would have lost
            limits = interval_around(
                self.tested(1.0 * (table >= 0))(0.025), self.items // self.size, 0.025, self.prompts
            )
            figures.append(_missed("score", limits, (table >= 0).mean(), NEVER))
        return figures

    def inputs(self, gap):
        spread = {"sd_diff": 1.0} if self.discordance is None else {"discordance": self.discordance}
        design = {"prompts": self.prompts, "prompt_sd": self.prompt_sd, "prompt_noise": self.noise}
        return {"items": self.items} | spread | design | clustering(self.size, self.icc)


class Judge(NamedTuple):
    labelled: int
    judged: int
    margin: float
    discordance: float | None  # None for graded scores, whose differences have an SD of 1
    noise: float = 0.0  # the share of the judge's verdicts that are random; if graded, the SD of its errors
    flattery: float = 0.0  # the share of items on which it sees a win that is a tie; if graded, its bias
    blind: bool = False  # to the losses that make up the margin
    size: int = 1
    icc: float = 0.0
    scattered: bool = False  # the labels, over the clusters

    def __str__(self):
        scores = "graded" if self.discordance is None else f"discordance {self.discordance}"
        return (
            f"{self.labelled} {'scattered ' * self.scattered}labels of {self.judged} in clusters of "
            f"{self.size} (ICC {self.icc}), {scores}, margin {self.margin}, a {'blind ' * self.blind}judge "
            f"with noise {self.noise} and flattery {self.flattery}"
        )

    def scores(self, rng, trials, gap):
        draws = uniform(rng, trials, self.judged, self.size, self.icc)
        if self.discordance is None:
            people = gap + special.ndtri(draws)
            return people, people + self.flattery + self.noise * rng.standard_normal(draws.shape)
        people = outcomes(draws, gap, self.discordance)
        verdicts = np.where(draws > 1 + gap * self.blind, 0.0, people)
        verdicts = np.where(np.abs(draws - 0.5) < self.flattery / 2, 1.0, verdicts)
        return people, np.where(
            rng.random(draws.shape) < self.noise, rng.integers(-1, 2, draws.shape), verdicts
        )

    def corrected(self, rng, people, verdicts):
        held = 1.0 * ((rng.permutation if self.scattered else np.arange)(self.judged) < self.labelled)
        sides = ((people, held), (verdicts, held), (verdicts, 1 - held))
        sums = [summed(values, self.size, own) for values, own in sides]
        return judge.corrected(*sums, self.discordance is None).means, np.count_nonzero(sums[0].sizes)

    def measure(self, trials, seed=0):
        rng, correlations, found = np.random.default_rng(seed), {}, []
        for gap in (0.0, -self.margin):
            people, verdicts = self.scores(rng, trials, gap)
            correlations[gap] = float(np.corrcoef(people.ravel(), verdicts.ravel())[0, 1])
            found.append(self.corrected(rng, people, verdicts)[0])
        level, worse = found
        figures = list(error_rates(lambda _: level, lambda _: worse, self.margin))
        if self.discordance is not None:  # a system that fails where the two differ
            score, clusters = self.corrected(rng, 1 - np.abs(people), 1 - np.abs(verdicts))
            figures.append(
                _missed("score", interval_around(score, clusters, 0.025), 1 - self.discordance, NEVER)
            )

        def inputs(gap):
            spread = {"sd_diff": 1.0} if self.discordance is None else {"discordance": self.discordance}
            design = {
                "items": self.labelled,
                "judged": self.judged,
                "judge_correlation": min(correlations[gap], 0.999),
            }
            return spread | design | clustering(self.size, self.icc)

        return figures if self.scattered else [*figures, *powers(level, worse, self.margin, inputs)]


THREE = (0.6, 0.1, 0.3)
GROUPS = {
    "strata": [
        Strata(THREE, (240, 40, 120), (0.2,) * 3, 0.06),
        Strata(THREE, (120, 20, 60), (0.1,) * 3, 0.06),
        Strata(THREE, (180, 30, 90), (0.04,) * 3, 0.03),
        Strata(THREE, (360, 60, 180), (0.2,) * 3, 0.08, 6, 0.3),
        Strata((0.5, 0.5), (100, 300), (0.04, 0.36), 0.04),
        Strata((0.1,) * 10, (30,) * 10, (0.15,) * 10, 0.06),
        Strata((0.1,) * 10, (20,) * 10, (0.3,) * 10, 0.15, 5, 0.2),
        Strata(THREE, (100, 100, 100), (0.05, 0.4, 0.2), 0.05),
        # Losses that are rare, and come in clumps:
        Strata(THREE, (240, 40, 120), (0.03,) * 3, 0.03, 10, 0.5),
        Strata(THREE, (240, 40, 120), (0.08,) * 3, 0.08, 10, 0.5),
        Strata(THREE, (480, 80, 240), (0.05,) * 3, 0.05, 20, 0.3),
        Strata(THREE, (300, 300, 300), (0.1,) * 3, 0.08, 30, 0.3),
    ],
    "a heavy stratum with few items": [
        Strata((0.5, 0.5), (clusters * size, 300), (0.0, rest), margin, size, icc, lean)
        for size, icc in ((1, 0.0), (5, 0.5))
        for clusters in (10, 30, 80)
        for rest, margin, lean in ((0.2, 0.03, 0.0), (0.1, 0.05, 0.0), (0.1, 0.02, -0.1))
    ],
    "prompts": [
        *(
            Prompts(count, sd, 200, 0.2 + 2.5 * sd / count**0.5, noise=noise)
            for count in (3, 4, 8)
            for sd, noise in ((0.0, 0.5), (0.1, 0.5), (0.25, 0.1), (0.4, 0.5), (0.4, 0.9), (1.0, 0.2))
        ),
        *(Prompts(count, sd, 300, 0.08, 0.25) for count in (3, 6) for sd in (0.0, 0.025, 0.06)),
        Prompts(3, 0.01, 150, 0.03, 0.04, 0.2),
        Prompts(4, 0.03, 300, 0.1, 0.25, 0.4, 10, 0.3),
    ],
    "a judge": [
        *(
            Judge(count, 600, 3 / count**0.5, None, noise, 0.5)
            for count in (12, 30, 100)
            for noise in (0.3, 1, 5)
        ),
        *(
            Judge(count, 600, margin, discordance, noise, flattery, blind)
            for count in (30, 100, 250)
            for margin, discordance, noise, flattery, blind in (
                (0.08, 0.2, 0.0, 0.03, True),
                (0.08, 0.2, 0.0, 0.08, False),
                (0.12, 0.3, 0.15, 0.05, False),
                (0.04, 0.06, 0.02, 0.0, True),
                (0.12, 0.3, 0.9, 0.0, False),
            )
        ),
        *(
            Judge(count, 900, margin, discordance, noise, flattery, blind, 5, 0.5, scattered)
            for scattered in (False, True)
            for count in (100, 250)
            for margin, discordance, noise, flattery, blind in (
                (0.4, None, 0.6, 0.5, False),
                (0.08, 0.2, 0.0, 0.08, True),
                (0.15, 0.3, 0.15, 0.05, False),
            )
        ),
    ],
}
