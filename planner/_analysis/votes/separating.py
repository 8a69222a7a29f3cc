"""How many more votes would tell two systems apart."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from scipy import special

from .fitting import ENDLESS, Fit, Votes, of_gaps

_MOST_VOTES = 100_000_000
_TIES_SEEN_AFTER = 10  # votes


@dataclass(frozen=True)
class Separation:
    """For neighbours that the votes do not tell apart, if their true gap is the one seen.

    A count is None if the two are so close that no number within reach would do.
    """

    ahead: str
    behind: str
    gap: float
    votes_between: int | None  # more votes between just these two, none sharing a cluster
    votes_overall: int | None  # or more votes in all, spread over the pairs and clusters as now


class _Pair(NamedTuple):
    gap: float  # in log odds
    variance: float
    information: float  # on the gap, in all the votes
    tied: float  # the share of their votes
    worth: float  # in clusters
    own_votes: float  # of the one that has fewer

    def with_between(self, count: int) -> tuple[float, float]:
        """The variance and the worth. The fit weighs votes by their information, whatever their clusters."""
        each = special.expit(self.gap) * special.expit(-self.gap)
        noise = self.variance * self.information**2 + count * max(each - self.tied / 4, 0.0)
        worth = (self.own_votes + count) ** 2 / (self.own_votes**2 / self.worth + count)
        return noise / (self.information + count * each) ** 2, max(worth, self.worth)

    def grown(self, factor: float) -> tuple[float, float]:
        return self.variance / factor, self.worth * factor


def votes_to_separate(
    votes: Votes, found: Fit, pairs: list[tuple[int, int]], tail: float, power: float
) -> list[tuple[int | None, int | None]]:
    """Both counts of a `Separation`, for each pair."""
    points, ties = votes.points(), votes.ties()
    games, variances, spreads = points + points.T, found.gap_errors() ** 2, of_gaps(found.inverse)

    def counts(pair: tuple[int, int]) -> tuple[int | None, int | None]:
        both = list(pair)
        # Close systems tie more than others, so their own rate counts as soon as there is one to see.
        usual = ties[both].sum() / games[both].sum()
        now = _Pair(
            found.strength[pair[0]] - found.strength[pair[1]],
            variances[pair],
            1 / spreads[pair],
            (ties[pair] + _TIES_SEEN_AFTER * usual) / (games[pair] + _TIES_SEEN_AFTER),
            found.worth[both].min(),
            games[both].sum(axis=1).min(),
        )
        return (
            _least(now.gap, now.with_between, tail, power),
            _least(now.gap, lambda count: now.grown(1 + count / votes.share.size), tail, power),
        )

    return list(map(counts, pairs))


def _least(gap: float, after: Callable[[int], tuple[float, float]], tail: float, power: float) -> int | None:
    def is_enough(count: int) -> bool:
        variance, worth = after(count)
        freedom = min(worth - 1, ENDLESS)
        return bool(
            (special.stdtrit(freedom, power) - special.stdtrit(freedom, tail)) ** 2 * variance < gap**2
        )

    count = bisect_left(range(_MOST_VOTES), True, lo=1, key=is_enough)
    return count if count < _MOST_VOTES else None
