"""Simulated votes whose true ratings are known, and the error rates of their analysis."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import special

import planner
from planner._analysis.votes.fitting import Votes, fit
from planner._analysis.votes.links import check_links
from planner._analysis.votes.separating import votes_to_separate
from planner._catalog.thresholds import FEW_CLUSTERS
from planner._engine.decision import Decision
from planner._engine.significance import Means

from .auditing import described, ranks_missed
from .measuring import ALPHAS, _errors


@dataclass(frozen=True)
class Arena:
    """Each system is `step` log odds behind the last. A cluster is a voter with a taste of their own.

    `loyalty` is the chance that a vote follows that taste, which ranks the systems by strength plus Gumbel
    noise; so every vote, loyal or not, is won with the Bradley-Terry chance. `ties` is their share between
    equal systems. With `uneven`, the sizes of clusters and how often systems play fall off as a power.
    """

    systems: int
    votes: int
    step: float = 0.0
    ties: float = 0.0
    clusters: int = 0
    loyalty: float = 0.0
    uneven: float = 0.0

    def __str__(self):
        return f"votes: {described(self)}"

    @property
    def strengths(self):
        return self.step * ((self.systems - 1) / 2 - np.arange(self.systems))

    def draw(self, rng, count=None, pair=None):
        count, pairs = count or self.votes, np.array(list(combinations(range(self.systems), 2)))
        often = ((pairs + 1.0) ** -self.uneven).prod(axis=1)
        first, second = (
            np.tile(pair, (count, 1)) if pair else rng.choice(pairs, count, p=often / often.sum())
        ).T
        chance = special.expit(self.strengths[first] - self.strengths[second])
        cluster, dice = np.arange(count), rng.random((3, count))
        won = dice[0] < chance
        if self.clusters and not pair:
            sizes = np.arange(1.0, round(self.clusters * count / self.votes) + 1) ** -self.uneven
            cluster = np.searchsorted(sizes.cumsum() / sizes.sum(), (cluster + 0.5) / count)
            taste = self.strengths + rng.gumbel(size=(sizes.size, self.systems))
            won = np.where(dice[1] < self.loyalty, taste[cluster, first] > taste[cluster, second], won)
        # As many wins as losses become ties, which leaves the expected share as it was.
        tied = dice[2] < self.ties * np.minimum(chance, 1 - chance) / np.where(won, chance, 1 - chance)
        return Votes(
            first, second, np.where(tied, 0.5, won), np.unique(cluster, return_inverse=True)[1], self.systems
        )

    def results(self, votes):
        names = np.array([f"m{each}" for each in range(self.systems)])
        winner = np.array(["model_b", "tie", "model_a"])[(2 * votes.share).astype(int)]
        frame = pd.DataFrame(
            {"model_a": names[votes.first], "model_b": names[votes.second], "winner": winner}
        )
        return planner.read_results(frame.assign(cluster=votes.cluster) if self.clusters else frame)

    def analyse(self, votes):
        """Each pair's gap, error and freedom, and which strengths' intervals miss. None if it is refused."""
        try:
            check_links(votes, [""] * self.systems)
        except planner.InputError:
            return None
        found, pairs = fit(votes), np.triu_indices(self.systems, 1)
        reach = special.stdtrit(found.freedom(), 0.975) * found.errors()
        gap = found.strength[pairs[1]] - found.strength[pairs[0]]
        missed = np.abs(found.strength - self.strengths) > reach
        return (
            gap,
            found.gap_errors()[pairs],
            found.gap_freedom()[pairs],
            missed,
            found.worth.min() < FEW_CLUSTERS,
        )

    def measure(self, trials, seed=0):
        """Each trial is a fit of its own, so it takes a fifth of them. The figures are of the first pair."""
        rng, (first, second) = np.random.default_rng(seed), np.triu_indices(self.systems, 1)
        found = filter(None, (self.analyse(self.draw(rng)) for _ in range(trials // 5)))
        gap, error, freedom, missed, warned = map(np.array, zip(*found, strict=True))
        seen, off = (
            Decision().p_value(Means(gap - truth, error, freedom, self.votes, True))
            for truth in (0.0, self.strengths[second] - self.strengths[first])
        )
        truth = np.tile(self.strengths, (len(gap), 1))
        alarms = [
            _errors("false alarms", "two-sided", alpha, seen[:, 0] <= alpha, warned) for alpha in ALPHAS
        ]
        return [
            *alarms * (self.step == 0),
            _errors("coverage", "gap", 0.95, off[:, 0] < 0.05, warned),
            _errors("coverage", "rating", 0.95, missed[:, 0], warned),
            _errors("coverage", "all ranks at once", 0.95, ranks_missed(gap, seen, truth), warned),
        ]


def separated(arena, trials, seed=0):
    """How often the first two systems are told apart: with the votes asked for between them, and overall.

    The counts are those of a typical draw, with the true strengths. Holm's level is taken as Bonferroni's.
    """
    rng, pair, level = np.random.default_rng(seed), (0, 1), 0.025 / math.comb(arena.systems, 2)
    counts = [
        votes_to_separate(votes, fit(votes)._replace(strength=arena.strengths), [pair], level, 0.8)[0]
        for votes in (arena.draw(rng) for _ in range(25))
    ]
    between, overall = map(int, np.median(counts, axis=0))

    def with_more():
        old, new = arena.draw(rng), arena.draw(rng, between, pair)
        new = new._replace(cluster=new.cluster + old.clusters)
        return Votes(*map(np.concatenate, zip(old[:4], new[:4], strict=True)), arena.systems)

    def is_shown(votes):
        gap, error, freedom, *_ = arena.analyse(votes)
        return special.stdtr(freedom[0], gap[0] / error[0]) <= level

    draws = with_more, lambda: arena.draw(rng, arena.votes + overall)
    return tuple(np.mean([is_shown(draw()) for _ in range(trials)]) for draw in draws)


GROUPS = {
    "votes": [
        Arena(2, 40),
        Arena(2, 60, ties=0.8),
        Arena(3, 300, ties=0.4),
        Arena(10, 1000, ties=0.3),
        Arena(10, 1000, step=0.03, ties=0.3),
        Arena(8, 200, step=0.5, ties=0.3),
        Arena(30, 450, step=0.1, ties=0.2),
        Arena(10, 2000, step=0.2, uneven=1.0),
        Arena(2, 200, clusters=8, loyalty=0.7),
        Arena(6, 600, clusters=8, loyalty=0.7),
        Arena(6, 600, step=0.4, clusters=8, loyalty=1.0),
        Arena(6, 600, ties=0.3, clusters=40, loyalty=0.5),
        Arena(12, 2000, clusters=20, loyalty=1.0),
        Arena(2, 600, clusters=30, loyalty=0.7, uneven=1.0),
        Arena(2, 600, step=0.5, clusters=30, loyalty=0.7, uneven=1.0),
        Arena(6, 1200, clusters=200, loyalty=0.8, uneven=1.0),
    ]
}
