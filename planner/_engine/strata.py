"""A weighted mean over strata, which are sampled apart."""

from collections.abc import Sequence
from functools import reduce

from .clumps import Spread
from .elementwise import Real, maximum, minimum
from .partial import PartialSpread, satterthwaite, scaled
from .significance import Means

# A stratum that shows no disagreement could well average this many: the rule of three.
LEAST_SEEN = 3.0
PLENTY_SEEN = 25


class Weighted(Means):
    __slots__ = ()

    @property
    def sparse(self) -> Real:
        """Unequal weights alone put the variance in a few clusters, so disagreements must be few as well."""
        spread = self.spread
        return spread is not None and super().sparse & (
            spread.one_run_squares < PLENTY_SEEN * spread.item_weight**2
        )


def weighted(parts: Sequence[Means], weights: Sequence[Real]) -> Means:
    """Of each stratum's gap, or score. The weights add up to 1."""
    if len(parts) == 1:
        return parts[0]
    pairs = list(zip(parts, weights, strict=True))
    variances = [(weight * part.error) ** 2 for part, weight in pairs]
    spreads = [scaled(part.spread, 1.0, weight) for part, weight in pairs if part.spread is not None]
    spread = _coarsest(spreads) if spreads else None
    return Weighted(
        sum(weight * part.gap for part, weight in pairs),
        (sum(variances) + (0.0 if spread is None else _unseen(spread, pairs))) ** 0.5,
        satterthwaite(variances, [part.freedom for part in parts]),
        sum(part.items for part in parts),
        parts[0].graded,
        spread,
    )


def _coarsest(spreads: Sequence[Spread]) -> PartialSpread:
    """Losses hide best where an item weighs most, so each stratum counts by how near its items come to that.

    With items in proportion to the weights, this is the spread of all the items as one pile.
    """
    heaviest = reduce(maximum, (each.item_weight for each in spreads))

    def counted(spread: Spread) -> Spread:
        share = spread.item_weight / heaviest
        return scaled(spread, share)._replace(clusters=spread.clusters * share)

    return PartialSpread(*reduce(Spread.pooled_with, map(counted, spreads)))


def _unseen(spread: Spread, pairs: Sequence[tuple[Means, Real]]) -> Real:
    """The variance that is lacking where the items that weigh most have shown next to no disagreement."""
    # A stratum of a few items cannot vary by as much.
    most = reduce(maximum, (weight**2 / part.items / 4 for part, weight in pairs))
    step = spread.item_weight
    lacking = maximum(LEAST_SEEN * step**2 - spread.one_run_squares, 0.0)
    return minimum(lacking, maximum(most - spread.one_run_squares, 0.0)) * maximum(spread.clump / step, 1.0)
