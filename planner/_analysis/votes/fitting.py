"""Bradley-Terry strengths, in log odds, and how far chance could have moved them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from ..._engine.elementwise import Floats, Ints

ENDLESS = 1e6  # degrees of freedom: as good as infinite, and still a size that can be planned for
_STEPS, _LONGEST_STEP, _SETTLED = 200, 2.0, 1e-10
_DOUBTED_TIES = 2.0  # of each system's: they count as decided, or a few wins among many ties would look sure
# A cluster's part in the variance grows as its size if its votes are independent, and as the square if they
# are alike. This is the least round power with which unequal clusters hold in tests/sweep/votes.py.
_SIZE_POWER = 1.25
_WEIGHTY = 0.05  # the leverage from which a cluster's pull on its own residuals is undone


class Votes(NamedTuple):
    """One entry for each vote. Systems and clusters are numbered from 0, and each number is used."""

    first: Ints
    second: Ints
    share: Floats  # the first's: 1, 0.5 or 0
    cluster: Ints
    systems: int

    @property
    def clusters(self) -> int:
        return int(self.cluster.max()) + 1

    def table(self, for_first: Floats, for_second: Floats) -> Floats:
        """What each row's system got against each column's."""
        size, sides = (
            self.systems,
            ((self.first, self.second, for_first), (self.second, self.first, for_second)),
        )
        one, other = (np.bincount(row * size + column, each, size**2) for row, column, each in sides)
        return np.reshape(one + other, (size, size)).astype(float)

    def points(self) -> Floats:
        return self.table(self.share, 1 - self.share)

    def ties(self) -> Floats:
        tied = (self.share == 0.5).astype(float)
        return self.table(tied, tied)

    def by_cluster(self, for_first: Floats, for_second: Floats) -> sparse.csr_array:
        """What each system (a column) got in each cluster."""
        places = np.tile(self.cluster, 2), np.concatenate([self.first, self.second])
        return sparse.csr_array((np.concatenate([for_first, for_second]), places))


class Fit(NamedTuple):
    strength: Floats  # with a mean of 0
    inverse: Floats  # of the information: the covariance if votes were independent, and never tied
    covariances: tuple[Floats, ...]  # for independent votes; then, if there are clusters, for those
    worth: Floats  # how many equal clusters each system's votes amount to; `ENDLESS` without clusters

    def errors(self) -> Floats:
        """Of each strength. Clusters never count as better than independent votes: that is mostly luck."""
        return np.asarray(np.sqrt(np.max([np.diag(each) for each in self.covariances], axis=0)))

    def gap_errors(self) -> Floats:
        return np.asarray(np.sqrt(np.max([of_gaps(each) for each in self.covariances], axis=0)))

    def freedom(self) -> Floats:
        return self.worth - 1

    def gap_freedom(self) -> Floats:
        return np.asarray(np.minimum.outer(self.freedom(), self.freedom()))


def of_gaps(covariance: Floats) -> Floats:
    """The variance of each row's system minus each column's."""
    own = np.diag(covariance)
    return np.asarray(np.maximum(own[:, None] + own - 2 * covariance, 0.0))


def fit(votes: Votes) -> Fit:
    """The votes must link all the systems both ways, and with any one cluster left out: see `links`."""
    points = votes.points()
    games, strength = points + points.T, np.zeros(votes.systems)
    for _ in range(_STEPS):  # Newton's, on the table of pairs, so that the count of votes costs nothing
        chance = special.expit(strength[:, None] - strength)
        binomial = games * chance * chance.T
        inverse = _inverse(_laplacian(binomial))
        step = inverse @ (points - games * chance).sum(axis=1)
        length = (step[:, None] - step)[games > 0].max()
        strength += step / max(length / _LONGEST_STEP, 1.0)
        if length < _SETTLED:
            break
    independent = inverse @ _laplacian(_less_ties(binomial, votes.ties(), games)) @ inverse
    if votes.clusters == votes.share.size:
        return Fit(strength, inverse, (independent,), np.full(votes.systems, ENDLESS))
    expected = chance[votes.first, votes.second]
    information = expected * (1 - expected)
    weights = votes.by_cluster(information, information)
    weights.data **= _SIZE_POWER
    worth = np.maximum(weights.sum(axis=0) ** 2 / weights.power(2).sum(axis=0), 2.0)
    jackknifed = _jackknife(votes, expected, _laplacian(binomial), inverse)
    return Fit(strength, inverse, (independent, jackknifed), worth)


def _laplacian(weights: Floats) -> Floats:
    """Σ weight × (one system − the other)², over the pairs, as a matrix."""
    return np.asarray(np.diag(weights.sum(axis=1)) - weights)


def _inverse(information: Floats) -> Floats:
    """Among strengths with a mean of 0, since votes say nothing of the mean."""
    level = np.trace(information) / information.size
    return np.asarray(np.linalg.inv(information + level) - 1 / (level * information.size))


def _less_ties(binomial: Floats, ties: Floats, games: Floats) -> Floats:
    """The variance of each pair's points. A tie lies midway, and takes a quarter from the binomial's."""
    doubted = _DOUBTED_TIES * games / games.sum(axis=1)
    left = np.maximum(binomial - ties / 4, 0.0) + np.maximum(doubted, doubted.T) / 4
    return np.asarray(np.minimum(binomial, left))


def _jackknife(votes: Votes, expected: Floats, information: Floats, inverse: Floats) -> Floats:
    """From how far the strengths move, in one Newton step, when each cluster is left out."""
    residual, weight = votes.share - expected, expected * (1 - expected)
    pulls = votes.by_cluster(residual, -residual)
    leverage = np.bincount(votes.cluster, weight * of_gaps(inverse)[votes.first, votes.second])
    light = pulls[np.flatnonzero(leverage < _WEIGHTY)]
    total: Floats = inverse @ (light.T @ light).toarray() @ inverse
    order, weighty = np.argsort(votes.cluster, kind="stable"), np.flatnonzero(leverage >= _WEIGHTY)
    starts, ends = (np.searchsorted(votes.cluster[order], weighty, side) for side in ("left", "right"))
    for start, end, pull in zip(starts, ends, pulls[weighty].toarray(), strict=True):
        rows = order[start:end]
        own = votes._replace(first=votes.first[rows], second=votes.second[rows])
        move = _inverse(information - _laplacian(own.table(weight[rows], weight[rows]))) @ pull
        total += np.outer(move, move)
    return total * (1 - 1 / votes.clusters)
